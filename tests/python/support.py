"""Running nextbuy as a user does, but in this process, which spares dbt's start-up each time."""

import io
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

import duckdb

from nextbuy import cli
from nextbuy.project import copy_files, default_project, project_files


@dataclass
class Result:
    code: int
    stdout: str
    stderr: str


def nextbuy(*arguments, ok=True):
    """Run a command. With ok=False it must fail; any other exception than an exit fails the test."""
    stdout, stderr = io.StringIO(), io.StringIO()
    with redirect_stdout(stdout), redirect_stderr(stderr):
        try:
            cli.main([str(argument) for argument in arguments])
        except SystemExit as stop:
            result = Result(stop.code or 0, stdout.getvalue(), stderr.getvalue())
    assert (result.code == 0) == ok, result.stdout + result.stderr
    assert "Traceback" not in result.stderr
    return result


@dataclass
class Run:
    """A finished run on simulated files. Shared between tests, so copy it before changing anything."""

    data: Path
    truth: Path
    out: Path


def query(out, sql):
    """A data frame from the warehouse of an output folder."""
    with duckdb.connect(Path(out, "warehouse.duckdb"), read_only=True) as connection:
        return connection.sql(sql).df()


def table(out, name, where="true"):
    """A whole table, in an order that depends on its content alone."""
    return query(out, f"select * from {name} where {where} order by all")


def edited_project(folder, *edits):
    """A copy of the dbt project with each (file, old, new) replaced once."""
    copy_files(default_project(), project_files(default_project()), folder)
    for file, old, new in edits:
        text = (folder / file).read_text()
        assert old in text, f"{file} no longer holds {old!r}"
        (folder / file).write_text(text.replace(old, new, 1))
    return folder
