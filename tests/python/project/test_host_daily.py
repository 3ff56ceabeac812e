"""A host project fits now and then, and scores every day with nextbuy_predict_only."""

import shutil

import pytest

from project.hosts import change, daily, dbt, fit_of, host_project
from stored.record import log
from support import query, table

pytestmark = pytest.mark.slow

HOST = {
    "dbt_project.yml": """
name: shop
profile: shop
flags: {send_anonymous_usage_stats: false}
vars:
  nextbuy_events_model: shop_events
  nextbuy_items: shop_items
  nextbuy_users: shop_users
  nextbuy_features: [region]
  purchase_train_folds: 6
  purchase_eval_folds: 1
models:
  shop: {+materialized: table, +tags: [learned]}
  nextbuy: {purchase: {+enabled: true}}
""",
    "models/shop_events.sql": "select * from 'log.csv'",
    "models/shop_items.sql": "select 'p' || n as item_id, 'Tea no. ' || n as name from range(30) as items (n)",
    "models/shop_users.sql": "select 'c' || n as user_id, 'r' || n % 3 as region from range(40) as users (n)",
    "models/mailing.sql": "select user_id, item_id, item_name from {{ ref('nextbuy', 'purchase_recommendations') }}",
    "tests/mailing_has_rows.sql": "select 1 from {{ ref('mailing') }} having count(*) = 0",
}
FITTED = 12


def days_in(host, name):
    return query(host, f"select distinct day(first_date) as day from analytics.{name} order by day").day.tolist()


@pytest.fixture(scope="module")
def fitted(tmp_path_factory):
    host = host_project(tmp_path_factory.mktemp("fitted"), HOST)
    log("purchase", host, FITTED)
    assert "WARNING" not in dbt(host, "build")
    return host


@pytest.fixture
def host(fitted, tmp_path):
    shutil.copytree(fitted.parent, tmp_path, symlinks=True, dirs_exist_ok=True)
    return tmp_path / "shop"


def test_a_fit_two_daily_builds_and_the_next_fit(host):
    fit, lists = fit_of(host), [table(host, "analytics.mailing").to_csv()]
    assert "Tree=0" in fit["int_purchase__model"]
    assert {"purchase_scoreboard", "purchase_runs"} < set(fit)

    log("purchase", host, FITTED + 1)
    assert "WARNING" not in daily(host)
    assert fit_of(host) == fit
    assert (days_in(host, "purchase_history"), days_in(host, "purchase_outcomes")) == ([13, 14], [13])
    lists.append(table(host, "analytics.mailing").to_csv())
    assert len(set(lists)) == 2

    log("purchase", host, FITTED + 2)
    daily(host, "--full-refresh", command="run", nextbuy_top_n=2)
    assert fit_of(host) == fit
    assert (days_in(host, "purchase_history"), days_in(host, "purchase_outcomes")) == ([13, 14, 15], [13, 14])
    mailing = table(host, "analytics.mailing")
    assert mailing.user_id.value_counts().max() == 2
    assert mailing.item_name.tolist() == [f"Tea no. {item[1:]}" for item in mailing.item_id]
    assert table(host, "analytics.purchase_folds").role.tolist() == ["predict"]
    assert table(host, "analytics.purchase_scores").score.nunique() > 1

    assert "left nothing to fit" in dbt(host, "run", "--select", "int_purchase__model+", ok=False)
    # As a version with fewer columns in the seed left it.
    change(host, "alter table analytics_work.behavior_spellings drop column kind")
    dbt(host, "build", "--exclude-resource-types", "test")
    assert fit_of(host)["int_purchase__model"] != fit["int_purchase__model"]
    assert len(table(host, "analytics.purchase_runs")) == 2
    assert days_in(host, "purchase_outcomes") == [13, 14]


def test_another_setting_or_a_missing_table_stops_a_daily_build_before_it_starts(host):
    events = table(host, "analytics.shop_events")
    log("purchase", host, FITTED + 1)
    refusal = daily(host, ok=False, purchase_horizon=2, reorder_threshold=0.5)
    assert "fitted with purchase_horizon 1, not 2. " in refusal
    change(host, "drop table analytics_work.int_purchase__threshold")
    assert "lacks int_purchase__threshold. " in daily(host, ok=False)
    assert table(host, "analytics.shop_events").equals(events)


def test_half_a_fit_is_not_used_until_it_is_finished(host):
    project = host / "dbt_project.yml"
    whole = project.read_text()
    failing = "{+enabled: true, predictions: {int_purchase__choice: {+pre-hook: \"from 'ready.csv'\"}}}"
    project.write_text(whole.replace("{+enabled: true}", failing))
    log("purchase", host, FITTED + 1)
    dbt(host, "run", ok=False)
    assert "did not get to int_purchase__choice" in daily(host, "--target-path", "daily", ok=False)

    (host / "ready.csv").write_text("ready\n1\n")
    dbt(host, "retry")
    assert "Scoring purchase" in daily(host, "--select", "int_purchase__model", "purchase_scoreboard")
