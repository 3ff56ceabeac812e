"""The project under plain dbt: in a fresh copy, as a package, and from a wheel."""

import json
import os
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from nextbuy.project import default_project
from nextbuy.simulate import shops
from nextbuy.tasks import TaskName
from nextbuy.warehouse import MARK
from support import edited_project, query, table


def dbt(folder, *arguments, ok=True):
    done = subprocess.run(
        [Path(sys.executable).with_name("dbt"), *arguments], cwd=folder, capture_output=True, text=True
    )
    assert (done.returncode == 0) == ok, done.stdout[-5000:]
    return done.stdout


def test_build_runs_every_task_and_dbt_test(tmp_path):
    output = dbt(edited_project(tmp_path), "build")
    assert "WARN=0 ERROR=0 SKIP=0" in output
    assert "[WARNING]" not in output
    for task in TaskName:
        assert len(table(tmp_path, f"{task}_submission"))


@pytest.mark.slow
def test_seed_run_and_test_in_turn_on_files_named_by_a_var(sample_run, tmp_path):
    run = sample_run("purchase")
    project = edited_project(tmp_path)
    for command in ("seed", "run", "test"):
        dbt(project, command, "--select", "+purchase", "--vars", json.dumps({"purchase_data": str(run.data)}))
    assert table(project, "tianchi_mobile_recommendation_predict").equals(table(run.out, "purchase_submission"))
    assert "no setting purchase_horizn" in dbt(project, "build", "--vars", "{purchase_horizn: 2}", "-x", ok=False)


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
    "profiles.yml": "shop: {target: dev, outputs: {dev: {type: duckdb, path: warehouse.duckdb, schema: analytics}}}",
    "packages.yml": "packages: [{local: ../nextbuy}]",
    "models/int_settings.sql": "select 42 as answer",
    "models/shop_events.sql": """
{{ config(materialized='table') }}
select household_id as user_id, product_id as item_id, purchased_at as time, quantity from 'receipts.parquet'
""",
}


@pytest.fixture
def host(tmp_path):
    edited_project(tmp_path / "nextbuy")
    host = tmp_path / "shop"
    shops.grocer(host / "receipts.parquet", 40)
    for name, text in HOST.items():
        (host / name).parent.mkdir(exist_ok=True)
        (host / name).write_text(text)
    dbt(host, "deps")
    return host


def change(host, statements):
    with duckdb.connect(host / "warehouse.duckdb") as connection:
        connection.execute(statements)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("nextbuy_events_model", "nextbuy_event_model", "no setting nextbuy_event_model"),
        ("{purchase_eval_folds", "{eval_folds", "no setting eval_folds"),
        ("session_timeout", "purchase_timeout", "nextbuy_other_vars: [purchase_timeout]"),
        ("nextbuy_events_model: shop_events", "nextbuy_other_vars: [purchase_tax]\n  purchase_tax: 1", "has no data"),
        ("session_timeout: 30", "nextbuy_predict_only: true", "would drop the model"),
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
def test_a_wheel_runs_the_demo_from_any_folder_and_writes_nothing_into_itself(tmp_path):
    python, site = [sys.executable, "-m"], tmp_path / "site"
    subprocess.run([*python, "build", "--wheel", "--no-isolation", "-o", tmp_path, default_project()], check=True)
    subprocess.run([*python, "pip", "install", "--no-deps", "--target", site, *tmp_path.glob("*.whl")], check=True)
    installed = set(site.rglob("*"))
    environment = os.environ | {"PYTHONPATH": str(site)}
    for arguments in (["init", "mine"], ["demo"]):
        subprocess.run([*python, "nextbuy", *arguments], cwd=tmp_path, env=environment, check=True)

    assert (site / "nextbuy/dbt_project/dbt_project.yml").exists()
    assert (tmp_path / "mine/models/purchase/features/purchase_features.sql").exists()
    assert table(tmp_path / "out/purchase", "purchase_scoreboard").simulated.all()
    assert set(site.rglob("*")) == installed


@pytest.mark.slow
def test_a_host_with_no_task_on_the_log_leaves_it_empty(host):
    project = host / "dbt_project.yml"
    project.write_text(project.read_text().replace("{purchase: {+enabled", "{reorder: {+enabled"))
    assert "WARNING" not in dbt(host, "build")
    assert len(table(host, "analytics.reorder_submission")) == 40
    assert table(host, "analytics_work.stg_log__events").empty
