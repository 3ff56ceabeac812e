"""Does what docs/analysts.md says: its queries, edits and commands are read from the page."""

import re
import shlex
import shutil
from pathlib import Path

import duckdb
import pytest

from nextbuy.project import default_project
from nextbuy.tasks import TaskName
from support import nextbuy, query, table

GUIDE = (default_project() / "docs/analysts.md").read_text()
BLOCKS = re.findall(r"```(\w+)\n(.*?)```", GUIDE, re.DOTALL)
QUERIES = [block for kind, block in BLOCKS if kind == "sql"]


def test_the_ten_queries_have_answers(sample_run):
    assert len(QUERIES) == 10
    for text in QUERIES:
        task = re.search(r"^from ([a-z]+)_", text, re.MULTILINE)[1]
        assert len(nextbuy("sql", sample_run(task).out, text).stdout.splitlines()) > 1, text


def test_the_named_marts_and_files_exist():
    files = {path.name for path in (default_project() / "models").rglob("*.sql")}
    named = set(re.findall(r"`(\w+\.sql)`", GUIDE))
    for task in TaskName:
        marts = re.search(rf"^\| {task} \| (.*) \|$", GUIDE, re.MULTILINE)[1]
        named |= {f"{task}_{name}.sql" for name in re.findall(r"`(\w+)`", marts)}
    assert named - files == set()


def apply(diff):
    header, *lines = diff.splitlines(keepends=True)
    path = Path(header.removeprefix("--- ").strip())
    old, new = ("".join(line[1:] for line in lines if line[0] in signs) for signs in (" -", " +"))
    assert path.read_text().count(old) == 1
    path.write_text(path.read_text().replace(old, new))


def rerun(out, arguments):
    """What the run prints, and the tables that it made anew. These lose a mark that all are given beforehand."""
    with duckdb.connect(out / "warehouse.duckdb") as connection:
        for (name,) in connection.sql("select schema_name || '.' || table_name from duckdb_tables()").fetchall():
            connection.execute(f"comment on table {name} is 'kept'")
    said = nextbuy(*arguments).stdout
    return said, set(
        query(out, "select table_name from duckdb_tables() where comment is distinct from 'kept'").table_name
    )


@pytest.mark.slow
def test_a_rule_and_a_feature_take_one_edit_each(sample_run, tmp_path, monkeypatch):
    run = sample_run("purchase")
    monkeypatch.chdir(tmp_path)
    out = shutil.copytree(run.out, tmp_path / "out/purchase")
    user, item = table(out, "purchase_submission").iloc[0]
    stand_ins = {"DATA": run.data, "USER": user, "ITEM": item}
    reruns, said = [], {}
    for kind, block in BLOCKS:
        if kind == "diff":
            apply(block)
        for line in block.splitlines() if kind == "sh" else []:
            arguments = [stand_ins.get(word, word) for word in shlex.split(line)[1:]]
            if arguments[0] == "run":
                reruns.append(rerun(out, arguments))
            else:
                said[arguments[0]] = nextbuy(*arguments).stdout

    (after_rule, rebuilt_for_rule), (after_feature, rebuilt_for_feature) = reruns
    assert "viewed_thrice" in after_rule
    assert table(out, "purchase_scoreboard", "method = 'viewed_thrice' and predicted > 0").role.size == 2
    assert "purchase_scoreboard" in rebuilt_for_rule
    assert not rebuilt_for_rule & {"purchase_features", "int_purchase__model", "purchase_scores"}

    assert "pair_share_of_views_1d" in set(table(out, "purchase_importance").feature)
    assert {"purchase_features", "int_purchase__model", "purchase_submission"} <= rebuilt_for_feature
    assert not rebuilt_for_feature & {"stg_log__events", "int_purchase__pair_features", "purchase_funnel"}

    runs = query(out, "select * from purchase_runs order by started_at")
    assert runs.sql_hash.nunique() == 3
    change = runs.validate_score[2] - runs.validate_score[1]
    assert f"Change from the last run, on the validation folds: {change:+.4f} (95% interval" in after_feature

    assert "No leak found" in said["check"]
    assert f"user_id {user}, item_id {item}" in said["explain"]
    assert {"purchase_scoreboard.parquet", "purchase_funnel.csv"} <= {path.name for path in Path("tables").iterdir()}
