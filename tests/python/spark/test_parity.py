"""The same files give the same tables on DuckDB and on Spark."""

import json
import shutil

import duckdb
import pandas as pd
import pytest

from nextbuy.tasks import TASKS
from stored import record
from stored.record import FITTED, LATER, log
from support import nextbuy, query, table

pytestmark = pytest.mark.spark

# Features are 32-bit floats, and Spark works in doubles where DuckDB stays in floats.
TOLERANCE = {"rtol": 1e-5, "atol": 1e-6}
# A last digit can move a split and all the trees after it, so the model's score may differ by this much, or by half
# of its 95% interval where that is more.
SCORE_TOLERANCE = 0.02
OPTIONS = {"click": ("--lookahead",)}

# On a sample, Spark's time goes into planning and compiling. These save that, and change no result.
SMALL_DATA = {
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:ReservedCodeCacheSize=256m",
    "spark.buffer.pageSize": "1m",
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
    "spark.sql.constraintPropagation.enabled": "false",
    "spark.sql.maxPlanStringLength": "2000",
}
ON_SPARK = ("--engine", "spark", "--set", "spark_master=local[2]", "--set", f"spark_conf={json.dumps(SMALL_DATA)}")


@pytest.fixture(scope="module")
def both(sample_run, tmp_path_factory):
    """`both(task)` gives the DuckDB run, and the output folder of a Spark run on its files."""
    base = tmp_path_factory.mktemp("on spark")

    def get(task):
        options = OPTIONS.get(task, ())
        duck, out = sample_run(task, *options), base / task
        if not (out / "model.json").exists():
            nextbuy("run", task, duck.data, "--out", out, *options, *ON_SPARK)
        return duck, out

    return get


def in_order(rows):
    """Columns by name, as Spark moves those of a `using` to the front. Rows by their keys, then by the rest."""
    rows = rows.sort_index(axis="columns")
    order = sorted(rows.columns, key=lambda name: (not name.endswith(("_id", "_key")), rows[name].dtype.kind == "f"))
    return rows.sort_values(order, ignore_index=True)


def assert_same(expected, found):
    assert len(expected)
    pd.testing.assert_frame_equal(in_order(found), in_order(expected), check_dtype=False, **TOLERANCE)


def score_correlation(task, expected, found, where="true"):
    """The lowest over the task's targets. Both folders must have scored the same rows."""
    expected, found = (in_order(table(folder, f"{task}_scores", where)) for folder in (expected, found))
    scores = [name for name in expected.columns if name.startswith("score")]
    assert_same(expected.drop(columns=scores), found.drop(columns=scores))
    return expected[scores].corrwith(found[scores]).min()


@pytest.mark.parametrize("task", [pytest.param(task, marks=pytest.mark.xdist_group(task)) for task in TASKS])
def test_the_engines_agree(both, task):
    duck, out = both(task)
    rules = "method not like 'model%'"
    for name, where in {"folds": "true", "features": "true", "predictions": rules}.items():
        assert_same(*(table(folder, f"{task}_{name}", where) for folder in (duck.out, out)))

    scores = f"select role, method, score, score_low, score_high from {task}_scoreboard"
    assert_same(*(query(folder, f"{scores} where {rules}") for folder in (duck.out, out)))
    expected, found = (query(folder, f"{scores} where method = 'model' order by role") for folder in (duck.out, out))
    assert list(found.role) == ["test", "validate"]
    allowed = ((expected.score_high - expected.score_low) / 2).clip(lower=SCORE_TOLERANCE)
    assert ((found.score - expected.score).abs() <= allowed).all(), (expected, found)
    assert score_correlation(task, duck.out, out) > 0.95

    expected, found = (pd.read_csv(folder / "submission.csv") for folder in (duck.out, out))
    assert list(found.columns) == list(expected.columns)
    assert len(found) == len(table(out, f"{task}_submission"))
    assert (out / "report.html").read_text().count("<h2") == (duck.out / "report.html").read_text().count("<h2") > 0


