"""Commands that look at results: sql, export, score and check."""

import csv
import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from nextbuy.commands import options as o

SHOWN_ROWS = 200


class Format(StrEnum):
    parquet = "parquet"
    csv = "csv"


def sql(
    folder: o.Results,
    query: Annotated[str, Argument(metavar="QUERY", help="DuckDB SQL.")],
    raw: Annotated[bool, Option("--raw", help="For programs: no ' before text that a spreadsheet would run.")] = False,
) -> None:
    """Query a run's warehouse, read-only. Prints a table, or CSV into a pipe or file."""
    from nextbuy import warehouse
    from nextbuy.runner.folder import published_warehouse

    with warehouse.connect(published_warehouse(folder)) as connection:
        result = connection.sql(query)
        if result is None:
            return
        if sys.stdout.isatty():
            result.show(max_rows=SHOWN_ROWS)
            return
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(result.columns if raw else map(warehouse.as_text, result.columns))
        text = result.select(", ".join(f"{cell}::varchar" for cell in warehouse.cells(result, not raw)))
        for batch in text.to_arrow_reader(10_000):
            writer.writerows(zip(*(column.to_pylist() for column in batch.columns), strict=True))


def export(
    folder: o.Results,
    destination: Annotated[Path, Argument(metavar="TO", help="The folder to write to.")],
    file_format: Annotated[Format, Option("--format", help="The files' format.")] = Format.parquet,
    tables: Annotated[
        list[str] | None,
        Option("--table", metavar="NAME", help="Repeatable.", show_default="every public table but the features"),
    ] = None,
) -> None:
    """Write a run's public tables to Parquet or CSV files."""
    from nextbuy import exporting, warehouse
    from nextbuy.runner.folder import published_warehouse

    with warehouse.connect(published_warehouse(folder)) as connection:
        public = sorted(name for schema, name in warehouse.relations(connection) if schema == "main")
        names = tables or [name for name in public if not name.endswith("_features")]
        for path in exporting.export(connection, names, destination, file_format.value):
            print(path)


def score(
    task: o.TaskArgument,
    submission: Annotated[Path, Argument(metavar="SUBMISSION", help="A file in the contest's format.")],
    truth: Annotated[Path, Argument(metavar="TRUTH", help="What happened, in the same format.")],
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """Score any submission, by the same SQL as the scoreboard."""
    from nextbuy.findings import SIMULATED
    from nextbuy.runner.scoring import score_files
    from nextbuy.summary import figure

    result = score_files(task.value, submission, truth)
    if as_json:
        print(json.dumps(result))
        return
    for name in ("score", "precision", "recall"):
        print(f"{name:<10} {figure(result.get(name))}")
    for name in ("hits", "predicted", "actual"):
        print(f"{name:<10} {result.get(name, 0)}")
    for part in result["parts"]:
        if part["part"] != "all":
            print(
                f"{part['part']:<10} {figure(part['score']) if part['actual'] else 'no labels: left out of the score'}"
            )
    if result["simulated"]:
        print(SIMULATED)


def check(task: o.TaskArgument, out: o.Out = None, project: o.Project = None) -> None:
    """Look for leaks: rebuild a fold without what it may not see, and name the features that differ."""
    from nextbuy.runner.leak_check import find_leaks

    leaks = find_leaks(task.value, o.output_folder(task, out), project.resolve() if project else None)
    uncut, has_leak = leaks.uncut, bool(leaks.changed_candidates or leaks.changed_features)
    agreement = f"{leaks.columns_compared} columns agree on {leaks.rows:,} rows of fold {leaks.fold_id}"
    if has_leak:
        print(f"Fold {leaks.fold_id} ({leaks.rows:,} rows) changes when the data that it may not see is removed:")
        if leaks.changed_candidates:
            print(f"  the candidates: {leaks.changed_candidates:,} rows come or go")
        for name, rows in leaks.changed_features.items():
            print(f"  {name}: {rows:,} rows differ")
    elif uncut.direct_reads:
        print(f"A leak cannot be ruled out, although {agreement}.")
    else:
        print(f"No leak found from the log's hidden rows: {agreement}.")
    for heading, names in {
        "Not tested, as it cannot be cut. Read the log by ref() of staging, in an int_ model": uncut.direct_reads,
        "Not tested, because they have no dates. Make sure that they hold nothing learned later": uncut.undated_files,
        "Not tested: your edits to these models, which check does not rebuild or cannot read": uncut.edited_staging,
    }.items():
        if names:
            print(f"{heading}:", *names, sep="\n  ")
    if has_leak or uncut.direct_reads:
        raise Exit(1)
