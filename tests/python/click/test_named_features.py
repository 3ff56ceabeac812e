"""Columns of the log, the item file and the user file as features, on a feed that shows four items at a time."""

import shutil

import numpy as np
import pandas as pd
import pytest

from support import nextbuy, query, table

pytestmark = pytest.mark.slow

DAYS, DAY_MS, START_MS = 6, 86_400_000, 1_740_787_200_000
NAMED = ["panel", "price", "brand_id", "plan"]


@pytest.fixture(scope="module")
def log():
    """Each user likes one of three brands, and the top panel is clicked more."""
    rng, batches = np.random.default_rng(0), DAYS * 200
    rows = pd.DataFrame(
        {
            "user_id": rng.integers(30, size=batches).repeat(4),
            "item_id": rng.integers(300, size=4 * batches),
            "time": START_MS + np.arange(batches).repeat(4) * (DAY_MS // 200),
            "panel": ["top", "side", "side", None] * batches,
            "price": rng.integers(100, 900, size=4 * batches) / 100,
            "impression_id": range(4 * batches),
        }
    )
    chance = 0.05 + 0.5 * (rows["user_id"] % 3 == rows["item_id"] % 3) + 0.3 * (rows["panel"] == "top")
    clicked = pd.Series(rng.random(len(rows)) < chance, dtype="Int8")
    return rows.assign(clicked=clicked.mask(day_of(rows) == DAYS - 1))


def day_of(rows):
    return (rows["time"] - START_MS) // DAY_MS


def run(folder, rows, named=NAMED, ok=True):
    rows.to_csv(folder / "log.csv", index=False)
    (folder / "items.csv").write_text("item_id,brand_id\n" + "".join(f"{n},b'{n % 3}\n" for n in range(300)))
    (folder / "users.csv").write_text("user_id,plan\n" + "".join(f"{n},p{n % 2}\n" for n in range(25)))
    options = ["--items", folder / "items.csv", "--users", folder / "users.csv", *(f"--feature={n}" for n in named)]
    return nextbuy("run", "click", folder / "log.csv", "--out", folder / "out", *options, ok=ok)


@pytest.fixture(scope="module")
def out(log, tmp_path_factory):
    folder = tmp_path_factory.mktemp("named")
    run(folder, log)
    return folder / "out"


def features(out):
    return table(out, "click_features").astype({"impression_id": int}).set_index("impression_id").sort_index()


def test_rates_are_those_of_earlier_days(log, out):
    row = log[day_of(log) == 3].iloc[0]
    past = log[day_of(log) < 3]
    of_brand = past[past["item_id"] % 3 == row["item_id"] % 3]
    with_user = of_brand[of_brand["user_id"] == row["user_id"]]
    brand_rate = (of_brand["clicked"].sum() + 20 * past["clicked"].mean()) / (len(of_brand) + 20)
    wanted = {
        "feature_price": row["price"],
        "feature_brand_id__value": f"b'{row['item_id'] % 3}",
        "feature_brand_id__click_rate": brand_rate,
        "feature_brand_id__user_click_rate": (with_user["clicked"].sum() + 3 * brand_rate) / (len(with_user) + 3),
        "feature_brand_id__user_share": len(with_user) / (past["user_id"] == row["user_id"]).sum(),
        "feature_panel__past_impressions": 600,
        "batch_size": 4,
    }
    assert features(out).loc[row["impression_id"], list(wanted)].to_dict() == pytest.approx(wanted)


def test_the_model_finds_each_users_brand(out):
    auc = table(out, "click_metrics", "role = 'test'").set_index("method")["auc"]
    assert auc["model"] > 0.75 > auc.drop("model").max()


def test_every_column_has_a_comment(out):
    columns = query(out, "select column_name, comment from duckdb_columns() where table_name = 'click_features'")
    assert "prior_feature_plan__click_rate" in set(columns["column_name"])
    assert columns["column_name"][columns["comment"].isna()].tolist() == []


def test_neither_later_rows_nor_the_days_labels_reach_a_feature(log, out, tmp_path):
    cut = log[log["time"] < START_MS + 4.75 * DAY_MS]
    run(tmp_path, cut.assign(clicked=cut["clicked"].mask(day_of(cut) == 4, 1 - cut["clicked"])))
    after = features(tmp_path / "out")
    before = features(out).loc[after.index]
    assert (after["role"] == "test").any()
    assert [name for name in after if not after[name].equals(before[name])] == ["label"]


def test_check_finds_no_leak_and_predict_repeats_the_run(out, tmp_path):
    copy = shutil.copytree(out, tmp_path / "out")
    nextbuy("check", "click", "--out", copy)
    nextbuy("predict", "click", out.parent / "log.csv", "--out", copy)
    assert table(copy, "click_scores").equals(table(out, "click_scores", "role = 'predict'"))


def test_columns_that_give_the_label_away_are_refused_by_name(log, tmp_path):
    clicked = log["clicked"].fillna(0)
    rows = log.assign(
        play_time=log["price"] + 7 * clicked,
        receipt=("r" + log["impression_id"].astype(str)).where(clicked == 1),
        request="q" + log["impression_id"].astype(str),
    )
    said = run(tmp_path, rows, ["play_time", "receipt", "request", "panel"], ok=False).stderr
    assert said.count("nearly equals the label") == 2
    assert "play_time nearly equals" in said
    assert "receipt nearly equals" in said
