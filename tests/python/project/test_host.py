"""nextbuy as a package: what it builds in a host project, and what it leaves alone."""

import json

import pytest

from nextbuy.simulate import shops
from nextbuy.warehouse import MARK
from project.hosts import change, dbt, host_project
from support import query, table

HOST = {
    "dbt_project.yml": """
name: shop
profile: shop
flags: {send_anonymous_usage_stats: false}
vars:
  nextbuy_events_model: shop_events
  nextbuy_preset: quick
  nextbuy_exclude_items: "a,b"
  purchase_horizon: 7
  session_timeout: 30
  nextbuy: {purchase_eval_folds: 3}
models: {nextbuy: {purchase: {+enabled: true}}}
""",
    "models/int_settings.sql": "select 42 as answer",
    "models/shop_events.sql": """
{{ config(materialized='table') }}
select household_id as user_id, product_id as item_id, purchased_at as time, quantity from 'receipts.parquet'
""",
}


@pytest.fixture
def host(tmp_path):
    host = host_project(tmp_path, HOST)
    shops.grocer(host / "receipts.parquet", 40)
    return host


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("nextbuy_events_model", "nextbuy_event_model", "no setting nextbuy_event_model"),
        ("{purchase_eval_folds", "{eval_folds", "no setting eval_folds"),
        ("session_timeout", "purchase_timeout", "nextbuy_other_vars: [purchase_timeout]"),
        ("nextbuy_events_model: shop_events", "nextbuy_other_vars: [purchase_tax]\n  purchase_tax: 1", "has no data"),
        ("session_timeout: 30", "nextbuy_predict_only: true", "has no saved model of purchase"),
    ],
)
def test_a_hosts_wrong_var_stops_the_build_before_it_starts(host, old, new, words):
    (host / "dbt_project.yml").write_text(HOST["dbt_project.yml"].replace(old, new))
    assert words in dbt(host, "build", ok=False)
    assert query(host, "from information_schema.tables").empty


@pytest.mark.slow
def test_a_hosts_own_tables_are_not_replaced(host):
    change(
        host,
        """create schema analytics; create table analytics."Purchase_Users" as select 1 as mine;
        create schema analytics_raw; create view analytics_raw.log_events as select 2 as mine""",
    )
    assert "replace analytics.Purchase_Users, analytics_raw.log_events," in dbt(host, "build", ok=False)
    dbt(host, "run", "--select", "shop_events")
    assert query(host, "from analytics.purchase_users, analytics_raw.log_events").to_numpy().tolist() == [[1, 2]]


@pytest.mark.slow
def test_a_host_project_builds_only_the_task_that_it_enables(host):
    assert "unknown_column" in dbt(host, "build", "--vars", "{nextbuy_columns: {user: unknown_column}}", "-x", ok=False)
    assert "WARNING" not in dbt(host, "build")
    assert table(host, "analytics.int_settings").answer.tolist() == [42]
    settings = json.loads(table(host, "analytics_work.int_settings").settings[0])
    assert (settings["purchase_eval_folds"], settings["purchase_train_folds"]) == (3, 3)

    built = set(
        query(host, "select table_name from information_schema.tables where table_schema = 'analytics'").table_name
    )
    assert {name.split("_")[0] for name in built} == {"shop", "int", "purchase", "tianchi"}
    folds = table(host, "analytics.purchase_folds")
    assert set(folds.last_day - folds.cutoff_day) == {6}
    assert set(table(host, "analytics.purchase_recommendations").user_id) <= set(
        table(host, "analytics.shop_events").user_id.astype(str)
    )
    assert table(host, "analytics.purchase_scoreboard", "chosen").score.min() > 0

    # As version 0.1.0 left it: descriptions, and no mark.
    marked = query(
        host,
        """select 'table', schema_name, table_name, comment from duckdb_tables()
        union all select 'view', schema_name, view_name, comment from duckdb_views()""",
    ).dropna()
    comments = [(*row, text.removesuffix(MARK).strip().replace("'", "''")) for *row, text in marked.to_numpy()]
    change(host, "".join("comment on {} {}.{} is '{}';".format(*row) for row in comments if row[1] != "main"))
    dbt(host, "run", "--select", "stg_log__files", "purchase_users")


@pytest.mark.slow
def test_a_host_with_no_task_on_the_log_leaves_it_empty(host):
    project = host / "dbt_project.yml"
    project.write_text(project.read_text().replace("{purchase: {+enabled", "{reorder: {+enabled"))
    assert "WARNING" not in dbt(host, "build")
    assert len(table(host, "analytics.reorder_submission")) == 40
    assert table(host, "analytics_work.stg_log__events").empty