@pytest.mark.parametrize("task", ["purchase", "reorder", "session"])
def test_the_engines_agree_on_an_own_log_and_its_outcomes(task, tmp_path):
    """Such a log is cut by time, in SQL that the contests' files never reach."""
    duck, out = tmp_path / "duck", tmp_path / "spark"
    (tmp_path / "items.csv").write_text("item_id,brand,size\n" + "".join(f"p{n},b{n % 3},{n % 4}\n" for n in range(30)))
    options = [*record.OPTIONS[task], "--items", tmp_path / "items.csv", "--feature", "brand", "--feature", "size"]
    nextbuy("run", task, log(task, tmp_path, FITTED), "--out", duck, *options)
    shutil.copytree(duck, out)
    later = ("run", task, log(task, tmp_path, LATER), "--set", "exclude_items=[p1, p2]", *options)
    later += ("--set", "unavailable_items=[p3]")
    nextbuy(*later, "--out", duck)
    nextbuy(*later, "--out", out, *ON_SPARK)
    for name in ("folds", "features", "outcomes", "checks"):
        assert_same(*(table(folder, f"{task}_{name}") for folder in (duck, out)))
    if task != "session":
        assert_same(*(table(folder, f"{task}_list_outcomes") for folder in (duck, out)))
        rules = (
            f"select * exclude (chosen) from {task}_list_scoreboard where method in ('own_favourites', 'best_sellers')"
        )
        assert_same(*(query(folder, rules) for folder in (duck, out)))


def test_the_engines_judge_a_past_prediction_of_customers_alike(sample_run, tmp_path):
    data, duck, out = sample_run("customer").data, tmp_path / "duck", tmp_path / "spark"
    nextbuy("run", "customer", data, "--out", duck, "--cutoff", "2025-06-01", "--preset", "quick")
    shutil.copytree(duck, out)
    nextbuy("predict", "customer", data, "--out", duck)
    nextbuy("predict", "customer", data, "--out", out, *ON_SPARK)
    for name in ("outcomes", "checks", "cohorts"):
        assert_same(*(table(folder, f"customer_{name}") for folder in (duck, out)))


def test_spark_predicts_with_a_model_from_duckdb_and_keeps_its_history(sample_run, tmp_path, monkeypatch):
    duck = sample_run("reorder")
    out = shutil.copytree(duck.out, tmp_path / "out")
    monkeypatch.setattr("nextbuy.runner.spark_build.COPIED_BYTES", 0)
    older = "select * replace ('gone' as user_id) from reorder_history order by all limit 1"
    with duckdb.connect(out / "warehouse.duckdb") as connection:
        connection.execute(f"insert into reorder_history {older}")
    history = table(out, "reorder_history")

    nextbuy("predict", "reorder", duck.data, "--out", out, *ON_SPARK)

    assert score_correlation("reorder", duck.out, out, "role = 'predict'") > 0.999
    kept = table(out, "reorder_history")
    assert set(kept.user_id) == set(history.user_id)
    assert len(kept) == pytest.approx(len(history), rel=0.05)
    kinds = query(out, "select table_name, table_type from information_schema.tables").set_index("table_name")
    assert list(kinds.table_type[["reorder_features", "reorder_history"]]) == ["VIEW", "BASE TABLE"]
    assert_same(*(table(folder, "reorder_features", "role = 'predict'") for folder in (duck.out, out)))


@pytest.mark.xdist_group("purchase")
def test_a_refused_run_leaves_the_last_one_whole(both, tmp_path):
    _, out = both("purchase")
    before = sorted((out / ".nextbuy" / "spark").rglob("*")), (out / "submission.csv").read_text()
    (tmp_path / "log.csv").write_text("user_id,item_id\n1,2\n")
    assert "time" in nextbuy("run", "purchase", tmp_path / "log.csv", "--out", out, *ON_SPARK, ok=False).stderr
    assert (sorted((out / ".nextbuy" / "spark").rglob("*")), (out / "submission.csv").read_text()) == before


@pytest.mark.xdist_group("purchase")
@pytest.mark.parametrize("command", ["train", "check"])
def test_commands_that_need_the_working_tables_refuse(both, command):
    _, out = both("purchase")
    assert "DuckDB only" in nextbuy(command, "purchase", "--out", out, ok=False).stderr
