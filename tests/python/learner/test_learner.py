import os
import subprocess
import sys

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from nextbuy.batches import whole_groups
from nextbuy.errors import Refusal
from nextbuy.learner.encoding import encoding_of
from nextbuy.learner.fit import fit
from nextbuy.learner.model import Model
from nextbuy.learner.recipe import Recipe
from nextbuy.learner.sample import draw_sample
from nextbuy.learner.score import score
from nextbuy.tables import table

SETTINGS = {"nextbuy_preset": "default", "nextbuy_threads": 1, "nextbuy_lightgbm": {}, "memory_megabytes": 8000}


def rows(size=60_000):
    """The log-odds are 2x - 4, and 2 more for the colour red. The prior knows half of the first."""
    rng = np.random.default_rng(0)
    x, colour = rng.normal(size=size), rng.choice(["red", "green", "blue"], size)
    chance = 1 / (1 + np.exp(4 - 2 * x - 2 * (colour == "red")))
    role = np.array(["train", "train", "train", "validate", "test", "predict"])[np.arange(size) % 6]
    label = np.where(role == "predict", np.nan, rng.random(size) < chance)
    columns = {"fold_id": 0, "role": role, "row_key": np.arange(size), "label": label, "draw": rng.random(size)}
    return pd.DataFrame(columns | {"x": x, "colour": colour, "prior": x - 2}), chance


def as_table(frame):
    connection = duckdb.connect()
    connection.register("frame", frame)
    connection.execute("create table stored as from frame")
    return table(connection, connection.sql("from stored"))


def test_probabilities_survive_sampling():
    frame, chance = rows()
    features = as_table(frame)
    scored = score(features, as_table(fit(features, Recipe(max_rows=12_000), SETTINGS)), SETTINGS).read_pandas()
    assert set(scored.role) == {"validate", "test", "predict"}
    assert scored.score.mean() == pytest.approx(chance.mean(), rel=0.08)
    assert np.corrcoef(scored.score, chance[scored.row_key])[0, 1] > 0.98


def test_the_sample_is_bounded_and_its_weights_give_back_the_base_rate():
    frame, _ = rows()
    features = as_table(frame)
    sample = draw_sample(features, encoding_of(features.schema, Recipe()), "label", (), max_rows=6_000)
    assert len(sample.labels) < 6_300
    assert np.average(sample.labels, weights=sample.weights) == pytest.approx(frame.label.mean(), rel=0.08)


def test_test_labels_reach_only_the_final_model():
    frame, _ = rows(12_000)
    flipped = frame.assign(label=frame.label.where(frame.role != "test", 1 - frame.label))
    first, second = (fit(as_table(one), Recipe(max_rows=6_000), SETTINGS).to_pandas() for one in (frame, flipped))
    assert (first.trees == second.trees).tolist() == [True, False]


def test_too_few_positives_give_no_model():
    assert fit(as_table(rows(100)[0]), Recipe(), SETTINGS).num_rows == 0


def test_a_misspelt_parameter_is_refused():
    with pytest.raises(Refusal, match="num_leafs"):
        fit(as_table(rows(100)[0]), Recipe(), SETTINGS | {"nextbuy_lightgbm": {"num_leafs": 3}})


@pytest.mark.parametrize(
    "given",
    [
        {"objective": "regression"},
        {"loss": "lambdarank"},
        {"num_class": 3},
        {"metric": "None"},
        {"boosting": "dart"},
        {"boosting": "goss"},
        {"is_unbalance": True},
        {"scale_pos_weight": 5},
        {"sigmoid": 2},
        {"neg_bagging_fraction": 0.5},
        {"categorical_feature": 1},
        {"machines": "none"},
        {"forcedsplits_filename": "splits.json"},
        {"deterministic": False},
        {"num_leaves": "31 sigmoid=2"},
        {"num_iterations": 0},
    ],
    ids=str,
)
def test_a_value_that_cannot_be_honoured_is_refused_by_name(given):
    with pytest.raises(Refusal, match=next(iter(given))):
        fit(as_table(rows(100)[0]), Recipe(), SETTINGS | {"nextbuy_lightgbm": given})


