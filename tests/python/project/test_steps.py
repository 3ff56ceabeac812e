"""A build in many steps equals a build in one."""

import re

import pandas as pd
import pytest
from dbt.adapters.duckdb.connections import DuckDBConnectionManager

from nextbuy.project import default_project
from nextbuy.tasks import TASKS
from support import nextbuy, query, table


def partitioned_models(task):
    files = (
        file for folder in {task, TASKS[task].source} for file in default_project().glob(f"models/{folder}/**/*.sql")
    )
    return {file.stem for file in files if "partition_by(" in file.read_text()}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("task", "options", "step_rows"),
    [("purchase", [], 30_000), ("reorder", [], 60_000), ("session", [], 30_000), ("click", ["--lookahead"], 20_000)],
)
def test_every_partitioned_model_gives_the_same_rows_in_steps(
    sample_run, monkeypatch, tmp_path, task, options, step_rows
):
    whole, appended_to = sample_run(task, *options), set()
    add_query = DuckDBConnectionManager.add_query

    def watched(manager, sql, *arguments, **named):
        appended_to.update(re.findall(r'insert into \S+\."(\w+)"', sql))
        return add_query(manager, sql, *arguments, **named)

    monkeypatch.setattr(DuckDBConnectionManager, "add_query", watched)
    nextbuy("run", task, whole.data, "--out", tmp_path, *options, "--set", f"partition_rows={step_rows}")

    # Those of the named features have no rows here.
    empty = query(whole.out, "select table_name from duckdb_tables() where estimated_size = 0").table_name
    models = partitioned_models(task) - set(empty)
    assert models
    assert models - appended_to == set()
    tables = query(tmp_path, "select table_schema, table_name from information_schema.tables").to_numpy()
    for name in (f"{schema}.{name}" for schema, name in tables if name in models):
        pd.testing.assert_frame_equal(table(tmp_path, name), table(whole.out, name), check_exact=True, obj=name)
    assert (tmp_path / "submission.csv").read_bytes() == (whole.out / "submission.csv").read_bytes()
