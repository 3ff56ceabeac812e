"""No leakage, the same output for the same input, and agreement with independent versions."""

import shutil

import numpy as np
import pandas as pd
import pytest

from benchmarks.peers import reorder_pandas, reorder_polars
from nextbuy.runner.folder import claim
from nextbuy.runner.start import building
from support import edited_project, nextbuy, query, table

LINE_FILES = {"prior": "order_products__prior.csv", "train": "order_products__train.csv"}
FEATURES = "models/reorder/features/int_reorder__{}.sql"
PRODUCT_LEAK = (
    FEATURES.format("product_features"),
    "orders.order_number <= panel.last_order",
    "orders.order_number <= panel.last_order + 1",
)
USER_LEAK = (
    FEATURES.format("history"),
    "baskets.basket_size,",
    "(select max(basket_size) from baskets as ever where ever.user_key = baskets.user_key) as basket_size,",
)


def fold_query(orders_back):
    return f"""select * from reorder_features
        where fold_id in (select fold_id from reorder_folds where orders_back = {orders_back})
        order by user_key, item_key"""


def features_only(data, out, orders_back, project=None):
    settings = {"reorder_data": str(data), "reorder_earlier_folds": orders_back}
    with claim(out) as folder, building("reorder", folder, project, settings) as build:
        build.rebuild(build.graph.with_ancestors("reorder_features"))
        with build.connect() as connection:
            return connection.sql(fold_query(orders_back)).df()


def scramble_future(data, folder, orders_back, seed):
    """Refill each user's target order and the later ones at random, and give the later ones other times."""
    rng = np.random.default_rng(seed)
    shutil.copytree(data, folder)
    orders = pd.read_csv(data / "orders.csv")
    orders["back"] = orders.groupby("user_id").order_number.transform("max") - orders.order_number
    later = (orders.back < orders_back) & (orders.order_number > 1)
    for column in ("order_dow", "order_hour_of_day", "days_since_prior_order"):
        orders.loc[later, column] = rng.permutation(orders.loc[later, column].to_list())
    orders.drop(columns="back").to_csv(folder / "orders.csv", index=False)

    lines = pd.concat(pd.read_csv(data / name) for name in LINE_FILES.values()).merge(orders)
    hidden = lines.back <= orders_back
    own = lines.groupby("user_id").product_id.transform(lambda products: rng.permutation(products.to_numpy()))
    anyones = rng.permutation(lines.product_id.to_numpy())
    lines.loc[hidden, "product_id"] = own.where(rng.random(len(lines)) < 0.7, anyones)
    lines = lines[~hidden | (lines.add_to_cart_order == 1) | (rng.random(len(lines)) < 0.7)]
    lines = lines.drop_duplicates(["order_id", "product_id"]).sort_values("order_number")
    lines["reordered"] = lines.duplicated(["user_id", "product_id"]).astype(int)
    for part, name in LINE_FILES.items():
        columns = ["order_id", "product_id", "add_to_cart_order", "reordered"]
        lines.loc[lines.eval_set == part, columns].to_csv(folder / name, index=False)
    return folder


def changed_columns(before, after):
    if len(before) != len(after):
        return set(before)
    return {column for column in before if not before[column].equals(after[column])}


@pytest.mark.parametrize("orders_back", [0, pytest.param(2, marks=pytest.mark.slow)])
def test_the_future_changes_labels_and_nothing_else(sample_run, tmp_path, orders_back):
    run = sample_run("reorder")
    scrambled = scramble_future(run.data, tmp_path / "data", orders_back, seed=orders_back)
    before = query(run.out, fold_query(orders_back))
    assert changed_columns(before, features_only(scrambled, tmp_path / "out", orders_back)) == {"label"}


@pytest.mark.slow
def test_planted_leaks_show(sample_run, tmp_path):
    data, project = sample_run("reorder").data, edited_project(tmp_path / "project", PRODUCT_LEAK, USER_LEAK)
    scrambled = scramble_future(data, tmp_path / "data", 1, seed=1)
    before, after = (features_only(path, tmp_path / f"out{n}", 1, project) for n, path in enumerate([data, scrambled]))
    assert {"product_reorder_rate", "user_basket_max"} <= changed_columns(before, after)


