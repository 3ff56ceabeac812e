"""The task as a package, beside `purchase`, which reads the same log."""

import pytest

from nextbuy.simulate import shops
from project.hosts import dbt, host_project
from support import query, table

pytestmark = pytest.mark.slow

HOST = {
    "dbt_project.yml": """
name: shop
profile: shop
flags: {send_anonymous_usage_stats: false}
vars: {nextbuy_events_model: shop_events, nextbuy_preset: quick, purchase_cutoff: "our own var"}
models: {nextbuy: {customer: {+enabled: true}}}
""",
    "models/shop_events.sql": "select household_id as user_id, purchased_at as time from 'receipts.parquet'",
}


def test_a_host_builds_customer_alone_and_the_other_tasks_var_means_nothing(tmp_path):
    host = host_project(tmp_path, HOST)
    shops.grocer(host / "receipts.parquet", 40)
    assert "WARNING" not in dbt(host, "build")
    built = query(host, "select table_name from information_schema.tables where table_schema = 'analytics'")
    assert {name.split("_")[0] for name in built.table_name} == {"shop", "customer"}
    fitted = table(host, "analytics.customer_submission")
    assert len(fitted) == 40

    dbt(host, "build", "--vars", "{nextbuy_predict_only: true}")
    assert table(host, "analytics.customer_folds").role.tolist() == ["predict"]
    assert table(host, "analytics.customer_submission").equals(fitted)
