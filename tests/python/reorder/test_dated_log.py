"""A small log with real times and ordinary mishaps: what its folds may see, and what the run makes of it."""

import shutil

import numpy as np
import pandas as pd
import pytest

from nextbuy.runner.folder import claim
from nextbuy.runner.start import building
from support import Run, edited_project, nextbuy, query, table

FIRST_DAY = pd.Timestamp("2025-03-01")
PRODUCTS = ["oat milk", *(f"p{n}" for n in range(28))]
# Product statistics come from a sample of users, whose share could tell of the users who are yet to come.
SETTINGS = {"reorder_statistics_users": 40, "reorder_earlier_folds": 4}
# What a cut by order number would see: each user's orders but the last, whatever their day.
LATER_ORDERS = (
    "models/reorder/features/int_reorder__product_features.sql",
    "orders.order_number <= panel.last_order",
    "(orders.order_number <= panel.last_order or orders.orders_back > 0)",
)
TEST_FOLD = "select * from reorder_features where fold_id = 1 order by user_key, item_key"


def shop_log():
    """Sixty users join one a day and shop on every fifth day or so, until day 79."""
    rng = np.random.default_rng(0)
    rows = [
        (FIRST_DAY + pd.Timedelta(days=day, hours=8 + user % 12), f"u{user}", product, f"c{len(product)}")
        for user in range(60)
        for day in range(user, 80)
        if day == user or rng.random() < 0.2
        for product in ["oat milk", "None" if user < 3 else "tea", *rng.choice(PRODUCTS[1:], 3, replace=False)]
    ]
    return pd.DataFrame(rows, columns=["timestamp", "user_id", "item_id", "category"]).assign(
        category=lambda log: log.category.mask(log.item_id == "p0"), price=rng.integers(1, 5, len(rows))
    )


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder, log = tmp_path_factory.mktemp("dated"), shop_log()
    strays = log.head(2).assign(timestamp=pd.to_datetime(["1970-01-02", "2099-01-01"]))
    pd.concat([log, strays]).to_csv(folder / "log.csv", index=False)
    options = [f"--set={name}={value}" for name, value in SETTINGS.items()]
    nextbuy("run", "reorder", folder / "log.csv", "--out", folder / "out", *options)
    return Run(folder / "log.csv", None, folder / "out")


def with_another_future(run, path):
    """From the last cutoff on, orders hold other products at other hours and prices, a product gains its category,
    and new users come. The days of the returns stay, and with them the folds."""
    rng, log = np.random.default_rng(1), shop_log()
    later = log.timestamp >= table(run.out, "reorder_folds", "fold_id = 1").cutoff_date.item()
    future = log[later].assign(item_id=rng.choice(PRODUCTS, later.sum()), category="a", price=9.5)
    future["timestamp"] += pd.Timedelta(hours=2)
    newcomers = future.assign(user_id=[f"new{n}" for n in range(len(future))])
    pd.concat([log[~later], future, newcomers]).to_csv(path, index=False)
    return path


def features_of(data, out, project=None):
    with claim(out) as folder, building("reorder", folder, project, {"reorder_data": str(data), **SETTINGS}) as build:
        build.rebuild(build.graph.with_ancestors("reorder_features"))
        with build.connect() as connection:
            return connection.sql(TEST_FOLD).df()


def changed_columns(before, after):
    assert len(before) == len(after) > 0
    return {column for column in before if not before[column].equals(after[column])}


def test_what_anyone_does_from_the_cutoff_on_changes_labels_and_nothing_else(run, tmp_path):
    after = features_of(with_another_future(run, tmp_path / "log.csv"), tmp_path / "out")
    assert changed_columns(query(run.out, TEST_FOLD), after) == {"label"}


