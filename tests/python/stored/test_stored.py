"""Output folders that earlier releases wrote, as record.py keeps them, open whole."""

import json
import shutil
import tarfile
from pathlib import Path

import duckdb
import pytest

from nextbuy import saved_model
from stored.record import FITTED, LATER, OPTIONS, log
from support import nextbuy, query, table

TASKS = ["purchase", *(pytest.param(task, marks=pytest.mark.slow) for task in ("reorder", "session", "click"))]


def unpack(task, folder):
    with tarfile.open(Path(__file__).with_name("version_1.tar.xz")) as archive:
        archive.extractall(folder, [member for member in archive if member.name.startswith(task)])
    return folder / task


def lost_rows(before, out, name, keys=None):
    """How many stored rows are gone or changed, by the columns that they had."""
    columns = ", ".join(keys or table(before, name).columns)
    with duckdb.connect() as connection:
        for alias, folder in (("stored", before), ("opened", out)):
            connection.execute(f"attach '{folder / 'warehouse.duckdb'}' as {alias} (read_only)")
        rows = f"select {columns} from stored.{name} except all select {columns} from opened.{name}"
        return len(connection.sql(rows).fetchall())


@pytest.mark.parametrize("task", TASKS)
def test_sql_predict_and_run_keep_the_history_and_the_users_tables(task, tmp_path):
    out = unpack(task, tmp_path)
    before = shutil.copytree(out, tmp_path / "before")
    assert nextbuy("sql", out, "from noted").stdout == "user_id,note\nc1,ring first\n"
    data = log(task, tmp_path, LATER)
    fitted = saved_model.read(out).tables

    for command, options in (("predict", []), ("run", OPTIONS[task])):
        nextbuy(command, task, data, "--out", out, *options)
        assert len(table(out, f"{task}_submission"))
        assert len(table(out, f"{task}_history")) > len(table(before, f"{task}_history"))
        # The stored sessions had ended, and version 1 kept no user whose next visit could judge them.
        assert len(table(out, f"{task}_outcomes")) == len(table(before, f"{task}_outcomes")) + (task != "session")
        for name in ("noted", f"{task}_runs", f"{task}_history"):
            assert lost_rows(before, out, name) == 0, name
        # Where an outcome goes on as orders or events arrive, its figures may move.
        keys = {"reorder": ["predicted_at"], "session": ["cutoff_ms"]}.get(task)
        assert lost_rows(before, out, f"{task}_outcomes", keys) == 0
        saved = json.loads((out / "model.json").read_text())
        assert saved["format_version"] == saved_model.FORMAT_VERSION
        assert (saved["tables"] == fitted) == (command == "predict")
    assert len(table(out, f"{task}_runs")) == 2


@pytest.mark.parametrize(
    ("task", "name", "value"), [("purchase", "purchase_prune_above", 10**12), ("click", "click_running_counts", True)]
)
def test_a_model_from_before_a_setting_keeps_the_value_that_it_had(task, name, value, tmp_path):
    file = unpack(task, tmp_path) / "model.json"
    content = json.loads(file.read_text())
    del content["settings"][name]
    file.write_text(json.dumps(content))
    assert saved_model.read(file.parent).settings[name] == value


@pytest.mark.slow
def test_word_vectors_are_fitted_again_where_the_keys_of_ids_have_changed(tmp_path):
    data, out = log("click", tmp_path, FITTED), tmp_path / "out"
    nextbuy("run", "click", data, "--out", out, "--lookahead")
    assert "fitted again" not in nextbuy("predict", "click", data, "--out", out).stderr

    saved = json.loads((out / "model.json").read_text())
    (out / "model.json").write_text(json.dumps(saved | {"sample_key": saved["sample_key"] + 1}))
    assert "fitted again with its saved settings" in nextbuy("predict", "click", data, "--out", out).stderr
    assert json.loads((out / "model.json").read_text())["sample_key"] == saved["sample_key"]
    assert query(out, "select distinct mode from click_scoreboard")["mode"].tolist() == ["look-ahead"]
    assert len(table(out, "click_runs")) == 2


@pytest.mark.slow
def test_train_builds_older_features_again_and_check_asks_for_that(tmp_path):
    out = unpack("purchase", tmp_path)
    content = json.loads((out / "model.json").read_text())
    content["settings"]["purchase_data"] = str(log("purchase", tmp_path, LATER))
    (out / "model.json").write_text(json.dumps(content))
    with duckdb.connect(out / "warehouse.duckdb") as connection:
        fitted = """json_merge_patch(settings, '{"nextbuy_predict_only": false}')"""
        connection.execute(f"update main_work.int_settings set settings = {fitted}")

    assert "An older nextbuy" in nextbuy("check", "purchase", "--out", out, ok=False).stderr
    assert "built again from the files" in nextbuy("train", "purchase", "--out", out).stderr
    assert len(table(out, "purchase_runs")) == 2
