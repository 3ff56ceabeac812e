"""No leakage, the same output for the same input, and no rows lost or multiplied."""

import shutil

import numpy as np
import pandas as pd
import pytest

from support import edited_project, nextbuy, query, table

LOG = "tianchi_mobile_recommend_train_user.csv"
CUTOFF = "2014-12-17"
PAIR_FEATURES = "models/purchase/features/int_purchase__pair_features.sql"
LEAK = (PAIR_FEATURES, "where daily.day < folds.cutoff_day", "where daily.day <= folds.cutoff_day")


def rewritten(run, folder, change):
    shutil.copytree(run.data, folder)
    change(pd.read_csv(run.data / LOG, dtype=str)).to_csv(folder / LOG, index=False)
    return folder


def features_at(out, day):
    """Candidates and features on P, which is what folds of every role have in common."""
    return query(
        out,
        f"""select * exclude (fold_id, role, label) from purchase_features
        where item_in_subset and fold_id = (select fold_id from purchase_folds where first_date = '{day}')
        order by user_key, item_key""",
    )


def scramble_future(log, seed):
    """After the cutoff, drop a third of the rows and deal the rest out to other users, behaviours and places."""
    rng = np.random.default_rng(seed)
    future = log[log.time >= CUTOFF].sample(frac=2 / 3, random_state=seed)
    for column in ("user_id", "behavior_type", "user_geohash"):
        future[column] = rng.permutation(future[column].to_numpy())
    return pd.concat([log[log.time < CUTOFF], future])


def test_a_cutoff_equals_a_log_cut_there_and_the_backtest_fold(sample_run, tmp_path):
    run = sample_run("purchase")
    cut = rewritten(run, tmp_path / "cut", lambda log: log[log.time < CUTOFF])
    nextbuy("run", "purchase", cut, "--out", tmp_path / "a")
    nextbuy("run", "purchase", run.data, "--out", tmp_path / "b", "--cutoff", CUTOFF)

    submission = (tmp_path / "a/submission.csv").read_text()
    assert submission.count("\n") > 1
    assert submission == (tmp_path / "b/submission.csv").read_text()
    assert len(features_at(run.out, CUTOFF)) > 100
    pd.testing.assert_frame_equal(features_at(tmp_path / "a", CUTOFF), features_at(run.out, CUTOFF), check_exact=True)


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "edits"), [(1, []), (2, []), (1, [LEAK])], ids=["seed 1", "seed 2", "planted leak"])
def test_the_future_changes_no_feature_unless_one_leaks(sample_run, tmp_path, seed, edits):
    run = sample_run("purchase")
    project = ["--project", edited_project(tmp_path / "project", *edits)] if edits else []
    whole = tmp_path / "whole" if edits else run.out
    if edits:
        nextbuy("run", "purchase", run.data, "--out", whole, *project)
    scrambled = rewritten(run, tmp_path / "data", lambda log: scramble_future(log, seed))
    nextbuy("run", "purchase", scrambled, "--out", tmp_path / "out", *project)

    assert features_at(tmp_path / "out", "2014-12-16").equals(features_at(whole, "2014-12-16"))
    assert features_at(tmp_path / "out", CUTOFF).equals(features_at(whole, CUTOFF)) == (not edits)


def test_row_order_and_threads_change_nothing(sample_run, tmp_path):
    run = sample_run("purchase")
    shuffled = rewritten(run, tmp_path / "data", lambda log: log.sample(frac=1, random_state=0))
    nextbuy("run", "purchase", shuffled, "--out", tmp_path / "out", "--set", "threads=1")

    for name in ("features", "scores", "predictions", "scoreboard", "importance"):
        expected = table(run.out, f"purchase_{name}")
        assert len(expected)
        pd.testing.assert_frame_equal(table(tmp_path / "out", f"purchase_{name}"), expected, check_exact=True)
    for file in ("submission.csv", "recommendations.csv"):
        assert (tmp_path / "out" / file).read_bytes() == (run.out / file).read_bytes()


def test_counts_match_the_files(sample_run):
    run = sample_run("purchase")
    log = pd.read_csv(run.data / LOG)
    items = pd.read_csv(run.data / "tianchi_mobile_recommend_train_item.csv")
    assert items.item_id.duplicated().any()
    on_subset = log.merge(items[["item_id", "item_category"]].drop_duplicates())

    totals = table(run.out, "purchase_totals").set_index("scope")
    for scope, rows in (("D", log), ("P", on_subset)):
        expected = [len(rows), (rows.behavior_type == 4).sum(), len(rows.groupby(["user_id", "item_id"]))]
        assert totals.loc[scope, ["events", "purchases", "pairs"]].tolist() == expected


def test_the_scoreboard_agrees_with_f1_from_the_files(sample_run):
    run = sample_run("purchase")
    log = pd.read_csv(run.data / LOG, parse_dates=["time"])
    log = log[log.item_id.isin(pd.read_csv(run.data / "tianchi_mobile_recommend_train_item.csv").item_id)]

    def pairs(behavior, day):
        rows = log[(log.behavior_type == behavior) & (log.time.dt.normalize() == day)]
        return set(zip(rows.user_id, rows.item_id, strict=True))

    days = table(run.out, "purchase_folds", "role = 'test'").first_date
    folds = [(pairs(3, day - pd.Timedelta(days=1)), pairs(4, day)) for day in days]
    f1 = 2 * sum(len(a & b) for a, b in folds) / sum(len(a) + len(b) for a, b in folds)
    board = table(run.out, "purchase_scoreboard", "role = 'test' and method = 'carted_yesterday'")
    assert f1 > 0
    assert board.score.item() == pytest.approx(f1)


def test_folds_are_in_order_and_skip_the_promotion(sample_run):
    folds = table(sample_run("purchase").out, "purchase_folds").sort_values("first_date")
    assert folds.role.tolist() == ["train"] * 10 + ["validate"] * 3 + ["test"] * 3 + ["predict"]
    assert pd.Timestamp("2014-12-12") not in set(folds.first_date)


@pytest.mark.slow
def test_a_join_that_multiplies_events_stops_the_run(sample_run, tmp_path):
    edit = ("models/purchase/recipe/purchase_subset_events.sql", "semi join", "inner join")
    project = edited_project(tmp_path / "project", edit)
    result = nextbuy("run", "purchase", sample_run("purchase").data, "--out", tmp_path, "--project", project, ok=False)
    assert "purchase_rows_reconcile" in result.stderr
    assert not (tmp_path / "submission.csv").exists()


@pytest.mark.slow
def test_check_names_the_features_that_leak(sample_run, tmp_path):
    out = shutil.copytree(sample_run("purchase").out, tmp_path / "out")
    assert "No leak found" in nextbuy("check", "purchase", "--out", out).stdout
    project = edited_project(tmp_path / "project", LEAK)
    found = nextbuy("check", "purchase", "--out", out, "--project", project, ok=False).stdout
    assert "pair_buys_1d" in found
    assert "item_buys_1d" not in found
