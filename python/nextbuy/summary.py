"""The end of a run, on stdout."""

import sys
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from nextbuy import findings, opening, warehouse


def print_summary(task: str, out: Path) -> None:
    with warehouse.connect(out / warehouse.FILE) as connection:
        found = findings.gather(connection, task)
        answer = opening.gather(connection, found)
    lines = found.notes()
    if sys.stdout.isatty() and sys.stderr.isatty():
        # They were shown on this screen before the fit.
        lines = [line for line in lines if line not in found.understood()]
    if found.predict_only:
        lines += [_outcome(row) for row in found.outcomes]
    else:
        if found.scoreboard:
            Console(width=None if Console().is_terminal else 120).print(_scoreboard(found))
        lines = [*found.answer(), *filter(None, [found.change()]), *lines]
    lines += [*answer.in_brief(), *answer.advice]
    if found.simulated:
        lines.append(findings.SIMULATED)
    print(*lines, sep="\n")
    print(f"\n{found.submitted:,} rows by {found.method} in {out / 'submission.csv'}. Open {out / 'report.html'}.")


def figure(value: float | None) -> str:
    return "-" if value is None else f"{value:.4f}"


def _scoreboard(found: findings.Findings) -> Table:
    first = found.scoreboard[0]
    about = [first["metric"], first["mode"], "simulated data" if found.simulated else None]
    table = Table(title=f"{found.task}: {', '.join(filter(None, about))}", box=box.SIMPLE_HEAD, title_justify="left")
    table.add_column("method", no_wrap=True)
    for heading in ("validate", "test", "precision", "recall", "predicted"):
        table.add_column(heading, justify="right")
    validated = {row["method"]: row["score"] for row in found.scoreboard if row["role"] == "validate"}
    for row in (row for row in found.scoreboard if row["role"] == first["role"]):
        scores = [validated.get(row["method"]), row["score"] if row["role"] == "test" else None]
        table.add_row(
            Text(row["method"] + (" *" if row["chosen"] else "")),
            *map(figure, [*scores, row["precision"], row["recall"]]),
            f"{row['predicted']:,}",
            style="bold" if row["chosen"] else None,
        )
    table.caption, table.caption_justify = f"* makes the submission. Counts are for {first['role']}.", "left"
    return table


def _outcome(row: warehouse.Row) -> str:
    period = next(iter(row.values()))
    return f"The prediction for {period} really scored {figure(row['score'])}."
