"""The kinds of panel. Each is a query over one public table, which it calls `this`, and a way to show the rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

type Rows = Sequence[Mapping[str, Any]]


@dataclass(frozen=True)
class Panel:
    kind: ClassVar[str]  # the macro in templates/panels.html that shows it
    title: str  # `{metric}` here and in the note stands for the task's metric
    table: str  # without the task's prefix
    query: str  # may use the parameter $task, and $role: test, or validate where there is no test fold
    note: str = ""
    scores: bool = False  # whether it shows scores, which must say what they were measured on
    wide: bool = False

    def has_something_to_show(self, rows: Rows) -> bool:
        return bool(rows)


@dataclass(frozen=True)
class Table(Panel):
    """Any columns."""

    kind = "table"


@dataclass(frozen=True)
class Cards(Panel):
    """A numbered list for each heading. Columns heading, label, detail and tag."""

    kind = "cards"


@dataclass(frozen=True)
class Bars(Panel):
    """Columns label and value, and any of: heading, detail, low, high, tone (model, rule or other)."""

    kind = "bars"
    form: str = "score"  # a key of figures.FORMS

    def has_something_to_show(self, rows: Rows) -> bool:
        return any(row["value"] for row in rows)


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

    def has_something_to_show(self, rows: Rows) -> bool:
        return len({row["x"] for row in rows if row["y"]}) > 1


DAY = Axis(form="date")
HOUR = Axis("hour of the day")
SHARE = Axis(form="share")


def count_lines(title: str, table: str, by: str, x: Axis, columns: str) -> Lines:
    """One line for each kind of event, on a logarithmic axis, as views dwarf the rest."""
    query = f"select series, {by} as x, y from this unpivot (y for series in ({columns})) order by series, x"
    return Lines(title, table, query, x=x, y=Axis("events, log scale", log=True))


def rate_line(title: str, table: str, by: str, x: Axis, column: str, out_of: str) -> Lines:
    query = f"""
        select '{column.replace("_", " ")}' as series, {by} as x, {column} as y
        from this qualify 200 * {out_of} >= max({out_of}) over () order by x
    """
    return Lines(title, table, query, "Points with under 0.5% of the busiest one's rows are left out.", x=x, y=SHARE)
