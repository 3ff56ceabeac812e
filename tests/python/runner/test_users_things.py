"""nextbuy replaces only what it made, and takes nothing from a user's own dbt set-up."""

import os
import shutil

import duckdb
import pytest

from nextbuy.errors import Refusal
from nextbuy.project import default_project
from nextbuy.runner import result_files
from nextbuy.runner.dbt_session import Dbt
from nextbuy.runner.folder import Folder, claim
from nextbuy.runner.task_copy import copy_macros
from support import edited_project, nextbuy, query


@pytest.fixture
def out(sample_run, tmp_path):
    return shutil.copytree(sample_run("purchase").out, tmp_path / "out")


@pytest.fixture
def data(sample_run):
    return sample_run("purchase").data


def change(out, statements):
    with duckdb.connect(out / "warehouse.duckdb") as connection:
        connection.execute(statements)


@pytest.mark.parametrize("name", result_files.ALWAYS)
@pytest.mark.parametrize("command", ["run", "predict"])
def test_a_users_file_stops_the_run(sample_run, data, tmp_path, name, command):
    shutil.copy(sample_run("purchase").out / "model.json", tmp_path)
    (tmp_path / name).write_text("top_n: 3\n")
    said = nextbuy(command, "purchase", data, "--out", tmp_path, "--config", tmp_path / name, ok=False).stderr
    assert f"{tmp_path / name}. Move" in said
    assert (tmp_path / name).read_text() == "top_n: 3\n"


@pytest.mark.parametrize("has_ledger", [True, False])
def test_a_runs_own_files_are_replaceable_until_a_user_writes_in_them(out, has_ledger):
    ledger = Folder(out).ledger
    if not has_ledger:
        ledger.path.unlink()
    settings = out / "settings.yml"
    settings.write_text(settings.read_text().replace("nextbuy_top_n: 10", "nextbuy_top_n: 3"))
    result_files.require_replaceable(ledger, "purchase")
    settings.write_text(settings.read_text() + "# Agreed with marketing.\n")
    (out / "submission.csv").write_text("mine")
    with pytest.raises(Refusal, match=r"settings\.yml, .*submission\.csv\."):
        result_files.require_replaceable(ledger, "purchase")


def test_a_users_tables_stop_a_first_run(data, tmp_path):
    change(
        tmp_path,
        """create table "Purchase_Users" as select 1 as a; create view purchase_totals as select 2 as b;
        create schema main_raw; create view main_raw.log_events as select 3 as c""",
    )
    said = nextbuy("run", "purchase", data, "--out", tmp_path, ok=False).stderr
    assert "main.Purchase_Users, main.purchase_totals, main_raw.log_events." in said
    assert query(tmp_path, "from purchase_users, purchase_totals").to_numpy().tolist() == [[1, 2]]


def test_a_table_that_a_user_replaced_or_that_a_new_model_would_replace_stops_the_run(data, out, tmp_path):
    change(out, "create or replace table purchase_users as select 1; create table purchase_extra as select 2")
    project = edited_project(tmp_path / "project")
    (project / "models/purchase/marts/purchase_extra.sql").write_text("select 3 as three")
    said = nextbuy("run", "purchase", data, "--out", out, "--project", project, ok=False).stderr
    assert ": main.purchase_extra, main.purchase_users." in said


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_result_that_a_run_no_longer_writes_goes_unless_it_was_edited(tmp_path, is_edited):
    for names in (["submission.csv", "answers.csv"], ["submission.csv"]):
        with claim(tmp_path) as folder:
            for name in names:
                (folder.results / name).write_text("ours")
            folder.publish(names)
        if is_edited and len(names) == 2:
            (tmp_path / "answers.csv").write_text("mine")
    assert (tmp_path / "answers.csv").exists() == is_edited


@pytest.mark.slow
def test_answers_are_published_with_exact_ids(data, out, tmp_path):
    project = edited_project(tmp_path / "project")
    (project / "models/purchase/marts/purchase_answers.sql").write_text("select '=a b' as item_id")
    nextbuy("predict", "purchase", data, "--out", out, "--project", project)
    nextbuy("export", out, tmp_path / "to", "--format", "csv", "--table", "purchase_answers")
    assert (out / "answers.csv").read_text() == (tmp_path / "to/purchase_answers.csv").read_text() == "item_id\n=a b\n"


@pytest.mark.parametrize("kind", ["csv", "parquet"])
def test_export_replaces_its_own_files_only(out, tmp_path, kind):
    to = tmp_path / "to"
    export = ("export", out, to, "--format", kind, "--table", "purchase_days", "--table", "purchase_submission")
    to.mkdir()
    mine = to / f"purchase_submission.{kind}"
    mine.write_text("user_id,item_id\n1,2\n")
    assert str(mine) in nextbuy(*export, ok=False).stderr
    assert list(to.iterdir()) == [mine]
    mine.unlink()
    nextbuy(*export)
    change(out, "delete from purchase_submission")
    nextbuy(*export)
    (to / ".nextbuy-export").unlink()
    nextbuy(*export)
    assert duckdb.sql(f"from '{mine}'").fetchall() == []


def test_simulate_keeps_real_data_that_took_the_place_of_its_own(tmp_path):
    simulate = ("simulate", "purchase", tmp_path, "--scale", "0.001")
    nextbuy(*simulate)
    nextbuy(*simulate, "--seed", "1")
    log = next(tmp_path.glob("data/*.csv"))
    log.write_text("real")
    assert str(log) in nextbuy(*simulate, ok=False).stderr
    assert log.read_text() == "real"


def test_sql_writes_text_that_spreadsheets_do_not_run(out):
    select = """select '=cmd()' as "=a", -1.5 as b, '-1.5' as b, '@x'::enum('@x') as c, '-' || chr(10) || 'A1' as d"""
    assert nextbuy("sql", out, select).stdout == """'=a,b,b,c,d\n'=cmd(),-1.5,-1.5,'@x,"'-\nA1"\n"""
    assert nextbuy("sql", out, select, "--raw").stdout == """=a,b,b,c,d\n=cmd(),-1.5,-1.5,@x,"-\nA1"\n"""


def test_dbt_variables_do_not_reach_dbt(tmp_path, monkeypatch):
    copy_macros(default_project(), tmp_path)
    (tmp_path / ".env").write_text("DBT_ENGINE_FULL_REFRESH=true\nFROM_FILE=1\n")
    (tmp_path / "macros/probe.sql").write_text("""{% macro probe() %}{{ refuse([
        flags.FULL_REFRESH or false, flags.WARN_ERROR or false, env_var('DBT_EMPTY', 'unset'),
        env_var('FROM_FILE', 'unset'), env_var('DBT_ENV_CUSTOM_ENV_SHOP')] | join(' ')) }}{% endmacro %}""")
    for name in ("DBT_EMPTY", "DBT_ENGINE_WARN_ERROR", "DBT_ENV_CUSTOM_ENV_SHOP"):
        monkeypatch.setenv(name, "true")
    with pytest.raises(Refusal, match="False False unset unset true"):
        Dbt(tmp_path, {}).operation("probe")
    assert os.environ["DBT_EMPTY"] == "true"
