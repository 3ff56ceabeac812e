"""The kinds of panel. Each is a query over one public table, which it calls `this`, and a way to show the rows."""

from dataclasses import dataclass
from typing import ClassVar

import duckdb

from nextbuy import warehouse
from nextbuy.warehouse import Row


@dataclass(frozen=True)
class Panel:
    kind: ClassVar[str]  # the macro in templates/panels.html that shows it
    title: str  # `{metric}` here, in the note and in an axis's name stands for the task's metric
    table: str  # without the task's prefix
    query: str  # may use the parameter $task, and $role: test, or validate where there is no test fold
    note: str = ""
    scores: bool = False  # whether it shows scores, which must say what they were measured on
    wide: bool = False


@dataclass(frozen=True)
class Table(Panel):
    """Any columns."""

    kind = "table"


@dataclass(frozen=True)
class Bars(Panel):
    """Columns label and value, and any of: heading, detail, low, high, tone (model, rule or other)."""

    kind = "bars"
    form: str = "score"  # a key of figures.FORMS


@dataclass(frozen=True)
class Axis:
    name: str = ""
    form: str = "count"  # a key of figures.FORMS
    log: bool = False


@dataclass(frozen=True)
class Lines(Panel):
    """Columns series, x and y, in the order to draw them."""

    kind = "lines"
    x: Axis = Axis()
    y: Axis = Axis()
    diagonal: bool = False


@dataclass(frozen=True)
class Filled:
    panel: Panel
    table: str
    rows: list[Row]
    fault: str | None = None


def fill(connection: warehouse.Connection, task: str, role: str, panel: Panel) -> Filled:
    table = f"{task}_{panel.table}"
    given = {name: value for name, value in {"task": task, "role": role}.items() if f"${name}" in panel.query}
    try:
        result = connection.execute(f"with this as (select * from main.{table}) {panel.query}", given)
    except (duckdb.BinderException, duckdb.CatalogException) as error:
        # An edited project may have reshaped the table. That costs a panel, not the run.
        return Filled(panel, table, [], str(error).splitlines()[0])
    names = [column[0] for column in result.description]
    return Filled(panel, table, [dict(zip(names, row, strict=True)) for row in result.fetchall()])
