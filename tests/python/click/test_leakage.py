"""The two promises: by default the future changes no prediction, and in both modes a day's labels change no feature."""

import shutil

import numpy as np
import pandas as pd
import pytest

from support import edited_project, nextbuy, table

HOUR_MS = 3_600_000
LAST_LABELLED_DAY_MS = 1_573_315_200_000  # 10 November 2019, 00:00 at UTC+8.
TO_LAST_LABELLED_DAY = f"moment_key < {LAST_LABELLED_DAY_MS + 24 * HOUR_MS}"
PLANTED_LEAKS = [
    ("models/click/features/int_click__user_hour_yesterday.sql", "day_key + 1 as day_key", "day_key"),
    ("models/click/features/int_click__user_activity.sql", "hour_key + 1 as hour_key", "hour_key"),
]


def read(data):
    return [pd.read_csv(data / f"{part}.csv", dtype=str).astype({"ts": int}) for part in ("train", "test")]


def run_on(folder, train, test, source, *options):
    data = shutil.copytree(source, folder / "data")
    train.to_csv(data / "train.csv", index=False)
    test.to_csv(data / "test.csv", index=False)
    nextbuy("run", "click", data, "--out", folder / "out", *options)
    return folder / "out"


def changed(first, second, name, where):
    """The columns of a table that differ between two runs."""
    one, other = (table(out, name, where).set_index("impression_id").sort_index() for out in (first, second))
    assert len(one) > 50
    return {column for column in one if not one[column].equals(other[column])}


def without_future(folder, data, moment):
    train, test = read(data)
    return run_on(folder, train, test[test["ts"] <= moment], data)


def with_other_labels(train):
    train = train.copy()
    rng, today = np.random.default_rng(0), train["ts"] >= LAST_LABELLED_DAY_MS
    clicked = rng.random(len(train)) < 0.3
    train.loc[today, "target"] = pd.Series(clicked.astype(int)).astype(str)
    train.loc[today, "timestamp"] = (train["ts"] + rng.integers(9000, size=len(train))).astype(str).where(clicked)
    return train


def test_deleting_later_test_rows_changes_no_prediction(sample_run, tmp_path):
    run, moment = sample_run("click"), LAST_LABELLED_DAY_MS + 37 * HOUR_MS
    cut = without_future(tmp_path, run.data, moment)
    for name in ("click_features", "click_scores"):
        assert changed(run.out, cut, name, f"moment_key <= {moment}") == set()
    before, after = (pd.read_csv(out / "submission.csv", index_col="id") for out in (run.out, cut))
    assert after["target"].nunique() == 2
    assert after.equals(before.loc[after.index])


@pytest.mark.slow
def test_nor_where_test_rows_lie_among_the_labelled(sample_run, tmp_path):
    source, moment = sample_run("click").data, LAST_LABELLED_DAY_MS + 14 * HOUR_MS
    train, test = read(source)
    moved = (train["ts"] >= LAST_LABELLED_DAY_MS) & (train.index % 10 == 0)
    whole = run_on(tmp_path / "whole", train[~moved], pd.concat([test, train[moved][list(test)]]), source)
    cut = without_future(tmp_path / "cut", tmp_path / "whole" / "data", moment)
    for name in ("click_features", "click_scores"):
        assert changed(whole, cut, name, f"role != 'predict' or moment_key <= {moment}") == set()


@pytest.mark.slow
def test_labels_of_a_day_reach_none_of_its_features(sample_run, tmp_path):
    """With look-ahead, whose features include the default's. The test of `check` below hides the labels by default."""
    run = sample_run("click", "--lookahead")
    train, test = read(run.data)
    other = run_on(tmp_path, with_other_labels(train), test, run.data, "--lookahead")
    assert changed(run.out, other, "click_features", TO_LAST_LABELLED_DAY) == {"label"}
    assert "yesterday_user_click_rate" in changed(run.out, other, "click_features", "role = 'predict'")


@pytest.mark.slow
def test_planted_leaks_break_both_promises_and_check_names_them(sample_run, tmp_path):
    data, moment = sample_run("click").data, LAST_LABELLED_DAY_MS + 44 * HOUR_MS + HOUR_MS // 2
    options = ("--project", edited_project(tmp_path / "project", *PLANTED_LEAKS))
    train, test = read(data)
    leaky = run_on(tmp_path / "leaky", train, test, data, *options)
    other = run_on(tmp_path / "other", with_other_labels(train), test[test["ts"] <= moment], data, *options)
    assert changed(leaky, other, "click_features", TO_LAST_LABELLED_DAY) == {"label", "yesterday_user_hour_click_rate"}
    assert "user_previous_hour_impressions" in changed(leaky, other, "click_features", f"moment_key <= {moment}")

    found = nextbuy("check", "click", "--out", leaky, ok=False)
    assert "yesterday_user_hour_click_rate" in found.stdout + found.stderr
    assert "user_previous_hour_impressions" in found.stdout + found.stderr


@pytest.mark.slow
def test_check_finds_no_leak_as_shipped(sample_run, tmp_path):
    nextbuy("check", "click", "--out", shutil.copytree(sample_run("click").out, tmp_path / "out"))
