"""A prediction stays as it was made, and is judged against what really happened."""

import shutil

import pandas as pd
import pytest

from stored.record import OPTIONS, log
from support import nextbuy, table

pytestmark = pytest.mark.slow


def test_purchase_is_judged_under_the_exclusions_that_it_was_made_with(tmp_path):
    out, options = tmp_path / "out", OPTIONS["purchase"]
    nextbuy("run", "purchase", log("purchase", tmp_path, 12), "--out", out, "--set", "exclude_items=[p3]", *options)
    made = table(out, "purchase_history")
    rows = pd.read_csv(log("purchase", tmp_path, 13))
    bought = rows[(rows.time >= "2025-03-13") & (rows.behavior == "buy")][["user_id", "item_id"]].drop_duplicates()
    assert "p3" in set(bought.item_id)
    bought = bought[bought.item_id != "p3"]
    hits = made.merge(bought)
    expected = [[len(hits), len(made), len(bought)]]

    later = [f"exclude_items=[{hits.item_id.iloc[0]}]", f"exclude_users=[{hits.user_id.iloc[-1]}]"]
    for changes in (later, ["exclude_items=[]"]):
        nextbuy("predict", "purchase", tmp_path / "log.csv", "--out", out, *(f"--set={one}" for one in changes))
        assert table(out, "purchase_outcomes")[["hits", "predicted", "actual"]].to_numpy().tolist() == expected

    nextbuy("run", "purchase", log("purchase", tmp_path, 12), "--out", out, "--set", "recent_days=1", *options)
    assert table(out, "purchase_history", "day(first_date) = 13").equals(made)


def test_an_empty_submission_replaces_the_one_before_it_and_scores_zero(tmp_path):
    data, out = tmp_path / "log.csv", tmp_path / "out"
    header, viewed = "user_id,item_id,behavior,time\n", "1,7,view,2025-03-01\n"
    for rows in (viewed + "1,7,cart,2025-03-01\n", viewed):
        data.write_text(header + rows)
        nextbuy("run", "purchase", data, "--out", out)
        assert len(table(out, "purchase_history")) == 1
    assert table(out, "purchase_submission").empty
    assert table(out, "purchase_history").user_id.isna().all()

    data.write_text(header + viewed + "1,7,buy,2025-03-02\n")
    assert "2025-03-02 really scored 0.0000" in nextbuy("predict", "purchase", data, "--out", out).stdout
    assert table(out, "purchase_outcomes")[["predicted", "actual"]].to_numpy().tolist() == [[0, 1]]

    data.write_text(header + viewed + "1,7,view,2025-03-02\n")
    nextbuy("predict", "purchase", data, "--out", out)
    assert table(out, "purchase_outcomes").actual.tolist() == [0], "a purchase that was taken back is none"


def test_a_refit_of_click_leaves_yesterdays_predictions(tmp_path):
    out = tmp_path / "out"
    yesterday = shutil.copy(log("click", tmp_path, 12), tmp_path / "yesterday.csv")
    nextbuy("run", "click", yesterday, "--out", out)
    made = table(out, "click_history")

    # A third of yesterday's labels never arrive, so those rows are predicted again.
    rows = pd.read_csv(log("click", tmp_path, 13), dtype=str)
    rows.loc[rows.time.str.startswith("2025-03-12") & (rows.index % 3 == 0), "clicked"] = None
    rows.to_csv(tmp_path / "log.csv", index=False)
    nextbuy("run", "click", tmp_path / "log.csv", "--out", out, "--set", "lightgbm.num_iterations=1")
    outcome = table(out, "click_outcomes")
    assert len(outcome) == 1
    assert table(out, "click_history", "day(date) = 12").equals(made)

    nextbuy("predict", "click", yesterday, "--out", out)
    nextbuy("predict", "click", tmp_path / "log.csv", "--out", out, "--set", "exclude_items=[p1, p2, p3, p4, p5]")
    assert table(out, "click_history", "day(date) = 12").equals(made)
    assert table(out, "click_outcomes").equals(outcome)


@pytest.mark.parametrize("task", ["reorder", "session"])
def test_later_exclusions_and_a_replay_change_no_outcome(task, tmp_path):
    plain, strict = tmp_path / "plain", tmp_path / "strict"
    early = shutil.copy(log(task, tmp_path, 12), tmp_path / "early.csv")
    nextbuy("run", task, early, "--out", plain)
    shutil.copytree(plain, strict)
    nextbuy("predict", task, log(task, tmp_path, 14), "--out", plain)
    excluded = ["--set", "exclude_items=[p1, p2, p7, p8, p15]", "--set", "exclude_users=[c3, c4, c5]"]
    nextbuy("predict", task, tmp_path / "log.csv", "--out", strict, *excluded)
    outcome = table(plain, f"{task}_outcomes")
    assert 0 < outcome.score.item() < 1
    assert table(strict, f"{task}_outcomes").equals(outcome)

    nextbuy("run", task, tmp_path / "log.csv", "--out", plain, "--cutoff", "2025-03-13", "--set", "top_n=1")
    nextbuy("predict", task, tmp_path / "log.csv", "--out", plain)
    assert table(plain, f"{task}_outcomes").head(1).equals(outcome)
