"""Fills the panels and renders the page."""

from pathlib import Path

import jinja2

from nextbuy import findings, warehouse
from nextbuy.report import evaluation, lines
from nextbuy.report.figures import figure
from nextbuy.report.marts import MARTS
from nextbuy.report.panels import fill
from nextbuy.tasks import QUESTIONS, Task

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("nextbuy.report"), autoescape=True, trim_blocks=True, lstrip_blocks=True
)
_TEMPLATES.filters["figure"] = figure
_TEMPLATES.globals |= {"by_series": lines.by_series, "line_chart": lines.line_chart}


def write_report(connection: warehouse.Connection, task: str, path: Path) -> None:
    """A panel whose table is missing or empty is left out, and so is a section without panels."""
    found = findings.gather(connection, task)
    scored = [row for row in found.scoreboard if row["score"] is not None]
    role = "test" if any(row["role"] == "test" for row in scored) else "validate"
    public = {name for schema, name in warehouse.relations(connection) if schema == "main"}
    sections = {}
    for title, panels in {
        "Methods": evaluation.METHODS,
        "A closer look": evaluation.DETAIL,
        "Features": evaluation.FEATURES,
        "The data": MARTS[task],
        "History": evaluation.HISTORY,
        "Checks": evaluation.CHECKS,
    }.items():
        filled = [fill(connection, task, role, panel) for panel in panels if f"{task}_{panel.table}" in public]
        if shown := [one for one in filled if one.rows or one.fault]:
            sections[title] = shown
    page = _TEMPLATES.get_template("report.html").render(
        found=found,
        question=QUESTIONS[Task(task)],
        role=role,
        tested=[row for row in scored if row["role"] == "test"],
        sections=sections,
        simulated_warning=findings.SIMULATED,
    )
    path.write_text(page, encoding="utf-8")
