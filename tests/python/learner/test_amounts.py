"""Targets that are counts or sums."""

import json
import math

import duckdb
import numpy as np
import pandas as pd
import pytest

from nextbuy.errors import Refusal
from nextbuy.learner.fit import fit
from nextbuy.learner.recipe import Recipe
from nextbuy.learner.score import score
from nextbuy.reasons import explain
from nextbuy.tables import table

SETTINGS = {"nextbuy_preset": "default", "nextbuy_threads": 1, "nextbuy_lightgbm": {}, "memory_megabytes": 8000}
RECIPE = Recipe(targets=["buy", "orders", "spend"], objectives={"orders": "poisson", "spend": "tweedie"})
SPEND = Recipe(targets=["spend"], objectives={"spend": "tweedie"})


def customers(size=6000):
    """Orders come at the rate exp(x - 1), doubled for members, and are worth `worth` each. Priors miss the members."""
    rng = np.random.default_rng(0)
    x, member, worth = rng.normal(size=size) / 2, rng.random(size) < 0.5, np.exp(rng.normal(size=size) - 1)
    rate = np.exp(x - 1) * (1 + member)
    orders = rng.poisson(rate)
    role = np.array(["train", "train", "train", "validate", "test", "predict"])[np.arange(size) % 6]
    columns = {"fold_id": 0, "role": role, "row_key": np.arange(size), "draw": rng.random(size)}
    columns |= {"label_buy": np.sign(orders), "label_orders": orders, "label_spend": rng.gamma(orders * 4, worth / 4)}
    columns |= {"x": x, "member": member, "prior_x": x, "prior_spend_worth": np.log(worth)}
    return pd.DataFrame(columns), rate, rate * worth


def as_table(frame):
    connection = duckdb.connect()
    connection.register("frame", frame)
    connection.execute("create table stored as from frame")
    return table(connection, connection.sql("from stored"))


def fit_and_score(frame, recipe):
    models = fit(as_table(frame), recipe, SETTINGS)
    return models, score(as_table(frame), as_table(models), SETTINGS).read_pandas()


@pytest.fixture(scope="module")
def fitted():
    return fit_and_score(customers()[0], RECIPE)


def test_each_target_is_scored_in_its_own_unit(fitted):
    _, rate, spend = customers()
    scored = fitted[1]
    for name, truth in {"score_buy": 1 - np.exp(-rate), "score_orders": rate, "score_spend": spend}.items():
        assert np.abs(scored[name] / truth[scored.row_key] - 1).mean() < 0.12


def test_a_prior_named_after_a_target_serves_it_alone(fitted):
    priors = {row["target"]: json.loads(row["details"])["encoding"]["priors"] for row in fitted[0].to_pylist()}
    assert priors == {"buy": ["prior_x"], "orders": ["prior_x"], "spend": ["prior_x", "prior_spend_worth"]}


def test_expected_amounts_survive_sampling():
    frame, rate, _ = customers(30_000)
    _, scored = fit_and_score(frame, Recipe(targets=["orders"], objectives={"orders": "poisson"}, max_rows=5000))
    assert scored.score_orders.mean() == pytest.approx(rate.mean(), rel=0.06)


def test_neither_a_windfall_nor_the_currency_steers_the_fit():
    frame, _, _ = customers()
    usual = fit_and_score(frame, SPEND)[1].score_spend
    cents = fit_and_score(frame.assign(label_spend=frame.label_spend * 100), SPEND)[1].score_spend
    assert np.abs(cents / usual / 100 - 1).mean() < 0.01
    frame.loc[[0, 3, 4], "label_spend"] = 1e6
    assert np.abs(fit_and_score(frame, SPEND)[1].score_spend / usual - 1).mean() < 0.06


@pytest.mark.parametrize(("size", "dropped"), [(6000, []), (1200, ["prior_x", "prior_spend_worth"])])
def test_the_effects_add_up_to_the_logarithm(size, dropped):
    frame = customers(size)[0].drop(columns=dropped)
    models, scored = fit_and_score(frame, SPEND)
    connection = duckdb.connect()
    connection.execute("create schema main_work")
    connection.from_df(frame).create("shop_features")
    connection.from_arrow(models).create("main_work.int_shop__model")
    candidate = scored.to_dict("records")[2]
    (one,) = explain(connection, "shop", candidate)
    assert one.wording == ("Expected value", "its logarithm")
    total = one.baseline + sum(reason.effect for reason in one.reasons)
    assert math.exp(total) == pytest.approx(candidate["score_spend"], rel=1e-5)


@pytest.mark.parametrize("given", [{"objective": "binary"}, {"metric": "auc"}, {"boosting": "rf"}], ids=str)
def test_a_parameter_that_suits_no_amount_is_refused(given):
    with pytest.raises(Refusal, match=f"{next(iter(given))}.*predicts amounts"):
        fit(as_table(customers(60)[0]), RECIPE, SETTINGS | {"nextbuy_lightgbm": given})


@pytest.mark.parametrize("value", [-0.2, math.inf])
def test_a_label_that_is_no_amount_is_refused(value):
    frame = customers(60)[0]
    frame.loc[0, "label_spend"] = value
    with pytest.raises(Refusal, match="label_spend is negative or not finite in 1 rows"):
        fit(as_table(frame), SPEND, SETTINGS)
