import subprocess
import sys

import pytest

from nextbuy.commands.options import gather_settings
from nextbuy.errors import Refusal
from nextbuy.tasks import TaskName


def settings(*assignments, **options):
    return gather_settings(TaskName.purchase, None, assignments=list(assignments), **options)


@pytest.mark.parametrize(
    ("assignment", "name", "value"),
    [
        ("horizon=7", "purchase_horizon", 7),
        ("purchase_windows=1,14", "purchase_windows", [1, 14]),
        ("exclude_users=[007, no]", "nextbuy_exclude_users", ["007", "no"]),
        ("exclude_items=a, b,007", "nextbuy_exclude_items", ["a", "b", "007"]),
        ("exclude_items=SKU-1", "nextbuy_exclude_items", ["SKU-1"]),
        ("exclude_users=ann@example.com", "nextbuy_exclude_users", ["ann@example.com"]),
        ("exclude_items=[a/b.csv]", "nextbuy_exclude_items", ["a/b.csv"]),
        ("exclude_users=", "nextbuy_exclude_users", []),
        ("lightgbm.learning_rate=0.5", "nextbuy_lightgbm", {"learning_rate": 0.5}),
        ("columns.user={{ 1 + 1 }}", "nextbuy_columns", {"user": "{{ 1 + 1 }}"}),
    ],
)
def test_a_value_takes_the_type_of_its_default(assignment, name, value):
    assert settings(assignment)[name] == value


@pytest.mark.parametrize("assignment", ["horizon=soon", "horizon", "session_candidates=5", "lightgbm=5"])
def test_a_wrong_setting_is_refused(assignment):
    with pytest.raises(Refusal):
        settings(assignment)


def test_ten_thousand_ids_are_a_list():
    ids = [f"SKU-{number}" for number in range(10_000)]
    assert settings("exclude_items=" + ",".join(ids))["nextbuy_exclude_items"] == ids


@pytest.mark.parametrize("typo", ["blocked.cvs", "lists/other", "blockd", "blocked.csv,more.csv"])
def test_a_file_of_ids_is_found_and_a_mistyped_one_is_no_id(tmp_path, monkeypatch, typo):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "blocked.csv").write_text("a\n")
    assert settings("exclude_items=blocked.csv")["nextbuy_exclude_items"] == str(tmp_path / "blocked.csv")
    with pytest.raises(Refusal, match="no file"):
        settings(f"exclude_items={typo}")


def test_options_beat_set_which_beats_the_config(tmp_path):
    config = tmp_path / "shop.yml"
    config.write_text("horizon: 2\ntop_n: 3\nmemory: 1GB\nitems: items.csv\nbehaviors: {buy: paid}\n")
    given = settings("horizon=5", "top_n=4", config=config, horizon=9, behaviors=["buy=gift"])
    assert (given["purchase_horizon"], given["nextbuy_top_n"], given["nextbuy_memory"]) == (9, 4, "1GB")
    assert given["nextbuy_items"] == str(tmp_path / "items.csv")
    assert given["nextbuy_behaviors"] == {"buy": ["paid", "gift"]}


def test_a_runs_settings_file_reads_back(sample_run):
    given = settings(config=sample_run("purchase").out / "settings.yml")
    assert (given["purchase_windows"], given["purchase_cutoff"]) == ([1, 2, 3, 7], None)


@pytest.mark.parametrize("command", ["help", "sql"])
def test_help_and_sql_do_not_load_dbt(sample_run, command):
    arguments = ["--help"] if command == "help" else ["sql", sample_run("purchase").out, "from purchase_folds"]
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "nextbuy", *arguments], capture_output=True, text=True
    )
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "typer" in imported
    assert not imported & {"dbt", "lightgbm"}
