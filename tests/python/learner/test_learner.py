import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from nextbuy.batches import whole_groups
from nextbuy.errors import Refusal
from nextbuy.learner.encoding import encoding_of
from nextbuy.learner.fit import fit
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


def test_no_group_lies_in_two_batches():
    batches = [pa.record_batch({"key": keys}) for keys in ([1, 1, 2], [2, 2], [2, 3], [4])]
    assert [batch["key"].to_pylist() for batch in whole_groups(batches, ["key"])] == [[1, 1], [2, 2, 2, 2], [3], [4]]
