"""A log of user, item, time and clicked alone, run on one day and predicted on the next."""

import shutil

import pandas as pd
import pytest

from support import nextbuy, query, table

pytestmark = pytest.mark.slow

COLUMNS = ["--column", "user=visitor", "--column", "item=sku", "--column", "time=shown", "--column", "clicked=opened"]


@pytest.fixture(scope="module")
def log(sample_run):
    """Five labelled days: the sample's four, and its second again."""
    run = sample_run("click")
    test = pd.read_csv(run.data / "test.csv").merge(pd.read_csv(run.truth), on="id")
    rows = pd.concat([pd.read_csv(run.data / "train.csv"), test], ignore_index=True)
    rows["shown"] = pd.to_datetime(rows["ts"] + 8 * 3_600_000, unit="ms")
    again = rows[rows["shown"].dt.day == 9]
    rows = pd.concat([rows, again.assign(shown=again["shown"] + pd.Timedelta(days=3))], ignore_index=True)
    visitor = rows["deviceid"].mask(rows.index % 500 == 0)
    return pd.DataFrame(
        {"visitor": visitor, "sku": "v-" + rows["newsid"].astype(str), "shown": rows["shown"], "opened": rows["target"]}
    )


def write(log, path, day_to_predict):
    rows = log[log["shown"].dt.day <= day_to_predict]
    rows.assign(opened=rows["opened"].astype("Int8").mask(rows["shown"].dt.day == day_to_predict)).to_csv(
        path, index=False
    )
    return path


@pytest.fixture(scope="module")
def banned(log):
    today = log[log["shown"].dt.day == 11]
    return {"visitor": today["visitor"].value_counts().index[3], "sku": today["sku"].value_counts().index[0]}


@pytest.fixture(scope="module")
def out(log, banned, tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    (folder / "items.csv").write_text("sku,name\n" + "".join(f"{sku},Film {sku}\n" for sku in log["sku"].unique()))
    options = ["--set", f"exclude_users=['{banned['visitor']}']", "--set", f"exclude_items=[{banned['sku']}]"]
    options += ["--items", folder / "items.csv", "--set", "top_n=3", *COLUMNS]
    nextbuy("run", "click", write(log, folder / "log.csv", 11), "--out", folder / "out", *options)
    return folder / "out"


def test_every_row_gets_an_answer_and_excluded_ones_get_no_offer(log, banned, out):
    today = log[log["shown"].dt.day == 11]
    assert len(pd.read_csv(out / "submission.csv")) == len(today)
    for name in ("click_features", "click_recommendations", "click_history"):
        rows = table(out, name)
        assert banned["visitor"] not in set(rows["user_id"])
        assert banned["sku"] not in set(rows["item_id"])
    checks = table(out, "click_checks").set_index("check_name")["amount"]
    assert checks["anonymous user"] == log[log["shown"].dt.day <= 11]["visitor"].isna().sum()
    assert min(checks["excluded user"], checks["excluded item"]) > 0


def test_recommendations_are_named_ranked_and_backtested(out):
    lists = table(out, "click_recommendations")
    assert set(lists["rank"]) == {1, 2, 3}
    assert (lists["item_name"] == "Film " + lists["item_id"]).all()
    assert lists.groupby("user_id")["score"].is_monotonic_decreasing.all()
    quality = table(out, "click_top_n")
    assert quality["n"].tolist() == [1, 2, 3]
    assert 0 < quality["recall"].iloc[0] < quality["recall"].iloc[-1]


def test_predict_repeats_the_run_and_then_learns_its_outcome(log, out, tmp_path):
    copy = shutil.copytree(out, tmp_path / "out")
    nextbuy("predict", "click", out.parent / "log.csv", "--out", copy)
    assert set(table(copy, "click_features")["role"]) == {"predict"}
    assert table(copy, "click_scores").equals(table(out, "click_scores", "role = 'predict'"))
    assert table(copy, "click_outcomes").empty

    nextbuy("predict", "click", write(log, tmp_path / "log.csv", 12), "--out", copy)
    said = query(copy, "select * from click_history where day(date) = 11")
    said["shown"] = pd.to_datetime(said["instant_ms"], unit="ms")
    both = said.merge(log, left_on=["user_id", "item_id", "shown"], right_on=["visitor", "sku", "shown"])
    both = both.groupby(["user_id", "item_id", "shown"])[["target", "opened"]].max()
    (outcome,) = table(copy, "click_outcomes").itertuples()
    assert (outcome.date.day, outcome.impressions) == (11, len(both))
    assert outcome.score == pytest.approx(2 * both.prod(axis=1).sum() / both.sum(axis=None))


def test_a_log_without_labels_is_refused(log, tmp_path):
    path = write(log[log["shown"].dt.day == 11], tmp_path / "log.csv", 11)
    refusal = nextbuy("run", "click", path, "--out", tmp_path / "out", *COLUMNS, ok=False)
    assert "whether it was clicked" in refusal.stderr
