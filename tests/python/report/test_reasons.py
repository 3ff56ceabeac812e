"""`nextbuy explain`."""

import json
import math
import shutil
import subprocess
import sys

import duckdb
import pytest

from nextbuy.tasks import TASKS, TaskName
from support import nextbuy, query


def explained(task, out, *arguments):
    return json.loads(nextbuy("explain", task, *arguments, "--out", out, "--json").stdout)


def assert_effects_add_up(task, out, role):
    rows = query(out, f"select * from {task}_scores where role = '{role}' order by all")
    for _, row in rows.sample(3, random_state=0).iterrows():
        answer = explained(task, out, *row[list(TASKS[task].id_columns)], "--fold", row.fold_id)
        stored = row.filter(regex="^score").dropna()
        assert len(answer["explanations"]) == len(stored) > 0
        for one in answer["explanations"]:
            total = one["baseline"] + sum(reason["effect"] for reason in one["reasons"])
            score = 1 / (1 + math.exp(-total)) if one["is_probability"] else total
            score = math.exp(total) if one["is_amount"] else score
            assert score == pytest.approx(stored[f"score_{one['target']}".rstrip("_")], rel=1e-5, abs=1e-7)
            assert all(reason["meaning"] for reason in one["reasons"])


@pytest.mark.parametrize("role", ["predict", "test"])
@pytest.mark.parametrize("task", [task.value for task in TaskName])
def test_the_effects_add_up_to_the_stored_score(sample_run, task, role):
    assert_effects_add_up(task, sample_run(task).out, role)


@pytest.mark.slow
def test_the_effects_of_a_forest_add_up_too(sample_run, tmp_path):
    out = shutil.copytree(sample_run("purchase").out, tmp_path / "out")
    nextbuy("train", "purchase", "--out", out, "--set", "lightgbm.boosting=rf")
    assert_effects_add_up("purchase", out, "predict")


def test_a_user_alone_gets_the_best_candidate_with_its_values_in_words(sample_run):
    out = sample_run("purchase").out
    best = query(out, "select * from purchase_scores where role = 'predict' order by score desc limit 1").iloc[0]
    (one,) = explained("purchase", out, best.user_id)["explanations"]
    where = f"role = 'predict' and user_id = '{best.user_id}' and item_id = '{best.item_id}'"
    features = query(out, f"select * from purchase_features where {where}").iloc[0]
    strongest = one["reasons"][0]
    assert strongest["effect"] == max(abs(reason["effect"]) for reason in one["reasons"])
    assert strongest["value"] == pytest.approx(features[strongest["feature"]])

    said = nextbuy("explain", "purchase", best.user_id, "--out", out).stdout
    for text in (f"item_id {best.item_id}: in the live", f"{best.score:.4f}", strongest["meaning"][:30], "Simulated"):
        assert text in said


def test_an_order_names_a_basket_as_its_user_does(sample_run):
    out = sample_run("reorder").out
    order, user = query(out, "select order_id, user_id from reorder_scores where role = 'predict' limit 1").iloc[0]
    assert explained("reorder", out, order, "--by", "order_id") == explained("reorder", out, user)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["purchase", "o'brien"], '''No scored candidate has user_id "o'brien"'''),
        (["purchase", "1", "2", "3"], "named by user_id and item_id"),
        (["purchase", "1", "--by", "order_id"], "It has item_id, user_id"),
        (["click", "1"], "holds no click run"),
    ],
)
def test_what_cannot_be_explained_is_refused(sample_run, arguments, cause):
    assert cause in nextbuy("explain", *arguments, "--out", sample_run("purchase").out, ok=False).stderr


def test_a_run_without_a_model_says_so(sample_run, tmp_path):
    with duckdb.connect(shutil.copy(sample_run("click").out / "warehouse.duckdb", tmp_path)) as connection:
        connection.execute("delete from main_work.int_click__model")
    assert "no model" in nextbuy("explain", "click", "1", "--out", tmp_path, ok=False).stderr


def test_dbt_is_not_loaded():
    code = (
        "import sys, nextbuy.cli, nextbuy.reasons, nextbuy.findings, nextbuy.runner.folder; exit('dbt' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
