"""Fills the panels and renders the page."""

from dataclasses import dataclass
from pathlib import Path

import duckdb
import jinja2

from nextbuy import findings, opening, warehouse
from nextbuy.report import evaluation, lines, lists
from nextbuy.report.figures import figure
from nextbuy.tasks import TASKS
from nextbuy.tasks.panels import Panel

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("nextbuy.report"), autoescape=True, trim_blocks=True, lstrip_blocks=True
)
_TEMPLATES.filters["figure"] = figure
_TEMPLATES.globals["line_chart"] = lines.line_chart


@dataclass(frozen=True)
class Filled:
    panel: Panel
    table: str
    rows: list[warehouse.Row]
    fault: str | None = None


def fill(connection: warehouse.Connection, task: str, role: str, panel: Panel) -> Filled:
    table = f"{task}_{panel.table}"
    given = {name: value for name, value in {"task": task, "role": role}.items() if f"${name}" in panel.query}
    try:
        rows = warehouse.rows(connection, f"with this as (select * from main.{table}) {panel.query}", **given)
    except (duckdb.BinderException, duckdb.CatalogException) as error:
        # An edited project may have reshaped the table. That costs a panel, not the run.
        return Filled(panel, table, [], str(error).splitlines()[0])
    return Filled(panel, table, rows)


def write_report(connection: warehouse.Connection, task: str, path: Path) -> None:
    """A panel whose table is missing, or that has nothing to show, is left out, and so is a section without panels."""
    found = findings.gather(connection, task)
    scored = [row for row in found.scoreboard if row["score"] is not None]
    role = "test" if any(row["role"] == "test" for row in scored) else "validate"
    public = {name for schema, name in warehouse.relations(connection) if schema == "main"}
    sections = {}
    for title, panels in {
        "The lists": lists.FOR_THE_SHOP,
        "Methods": (*evaluation.METHODS, lists.SCOREBOARD),
        "A closer look": evaluation.DETAIL,
        "Features": evaluation.FEATURES,
        "The data": TASKS[task].panels,
        "History": evaluation.HISTORY,
        "Checks": evaluation.CHECKS,
    }.items():
        filled = [fill(connection, task, role, panel) for panel in panels if f"{task}_{panel.table}" in public]
        if shown := [one for one in filled if one.fault or one.panel.has_something_to_show(one.rows)]:
            sections[title] = shown
    page = _TEMPLATES.get_template("report.html").render(
        found=found,
        question=TASKS[task].question,
        opening=opening.gather(connection, found),
        for_the_shop=sections.pop("The lists", []),
        role=role,
        tested=[row for row in scored if row["role"] == "test"],
        sections=sections,
        simulated_warning=findings.SIMULATED,
    )
    path.write_text(page, encoding="utf-8")
