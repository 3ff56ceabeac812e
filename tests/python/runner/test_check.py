"""`nextbuy check` names what it cannot cut."""

import shutil

import duckdb
import pytest

from nextbuy.runner.reads import reads
from nextbuy.warehouse import CONFIG
from support import edited_project, nextbuy


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("with a as (from range(3)) select 'read_csv(x)' from a, unnest([1]) -- from 'b.csv'", set()),
        ("select (select 1 from 'a.csv') from READ_PARQUET(['b', 'c'])", {"a.csv", "read_parquet('b', 'c')"}),
        ("with mine as (from mine) from mine", {"mine"}),
        ("from (with mine as (select 1) from mine), mine", {"mine"}),
        ("with recursive r as (select 1 as n union all select n + 1 from r) from r", set()),
        ("select peek() from query_table('t')", {"the macro peek", "query_table('t')"}),
    ],
)
def test_what_a_query_reads(query, expected):
    with duckdb.connect(config=CONFIG) as connection:
        connection.execute("create macro peek() as 1")
        assert {read.text for read in reads(connection, query)} == expected


@pytest.mark.slow
def test_check_names_each_read_without_a_cutoff(sample_run, tmp_path):
    out = shutil.copytree(sample_run("purchase").out, tmp_path / "out")
    with duckdb.connect(out / "warehouse.duckdb") as connection:
        connection.execute("create table mine as select 1; create view seen_all as select 2")
    (tmp_path / "future.csv").write_text("a\n1\n")
    sources = [
        f"read_csv('{tmp_path}/future.csv')",
        "mine",
        "{{ source('log', 'events') }}",
        *("{{ ref('" + name + "') }}" for name in ("prices", "stg_purchase__mine", "stg_log__behaviors")),
    ]
    feature = " + ".join(f"(select count(*) from {source})" for source in sources)
    edit = ("models/purchase/features/purchase_features.sql", "    derived.*,", f"    derived.*, {feature} as peek,")
    project = edited_project(tmp_path / "project", edit)
    (project / "seeds/prices.csv").write_text("price\n1\n")
    (project / "models/purchase/staging/stg_purchase__mine.sql").write_text("from {{ ref('stg_log__hours') }}")

    said = nextbuy("check", "purchase", "--out", out, "--project", project, ok=False).stdout
    assert "No leak found" not in said
    for named in (
        *(f"reads {sources[0]}", "reads mine", "reads main_raw.log_events", "reads stg_log__behaviors"),
        *("prices is a seed", "stg_purchase__mine is a new model", "_item.csv (items)"),
    ):
        assert named in said
