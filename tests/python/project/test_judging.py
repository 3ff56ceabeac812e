"""Resamples, the choice of method, the threshold, intervals and the grain test, against values worked out by hand.

The macros are compiled once for a task named `toy`, and each test fills the tables that they read.
"""

import duckdb
import pytest

from nextbuy.project import default_project
from nextbuy.runner.dbt_session import Dbt
from nextbuy.runner.task_copy import copy_macros

COUNTS = "hits bigint, predicted bigint, actual bigint"
TABLES = {
    "stg_toy__files": "simulated boolean",
    "toy_folds": "fold_id int, role text",
    "toy_scores": "role text, score double, label int",
    "int_toy__tallies": f"fold_id int, method text, unit_key bigint, {COUNTS}, "
    "part text, weight double, numerator double, denominator double",
    "int_toy__resamples": f"role text, method text, resample int, {COUNTS}, "
    "score double, precision double, recall double",
    "pairs": "user_key int, item_key int",
}
MODELS = {
    "int_toy__resamples": "{{ resampled_scores('toy') }}",
    "int_toy__choice": """{{ method_choice('toy', "'fallback'") }}""",
    "toy_scoreboard": "{{ scoreboard('toy', 'F1') }}",
    "toy_curve": """
        with actuals as (select role, sum(label) as actual from {{ ref('toy_scores') }} group by role)
        {{ f1_curve('toy', ref('toy_scores'), 'actuals') }}""",
    "int_toy__threshold": "{{ best_threshold('toy') }}",
    "pair_grain": "{{ test_grain(ref('pairs'), ['user_key', 'item_key'], nullable=['item_key']) }}",
    "one_row_grain": "{{ test_grain(ref('pairs')) }}",
}


def placed(name):
    return f"main_work.{name}" if name.startswith(("stg_", "int_")) else name


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    copy_macros(default_project(), folder)
    (folder / "macros/grain.sql").write_text((default_project() / "tests/generic/grain.sql").read_text())
    (folder / "models").mkdir()
    for name, sql in (dict.fromkeys(TABLES, "select 1") | MODELS).items():
        (folder / f"models/{name}.sql").write_text(sql)
    return Dbt(folder, {}).compile(MODELS)


@pytest.fixture
def db():
    with duckdb.connect() as connection:
        connection.execute("attach ':memory:' as warehouse; use warehouse; create schema main_work")
        connection.execute("set search_path = 'main,main_work'")
        for name, columns in TABLES.items():
            connection.execute(f"create table {placed(name)} ({columns})")
        connection.execute("insert into toy_folds values (1, 'test'), (2, 'validate')")
        yield connection


@pytest.fixture
def build(db, compiled):
    """Builds the named models in turn, and gives the last."""

    def run(*names):
        for name in names:
            db.execute(f"create or replace table {placed(name)} as {compiled[name]}")
        return db.table(name).df()

    return run


def add_tallies(db, method, units):
    """`units` is a query of unit, hits, predicted and actual, which both folds get."""
    db.execute(
        f"""insert into int_toy__tallies
        select fold_id, '{method}', units.*, 'all', 1, 2 * hits, predicted + actual
        from toy_folds, ({units}) as units (unit, hits, predicted, actual)"""
    )


def add_resamples(db, role, actual=10, **scores):
    """Each method's scores, from resample 0 on."""
    rows = [(role, method, *score, actual) for method, values in scores.items() for score in enumerate(values)]
    db.executemany(
        "insert into int_toy__resamples (role, method, resample, score, actual) values (?, ?, ?, ?, ?)", rows
    )


def test_resample_zero_is_the_data_as_it_is(db, build):
    add_tallies(db, "model", "values (1, 1, 2, 1), (2, 0, 1, 2), (3, 2, 2, 3)")
    row = build("int_toy__resamples").query("role == 'test' and resample == 0")
    assert row[["hits", "predicted", "actual", "precision", "recall"]].to_numpy().tolist() == [[3, 5, 6, 0.6, 0.5]]
    assert row.score.item() == pytest.approx(6 / 11)


