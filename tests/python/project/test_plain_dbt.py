"""The project under plain dbt: in a fresh copy, and from a wheel."""

import json
import os
import subprocess
import sys

import pytest

from nextbuy.project import default_project
from nextbuy.tasks import TaskName
from project.hosts import daily, dbt, fit_of
from support import edited_project, table


def test_build_runs_every_task_and_dbt_test(tmp_path):
    output = dbt(edited_project(tmp_path), "build")
    assert "WARN=0 ERROR=0 SKIP=0" in output
    assert "[WARNING]" not in output
    for task in TaskName:
        assert len(table(tmp_path, f"{task}_submission"))


@pytest.mark.slow
def test_seed_run_and_test_in_turn_on_files_named_by_a_var(sample_run, tmp_path):
    run = sample_run("purchase")
    project = edited_project(tmp_path)
    for command in ("seed", "run", "test"):
        dbt(project, command, "--select", "+purchase", "--vars", json.dumps({"purchase_data": str(run.data)}))
    assert table(project, "tianchi_mobile_recommendation_predict").equals(table(run.out, "purchase_submission"))
    assert "no setting purchase_horizn" in dbt(project, "build", "--vars", "{purchase_horizn: 2}", "-x", ok=False)


@pytest.mark.slow
def test_a_daily_build_keeps_the_fit_of_every_task_and_gives_the_same_answers(tmp_path):
    project = edited_project(tmp_path)
    quick = {"nextbuy_preset": "quick", "session_rankers": True}
    dbt(project, "build", "--vars", json.dumps(quick), "--exclude-resource-types", "test", "unit_test")
    fit, answers = fit_of(project), {task: table(project, f"{task}_submission") for task in TaskName}
    output = daily(project, **quick)
    assert "WARN=0 ERROR=0 SKIP=0" in output
    assert "[WARNING]" not in output
    assert fit_of(project) == fit
    for task in TaskName:
        assert set(table(project, f"{task}_folds").role) == {"predict"}
        assert table(project, f"{task}_submission").equals(answers[task]), task


@pytest.mark.slow
def test_a_wheel_runs_the_demo_from_any_folder_and_writes_nothing_into_itself(tmp_path):
    python, site = [sys.executable, "-m"], tmp_path / "site"
    subprocess.run([*python, "build", "--wheel", "--no-isolation", "-o", tmp_path, default_project()], check=True)
    subprocess.run([*python, "pip", "install", "--no-deps", "--target", site, *tmp_path.glob("*.whl")], check=True)
    installed = set(site.rglob("*"))
    environment = os.environ | {"PYTHONPATH": str(site)}
    for arguments in (["init", "mine"], ["demo", "reorder"]):
        subprocess.run([*python, "nextbuy", *arguments], cwd=tmp_path, env=environment, check=True)

    assert (site / "nextbuy/dbt_project/dbt_project.yml").exists()
    assert (tmp_path / "mine/models/purchase/features/purchase_features.sql").exists()
    assert table(tmp_path / "out/reorder", "reorder_scoreboard").simulated.all()
    assert set(site.rglob("*")) == installed
