"""A grocer's log, from the first run to the next month's outcomes."""

import shutil

import pandas as pd
import pytest

from nextbuy.simulate.shops import grocer
from support import nextbuy, query, table

pytestmark = pytest.mark.slow

ROLES = {"user": "household_id", "item": "product_id", "time": "purchased_at", "order": "basket_id"}
COLUMNS = [option for role, name in ROLES.items() for option in ("--column", f"{role}={name}")]


class Shop:
    """A run on all but the last month, with the best seller and one household excluded."""

    def __init__(self, folder):
        self.whole, self.early, self.out = folder / "whole.parquet", folder / "early.parquet", folder / "out"
        grocer(self.whole, 40)
        log = pd.read_parquet(self.whole)
        log = log.assign(household_id="h " + log.household_id.astype(str), product_id="0" + log.product_id.astype(str))
        is_early = log.purchased_at < log.purchased_at.max().normalize() - pd.Timedelta(days=30)
        log.to_parquet(self.whole)
        log[is_early].to_parquet(self.early)

        self.banned, self.opted_out = log.product_id.mode()[0], log.household_id.mode()[0]
        usable = (log.quantity > 0) & (log.product_id != self.banned) & (log.household_id != self.opted_out)
        self.past, self.future = log[usable & is_early], log[usable & ~is_early]
        items = log.product_id.drop_duplicates()
        pd.DataFrame({"item_id": items, "name": "<b>" + items}).to_csv(folder / "items.csv", index=False)
        nextbuy(
            *("run", "reorder", self.early, "--out", self.out, *COLUMNS, "--items", folder / "items.csv"),
            *("--set", f"exclude_items=['{self.banned}']", "--set", f"exclude_users=['{self.opted_out}']"),
            *("--set", "training_rows=30000"),
        )


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return Shop(tmp_path_factory.mktemp("grocer"))


def test_every_household_gets_a_named_list(shop):
    lists = table(shop.out, "reorder_recommendations")
    assert set(lists.user_id) == set(table(shop.out, "reorder_submission").order_id) == set(shop.past.household_id)
    assert shop.banned not in set(lists.product_id)
    assert (lists.product_name == "<b>" + lists.product_id).all()
    assert lists.dropna(subset="score").sort_values("rank").groupby("user_id").score.is_monotonic_decreasing.all()
    assert table(shop.out, "reorder_top_n").n.tolist() == list(range(1, 11))


def test_exclusions_reach_the_backtests(shop):
    assert table(shop.out, "reorder_features", f"product_id = '{shop.banned}' or user_id = '{shop.opted_out}'").empty
    assert {"excluded item", "excluded user"} <= set(table(shop.out, "reorder_checks").check_name)


def test_no_fold_knows_when_its_order_comes(shop):
    assert table(shop.out, "reorder_features", "coalesce(order_weekday, order_hour, order_gap) is not null").empty
    nextbuy("check", "reorder", "--out", shop.out)


def test_train_folds_keep_to_the_row_budget(shop):
    rows = query(shop.out, "select count(*) as n from reorder_features where role = 'train' and not is_new").n[0]
    assert rows == pytest.approx(30_000, rel=0.1)


def test_predict_repeats_the_run_and_later_scores_it(shop, tmp_path):
    out = shutil.copytree(shop.out, tmp_path / "out", symlinks=True)
    nextbuy("predict", "reorder", shop.early, "--out", out)
    assert table(out, "reorder_folds").role.tolist() == ["predict"]
    for name in ("submission.csv", "recommendations.csv"):
        assert (out / name).read_text() == (shop.out / name).read_text()
    assert table(out, "reorder_outcomes").empty

    nextbuy("predict", "reorder", shop.whole, "--out", out)
    submitted = table(shop.out, "reorder_submission").set_index("order_id").products.str.split().map(set)
    scores = []
    for household, lines in shop.future.sort_values("purchased_at").groupby("household_id"):
        if household in submitted:
            basket = set(lines.product_id[lines.basket_id == lines.basket_id.iloc[0]])
            truth = basket & set(shop.past.product_id[shop.past.household_id == household]) or {"None"}
            scores.append(2 * len(truth & submitted[household]) / (len(truth) + len(submitted[household])))
    (outcome,) = table(out, "reorder_outcomes").itertuples()
    assert (outcome.orders, outcome.score) == (len(scores), pytest.approx(sum(scores) / len(scores)))