@pytest.mark.slow
def test_check_names_a_leak(sample_run, tmp_path):
    out = shutil.copytree(sample_run("reorder").out, tmp_path / "out", symlinks=True)
    project = edited_project(tmp_path / "project", PRODUCT_LEAK)
    result = nextbuy("check", "reorder", "--out", out, "--project", project, ok=False)
    assert "product_reorder_rate" in result.stdout + result.stderr
    assert "user_gap_mean" not in result.stdout + result.stderr


@pytest.mark.slow
def test_row_order_and_threads_change_nothing(sample_run, tmp_path):
    run = sample_run("reorder")
    data = shutil.copytree(run.data, tmp_path / "data")
    for path in data.glob("*.csv"):
        pd.read_csv(path, dtype=str).sample(frac=1, random_state=0).to_csv(path, index=False)
    nextbuy("run", "reorder", data, "--out", tmp_path / "out", "--set", "threads=1")

    for name in ("features", "scores", "predictions", "scoreboard", "submission"):
        found, expected = (table(out, f"reorder_{name}") for out in (tmp_path / "out", run.out))
        pd.testing.assert_frame_equal(found, expected, check_exact=True)


@pytest.mark.parametrize("peer", [reorder_pandas, reorder_polars], ids=["pandas", "polars"])
def test_the_write_ups_features_agree_with(sample_run, peer):
    run = sample_run("reorder")
    expected = peer.features(run.data)
    expected = expected if peer is reorder_pandas else expected.to_pandas()
    expected = expected.sort_values(["user_id", "product_id"]).drop(columns="eval_set")

    found = query(run.out, fold_query(0)).query("not is_new")
    earlier = found.groupby("user_key").user_orders.first()
    found = found.assign(
        label=found.label.fillna(0),
        order_dow=found.order_weekday,
        order_hour_of_day=found.order_hour,
        days_since_prior_order=found.order_gap,
        aisle_id=found.aisle,
        department_id=found.department,
        user_lines_per_order=found.user_basket_mean,
        pair_favourite_rank=found.pair_favourite_rank.where(found.pair_favourite_rank <= 3),
        product_purchases=found.product_purchases_per_1k * earlier.sum() / 1000,
        product_reorders=found.product_reorders_per_1k * earlier.sum() / 1000,
        product_buyers=found.product_buyers_per_1k * len(earlier) / 1000,
    )
    assert len(expected.columns) > 50
    for column in expected:
        np.testing.assert_allclose(found[column].astype(float), expected[column], rtol=1e-5, atol=1e-6, err_msg=column)


def test_the_submission_scores_as_the_contest_would(sample_run):
    run = sample_run("reorder")
    submitted, truth = (
        pd.read_csv(path, index_col=0, keep_default_na=False).products.str.split().map(set)
        for path in (run.out / "submission.csv", run.truth)
    )
    assert sorted(submitted.index) == sorted(truth.index)
    f1 = np.mean([2 * len(submitted[n] & truth[n]) / (len(submitted[n]) + len(truth[n])) for n in truth.index])
    assert f1 > 0.25
    assert f"{f1:.4f}" in nextbuy("score", "reorder", run.out / "submission.csv", run.truth).stdout


def test_users_split_once_and_earlier_orders_train(sample_run):
    out = sample_run("reorder").out
    folds = table(out, "reorder_folds")
    assert sorted(folds[folds.orders_back == 0].role) == ["predict", "test", "train", "validate"]
    assert set(folds[folds.orders_back > 0].role) == {"train"}
    assert query(out, "select order_id from reorder_features group by 1 having count(distinct fold_id) > 1").empty
    assert len(table(out, "main_work.int_reorder__none_model")) == 2


def test_every_feature_is_described(sample_run):
    undescribed = "select column_name from duckdb_columns() where table_name = 'reorder_features' and comment is null"
    assert query(sample_run("reorder").out, undescribed).column_name.tolist() == []