def test_the_interval_of_a_coin_is_the_textbook_one_and_gains_are_paired(db, build):
    """Half of 2,500 single guesses hit: 0.5, give or take 1.96 * 0.5 / 50. A copy gains 0 in every resample."""
    for method in ("model", "copy"):
        add_tallies(db, method, "select n, n % 2, 1, 1 from range(2500) as numbers (n)")
    board = build("int_toy__resamples", "int_toy__choice", "toy_scoreboard").set_index(["role", "method"])
    model = board.loc["test", "model"]
    assert model.score == 0.5
    assert [0.5 - model.score_low, model.score_high - 0.5] == pytest.approx([0.0196, 0.0196], rel=0.25)
    assert [model.gain_low, model.gain, model.gain_high, model.chosen, model.reliable] == [0, 0, 0, True, True]


def test_an_interval_holds_the_middle_95_percent_of_the_resamples(db, build):
    """Of 41 resamples that is the second to the fortieth. Resample 0 is the score, and is not one of them."""
    add_resamples(db, "validate", model=[0.9, *(n / 100 for n in range(1, 42))], rule=[0.1] * 42)
    model = build("int_toy__choice", "toy_scoreboard").set_index("method").loc["model"]
    assert model[["score", "score_low", "score_high"]].tolist() == pytest.approx([0.9, 0.02, 0.40])
    assert model[["gain", "gain_low", "gain_high"]].tolist() == pytest.approx([0.8, -0.08, 0.30])


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ({"model": [0.5] * 10, "rule": [0.6] * 9 + [0.4]}, ["rule", "rule"]),
        ({"model": [0.5] * 10, "rule": [0.6] * 8 + [0.4] * 2}, ["model", "rule"]),
        ({"model": [0.5] * 10, "rule": [0.5] * 10}, ["model", "rule"]),
        ({"model": [0.5] * 10, "lucky": [0.9] + [0.4] * 9, "steady": [0.6] * 10}, ["steady", "lucky"]),
        ({"model": [0.5] * 10, "model_other": [0.6] * 10, "rule": [0.1] * 10}, ["model_other", "rule"]),
        ({"worse": [0.2] * 10, "better": [0.3] * 10}, ["better", "better"]),
        ({"model": [0.0] * 10, "rule": [0.0] * 10}, ["fallback", "rule"]),
    ],
    ids=["nine in ten", "eight in ten", "tie", "luck", "a model is no rule", "no model", "no hits"],
)
def test_the_model_gives_way_to_a_method_that_wins_nine_validation_resamples_in_ten(db, build, scores, expected):
    add_resamples(db, "validate", **scores)
    add_resamples(db, "test", best_on_test=[1.0] * 10)
    assert build("int_toy__choice").to_numpy().tolist() == [expected]


def test_without_labels_the_fallback_is_chosen(db, build):
    add_resamples(db, "validate", actual=0, model=[0.5], rule=[0.6])
    assert build("int_toy__choice").method.tolist() == ["fallback"]


@pytest.mark.parametrize(("copies", "step"), [(1, 625), (5000, 125)])
def test_the_threshold_follows_the_probabilities_until_hits_are_many(db, build, copies, step):
    """Only the lowest score is a hit, so F1 is 0, 0 and 2/4. The probabilities expect 1.5/2, 2.75/3 and 3/4."""
    db.execute(
        f"""insert into toy_scores select scored.* from range({copies}), (
            values ('validate', 0.75, 0), ('validate', 0.625, 0), ('validate', 0.125, 1), ('test', 0.875, 1)
        ) as scored"""
    )
    curve = build("toy_curve").query("role == 'validate'").sort_values("threshold")
    assert curve[["threshold", "score"]].to_numpy().tolist() == [[0.125, 0.5], [0.625, 0], [0.75, 0]]
    assert build("int_toy__threshold").step.tolist() == [step]


@pytest.mark.parametrize(
    ("test", "rows", "failures"),
    [
        ("pair_grain", "(1, 1), (1, 2), (1, null)", 0),
        ("pair_grain", "(1, 1), (null, 2)", 1),
        ("pair_grain", "(1, 1), (1, 1), (2, null), (2, null)", 2),
        ("one_row_grain", "(null, null)", 0),
        ("one_row_grain", "(1, 1), (2, 2)", 1),
    ],
)
def test_the_grain_test_finds_repeated_and_null_keys(db, build, test, rows, failures):
    db.execute(f"insert into pairs values {rows}")
    assert len(build(test)) == failures