def test_aliases_are_heeded_and_dart_runs_without_early_stopping():
    given = {"boosting_type": "dart", "n_estimators": 7, "early_stopping_rounds": 0, "eta": "1e-1"}
    assert fit(as_table(rows(6000)[0]), Recipe(), SETTINGS | {"nextbuy_lightgbm": given})["rounds"].to_pylist() == [
        7,
        7,
    ]


def test_memory_never_changes_the_model_and_sample_rows_does():
    features = as_table(rows(12_000)[0])

    def fitted(megabytes, sample_rows=None):
        return fit(features, Recipe(), SETTINGS | {"memory_megabytes": megabytes, "nextbuy_sample_rows": sample_rows})

    assert fitted(504).equals(fitted(8000))
    assert fitted(8000)["sample_rows"][1].as_py() == 10_000
    with pytest.raises(Refusal, match=r"10,000 rows.*--memory 600MB.*sample_rows=2800"):
        fitted(501)
    assert 2600 < fitted(501, 2800)["sample_rows"][1].as_py() < 3000


@pytest.fixture(scope="module")
def plenty():
    """Over 1,000 positives to train on, and no prior."""
    return rows(18_000)[0].drop(columns="prior")


def test_three_fits_are_averaged_whatever_the_threads(plenty):
    recipe = Recipe(params={"learning_rate": 0.3, "early_stopping_round": 5, "feature_fraction": 1})
    fitted, again = (fit(as_table(plenty), recipe, SETTINGS | {"nextbuy_threads": threads}) for threads in (1, 2))
    assert fitted.equals(again)
    backtest, final = map(Model.from_row, fitted.to_pylist())
    assert len(final.boosters) == 3
    # The final fit has 5/3 of the rows.
    assert final.boosters[0].num_trees() == pytest.approx(1.29 * backtest.boosters[0].num_trees(), rel=0.06)

    live = pa.record_batch(plenty[plenty.role == "predict"])
    log_odds = sum(one.predict(final.encoding.matrix(live), raw_score=True) for one in final.boosters) / 3
    scored = score(as_table(plenty), as_table(fitted), SETTINGS).read_pandas().query("role == 'predict'")
    assert scored.sort_values("row_key").score.to_numpy() == pytest.approx(1 / (1 + np.exp(-log_odds)), rel=1e-5)


@pytest.mark.parametrize(
    ("fields", "settings", "fits"),
    [
        ({}, {}, 3),
        ({"averaged_rows": 10_000}, {}, 1),
        ({}, {"nextbuy_preset": "quick"}, 1),
        ({}, {"nextbuy_lightgbm": {"max_leaves": 5}}, 1),
        ({"params": {"num_iterations": 4, "num_leaves": 5}}, {}, 1),
        ({}, {"nextbuy_sample_rows": 3000}, 1),
    ],
    ids=["small", "large", "quick", "shaped by the user", "shaped by the task", "few positives"],
)
def test_where_fits_are_averaged_and_that_none_passes_its_rounds(plenty, fields, settings, fits):
    fitted = fit(as_table(plenty), Recipe(**{"params": {"num_iterations": 4}} | fields), SETTINGS | settings)
    assert [one.num_trees() for one in Model.from_row(fitted.to_pylist()[1]).boosters] == [4] * fits


def test_idle_threads_are_told_to_sleep_before_lightgbm_loads():
    code = """if True:
        import os, sys
        sys.addaudithook(lambda event, about: event == "import" and about[0] == "lightgbm" and print(os.environ[name]))
        name = "OMP_WAIT_POLICY"
        import nextbuy.dag"""
    unset = {name: value for name, value in os.environ.items() if name != "OMP_WAIT_POLICY"}
    unset["PYTHONPATH"] = os.pathsep.join(sys.path)
    assert subprocess.check_output([sys.executable, "-c", code], env=unset, text=True).split() == ["passive"]


def test_no_group_lies_in_two_batches():
    batches = [pa.record_batch({"key": keys}) for keys in ([1, 1, 2], [2, 2], [2, 3], [4])]
    assert [batch["key"].to_pylist() for batch in whole_groups(batches, ["key"])] == [[1, 1], [2, 2, 2, 2], [3], [4]]
