"""Runs on the contest's files, in both modes."""

import os
import subprocess
import sys

import pandas as pd
import pytest

from support import nextbuy, query, table

MODES = {"no look-ahead": (), "look-ahead": ("--lookahead",)}


def scores(run):
    return table(run.out, "click_scoreboard", "role = 'test'").set_index("method")


@pytest.mark.parametrize("mode", MODES)
def test_the_model_beats_every_rule_and_says_its_mode(sample_run, mode):
    run = sample_run("click", *MODES[mode])
    board = scores(run)
    assert {"position_rate", "user_rate_yesterday"} < set(board.index)
    assert ("long_next_gap" in board.index) == (mode == "look-ahead")
    assert board["score"].idxmax() == "model"
    assert board.loc["model", "chosen"]
    metrics = table(run.out, "click_metrics", "role = 'test'").set_index("method")
    assert metrics["auc"].idxmax() == metrics["log_loss"].idxmin() == "model"
    assert set(board["mode"]) == set(metrics["mode"]) == {mode}


def test_looking_ahead_clearly_wins_and_only_adds_ahead_columns(sample_run):
    default, ahead = (sample_run("click", *options) for options in MODES.values())
    assert scores(ahead).loc["model", "score_low"] > scores(default).loc["model", "score_high"] + 0.1
    known, every = (table(run.out, "click_features", "false").columns for run in (default, ahead))
    assert list(known) == [name for name in every if not name.startswith("ahead_")]


def test_score_agrees_with_a_count_by_hand(sample_run):
    run = sample_run("click")
    both = pd.read_csv(run.truth).merge(pd.read_csv(run.out / "submission.csv"), on="id", how="outer", validate="1:1")
    assert both.notna().all(axis=None)
    f1 = 2 * (both["target_x"] * both["target_y"]).sum() / (both["target_x"] + both["target_y"]).sum()
    assert f"{f1:.4f}" in nextbuy("score", "click", run.out / "submission.csv", run.truth).stdout


def test_folds_skip_the_first_day_and_split_the_last_by_device(sample_run):
    out = sample_run("click").out
    folds = query(out, "select role, day(first_date), day(last_date) from click_folds order by fold_id")
    assert folds.to_numpy().tolist() == [["predict", 10, 11], ["test", 10, 10], ["validate", 10, 10], ["train", 9, 9]]
    roles = query(out, "select count(distinct role) as n from click_features where fold_id in (1, 2) group by user_id")
    assert set(roles["n"]) == {1}


def test_marts_add_up_to_the_files(sample_run):
    run = sample_run("click")
    train = pd.read_csv(run.data / "train.csv")
    train["hour"] = (train["ts"] // 3_600_000 + 8) % 24
    for mart, key, column in [
        ("positions", "position", "pos"),
        ("hours", "hour", "hour"),
        ("networks", "network", "netmodel"),
    ]:
        rates = table(run.out, f"click_{mart}", "labelled > 0").set_index(key)["click_rate"]
        assert rates.to_dict() == pytest.approx(train.groupby(column)["target"].mean().to_dict())


ODD_FILES = {
    "train": """id,target,timestamp,deviceid,newsid,guid,pos,netmodel,lng,lat,ts
1,1,1575129601000,a,8000000000000000001,g,1,w,110.5,30.5,1575129599000
2,1,1575129500000,a,8000000000000000002,g,0,w,4.940656e-324,4.940656e-324,1575129502000
3,0,NULL,a,8000000000000000002,,5,w,0.0,0.0,1575129502000
""",
    "test": """id,deviceid,newsid,guid,pos,netmodel,lng,lat,ts
1,a,8000000000000000001,g,1,w,110.5,30.5,1575129600000
2,b,8000000000000000002,,0,o,110.5,30.5,1575129000000
""",
    "user": "deviceid,guid,outertag,tag,level\na,,,x:1|unscored|a:b:9|y:3,\na,g,,x:1,21\n",
    "app": "deviceid,applist\na,[app_1 app_2 ]\na,[app_2 app_3 ]\n",
}


@pytest.mark.slow
def test_odd_rows_are_neither_lost_nor_multiplied(tmp_path):
    """The labelled day is 30 November, so the day after is in another month. Click 1 comes after its midnight."""
    for name, text in ODD_FILES.items():
        (tmp_path / f"{name}.csv").write_text(text)
    out = tmp_path / "out"
    assert "Too little data" in nextbuy("run", "click", tmp_path, "--out", out, "--lookahead").stdout
    rows = table(out, "click_features")
    assert (len(rows), rows["item_id"].nunique(), rows["place_key"].isna().sum()) == (5, 2, 2)
    row = rows.query("role == 'predict' and user_id == 'a'").iloc[0]
    wanted = {
        "yesterday_user_clicks": 1,
        "yesterday_user_reaction_mean": -2,
        "tag_score_mean": 2,
        "level": 21,
        "apps": 3,
    }
    assert row[list(wanted)].to_dict() == wanted
    assert pd.read_csv(out / "submission.csv")["id"].tolist() == [1, 2]


@pytest.mark.slow
def test_row_order_threads_and_steps_change_nothing(sample_run, tmp_path):
    """In another process with another hash seed, which Word2Vec must not notice."""
    run, data, out = sample_run("click", "--lookahead"), tmp_path / "data", tmp_path / "out"
    data.mkdir()
    for file in run.data.iterdir():
        header, *lines = file.read_text().splitlines()
        (data / file.name).write_text("\n".join([header, *reversed(lines)]) + "\n")
    options = ["--lookahead", "--set", "threads=1", "--set", "partition_rows=70000"]
    command = [sys.executable, "-m", "nextbuy", "run", "click", data, "--out", out, *options]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    for name in ("click_features", "click_scores", "click_scoreboard", "click_metrics"):
        pd.testing.assert_frame_equal(table(out, name), table(run.out, name), check_exact=True)
    assert (out / "submission.csv").read_bytes() == (run.out / "submission.csv").read_bytes()