@pytest.mark.slow
def test_a_look_at_later_orders_shows(run, tmp_path):
    project = edited_project(tmp_path / "project", LATER_ORDERS)
    before = features_of(run.data, tmp_path / "before", project)
    after = features_of(with_another_future(run, tmp_path / "log.csv"), tmp_path / "after", project)
    assert "product_reorder_rate" in changed_columns(before, after)


@pytest.mark.slow
def test_check_finds_a_look_at_later_orders(run, tmp_path):
    out = shutil.copytree(run.out, tmp_path / "out", symlinks=True)
    project = edited_project(tmp_path / "project", LATER_ORDERS)
    result = nextbuy("check", "reorder", "--out", out, "--project", project, ok=False)
    assert "product_reorder_rate" in result.stdout + result.stderr
    assert "user_gap_mean" not in result.stdout + result.stderr


def test_each_fold_asks_for_the_next_order_of_its_known_users_within_its_own_period(run):
    folds = table(run.out, "reorder_folds", "role <> 'predict'").sort_values("cutoff_date")
    assert folds.role.tolist() == ["train"] * 5 + ["validate", "test"]
    assert (folds.last_label_date.cummax().shift() < folds.cutoff_date)[-2:].all()

    log = shop_log().assign(day=lambda log: log.timestamp.dt.normalize())
    for fold in folds.itertuples():
        past, period = log[log.day < fold.cutoff_date], log[log.day.between(fold.cutoff_date, fold.last_label_date)]
        next_orders = period[period.day == period.groupby("user_id").day.transform("min")]
        found = table(run.out, "reorder_features", f"fold_id = {fold.fold_id}")
        if fold.role == "train":
            # Train periods overlap, and share their orders out.
            next_orders = next_orders[next_orders.user_id.isin(found.user_id)]
        ordered, known = pairs(next_orders, "item_id"), pairs(past, "item_id")
        new = pairs(found[found.is_new], "product_id")
        assert new and not new & known
        assert pairs(found[found.label == 1], "product_id") == ordered & (known | new)


def test_every_user_gets_a_full_list_and_the_submission_holds_reorders_only(run):
    lists, known = table(run.out, "reorder_recommendations"), pairs(shop_log(), "item_id")
    assert lists.groupby("user_id").product_id.nunique().tolist() == [10] * 60
    assert pairs(lists[~lists.is_new], "product_id") == pairs(lists, "product_id") & known
    assert lists[lists.is_new].score.notna().any()
    assert pairs(table(run.out, "reorder_predictions", "product_id is not null"), "product_id") <= known


def pairs(rows, product):
    return set(zip(rows.user_id, rows[product], strict=True))


def test_stray_days_are_set_aside_and_the_period_is_named(run):
    checks = table(run.out, "reorder_checks").set_index("check_name")
    assert checks.amount["stray time, outside the days of the log"] == 2
    assert "from the orders of 2025-03-01 to 2025-05-19" in checks.message["orders to predict"]
    assert table(run.out, "reorder_product_rates").purchases.sum() == len(shop_log())


def test_answers_keep_the_ids_that_the_submission_blurs(run):
    answers = table(run.out, "reorder_answers")
    assert answers.product_id.value_counts()[["None", "oat milk"]].tolist() == [3, 60]
    check = table(run.out, "reorder_checks").set_index("check_name").loc["ambiguous item ids"]
    assert check.amount == 2
    assert "answers.csv" in check.message


@pytest.mark.slow
def test_a_log_of_two_days_is_left_to_a_rule(tmp_path):
    log = shop_log()
    days = (log.timestamp - FIRST_DAY).dt.days
    log.assign(timestamp=log.timestamp - pd.to_timedelta(days - days % 2, unit="D")).to_csv(
        tmp_path / "log.csv", index=False
    )
    said = nextbuy("run", "reorder", tmp_path / "log.csv", "--out", tmp_path / "out").stdout
    assert "Too little data to learn from, so the rule last_order" in said
    assert len(table(tmp_path / "out", "reorder_submission")) == 60
