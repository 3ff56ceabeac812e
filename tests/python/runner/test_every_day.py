"""`train`, `predict`, and what a run saves for them."""

import json
import shutil

import duckdb
import pandas as pd
import pytest

from support import edited_project, nextbuy, query, table

LOG = "tianchi_mobile_recommend_train_user.csv"


@pytest.fixture
def out(sample_run, tmp_path):
    return shutil.copytree(sample_run("purchase").out, tmp_path / "out")


def test_predict_on_the_same_data_repeats_the_run_from_the_model_file_alone(sample_run, tmp_path):
    run = sample_run("purchase")
    shutil.copy(run.out / "model.json", tmp_path)
    nextbuy("predict", "purchase", run.data, "--out", tmp_path)
    for file in ("submission.csv", "recommendations.csv"):
        assert (tmp_path / file).read_bytes() == (run.out / file).read_bytes()
    assert set(table(tmp_path, "purchase_features").role) == {"predict"}


@pytest.mark.slow
def test_a_new_day_is_parsed_alone_and_judges_the_last_prediction(sample_run, tmp_path):
    run, data, out = sample_run("purchase"), tmp_path / "data", tmp_path / "out"
    log = pd.read_csv(shutil.copytree(run.data, data) / LOG, dtype=str)
    (data / LOG).unlink()
    log[log.time < "2014-12-18"].to_csv(data / LOG.replace(".csv", "_2014-12-17.csv"), index=False)
    nextbuy("run", "purchase", data, "--out", out)
    submitted, board = pd.read_csv(out / "submission.csv", dtype=str), table(out, "purchase_scoreboard")
    (fresh := tmp_path / "fresh").mkdir()
    shutil.copy(out / "model.json", fresh)

    last_day = log[log.time >= "2014-12-18"]
    last_day.to_csv(data / LOG.replace(".csv", "_2014-12-18.csv"), index=False)
    said = nextbuy("predict", "purchase", data, "--out", out).stdout
    nextbuy("predict", "purchase", run.data, "--out", fresh)

    assert table(out, "main_work.stg_log__files", "input = 'events'").reused.tolist() == [True, False]
    assert (out / "recommendations.csv").read_bytes() == (fresh / "recommendations.csv").read_bytes()
    assert table(out, "purchase_scoreboard").equals(board)
    subset = pd.read_csv(data / "tianchi_mobile_recommend_train_item.csv", dtype=str).item_id
    bought = last_day[(last_day.behavior_type == "4") & last_day.item_id.isin(subset)][["user_id", "item_id"]]
    expected = [len(submitted.merge(bought.drop_duplicates())), len(submitted), len(bought.drop_duplicates())]
    assert table(out, "purchase_outcomes")[["hits", "predicted", "actual"]].to_numpy().tolist() == [expected]
    assert "2014-12-18 really scored" in said
    assert "Use `nextbuy run`" in nextbuy("train", "purchase", "--out", out, ok=False).stderr


def test_train_takes_a_random_forest_and_records_the_run(out):
    features = table(out, "purchase_features")
    forest = ("--set", "lightgbm.boosting_type=rf", "--set", "lightgbm.n_estimators=20")
    assert "Change from the last run" in nextbuy("train", "purchase", "--out", out, *forest).stdout
    models = query(out, "select rounds, trees from main_work.int_purchase__model")
    assert models.rounds.tolist() == [20, 20]
    assert all("average_output" in trees for trees in models.trees)
    assert table(out, "purchase_scores").score.between(0, 1).all()
    assert len(table(out, "purchase_runs")) == 2
    assert table(out, "purchase_features").equals(features)


@pytest.mark.slow
def test_train_builds_a_model_that_the_warehouse_lacks(out):
    with duckdb.connect(out / "warehouse.duckdb") as connection:
        connection.execute("drop table main_work.int_purchase__fold_sizes")
    before = (out / "recommendations.csv").read_bytes()
    nextbuy("train", "purchase", "--out", out)
    assert (out / "recommendations.csv").read_bytes() == before


def test_mismatches_are_refused(sample_run, out):
    data = sample_run("purchase").data
    assert (
        "purchase_horizon" in nextbuy("predict", "purchase", data, "--out", out, "--set", "horizon=7", ok=False).stderr
    )
    assert "purchase_horizon" in nextbuy("train", "purchase", "--out", out, "--set", "horizon=7", ok=False).stderr
    assert "holds the purchase task" in nextbuy("run", "click", data, "--out", out, ok=False).stderr
    saved = json.loads((out / "model.json").read_text())
    (out / "model.json").write_text(json.dumps(saved | {"format_version": 99}))
    assert "format version 99" in nextbuy("predict", "purchase", data, "--out", out, ok=False).stderr


@pytest.mark.slow
def test_predict_refuses_other_features(sample_run, out, tmp_path):
    edit = ("models/purchase/features/purchase_features.sql", "    derived.*,", "    derived.*, 1 as pair_novelty,")
    project = edited_project(tmp_path / "project", edit)
    result = nextbuy("predict", "purchase", sample_run("purchase").data, "--out", out, "--project", project, ok=False)
    assert "other features (new: pair_novelty)" in result.stderr


def test_export_writes_text_that_spreadsheets_do_not_run(out, tmp_path):
    with duckdb.connect(out / "warehouse.duckdb") as connection:
        connection.execute("create table names as select unnest(['=1+1', '-5', '-5+A1', 'tea']) as name")
    nextbuy("export", out, tmp_path / "csv", "--format", "csv", "--table", "names")
    assert (tmp_path / "csv/names.csv").read_text().split() == ["name", "'=1+1", "-5", "'-5+A1", "tea"]
    nextbuy("export", out, tmp_path / "parquet")
    assert len(pd.read_parquet(tmp_path / "parquet/purchase_days.parquet")) == 31
