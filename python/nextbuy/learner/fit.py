"""Fit on `train` with early stopping on `validate`, then again on every labelled fold."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import lightgbm as lgb
import numpy as np
import pyarrow as pa

from nextbuy.errors import Refusal
from nextbuy.learner.encoding import Encoding, encoding_of
from nextbuy.learner.model import SCHEMA, Model, offset
from nextbuy.learner.parameters import Params, checked, is_forest
from nextbuy.learner.recipe import MIN_POSITIVES, Recipe, column_for, lightgbm_params
from nextbuy.learner.sample import Sample, common_values, draw_sample
from nextbuy.tables import Table

# How firmly the weights of a prior's terms are held at 1, the value that the SQL gave them.
PRIOR_PENALTY = 4.0
MIN_SAMPLE_ROWS = 100


def check_settings(settings: Mapping[str, Any]) -> None:
    """All that can be refused before there is a feature table."""
    checked(settings["nextbuy_lightgbm"] or {})
    _sample_rows(settings)


def _sample_rows(settings: Mapping[str, Any]) -> int | None:
    rows = settings.get("nextbuy_sample_rows")
    if rows is not None and not (str(rows).isdecimal() and int(rows) >= MIN_SAMPLE_ROWS):
        raise Refusal(f"nextbuy_sample_rows must be a whole number of at least {MIN_SAMPLE_ROWS}, not {rows}.")
    return None if rows is None else int(rows)


def fit(table: Table, recipe: Recipe, settings: Mapping[str, Any]) -> pa.Table:
    """Two rows per target, the `backtest` model and the `final` one; none where there is too little to learn."""
    recipe = recipe.for_preset(settings["nextbuy_preset"])
    encoding = encoding_of(table.schema, recipe)
    encoding = replace(encoding, categories={name: common_values(table, name) for name in encoding.categories})
    max_rows = _sample_rows(settings) or recipe.max_rows
    rows: list[dict[str, Any]] = []
    for target in recipe.targets:
        label = column_for("label", target)
        sample = draw_sample(table, encoding, label, recipe.group, max_rows, settings["memory_megabytes"])
        try:
            rows += _fit_target(target, sample, encoding, recipe, settings)
        except lgb.basic.LightGBMError as error:
            if not settings["nextbuy_lightgbm"]:
                raise
            raise Refusal(f"LightGBM refused its parameters: {error}") from error
        del sample
    return pa.Table.from_pylist(rows, SCHEMA)


def _fit_target(
    target: str, sample: Sample, encoding: Encoding, recipe: Recipe, settings: Mapping[str, Any]
) -> Iterator[dict[str, Any]]:
    train, validate = sample.of_role("train"), sample.of_role("validate")
    params = lightgbm_params(recipe, encoding.features, train.positives, settings)
    if min(train.positives, len(train.labels) - train.positives) < MIN_POSITIVES or not validate.positives:
        return
    backtest = _train(params, encoding, train, validate)
    yield backtest.row(target, "backtest", len(train.labels), train.positives)
    validated = {"num_iterations": backtest.booster.num_trees(), "early_stopping_round": 0}
    final = _train(params | validated, encoding, sample, None)
    yield final.row(target, "final", len(sample.labels), sample.positives)


def _train(params: Params, encoding: Encoding, train: Sample, validate: Sample | None) -> Model:
    is_ranker = params["objective"] in ("lambdarank", "rank_xendcg")
    prior_weights: list[float] = []
    if encoding.priors and not is_forest(params):
        prior_weights = [0.0] + [1.0] * len(encoding.priors) if is_ranker else _fit_prior(train)

    def dataset(sample: Sample, reference: lgb.Dataset | None = None) -> lgb.Dataset:
        return lgb.Dataset(
            sample.matrix,
            sample.labels,
            weight=None if is_ranker else sample.weights,
            group=sample.group_sizes if is_ranker else None,
            init_score=offset(sample.priors, prior_weights) if prior_weights else None,
            categorical_feature=[encoding.features.index(name) for name in encoding.categories],
            reference=reference,
            params=params,
        )

    rows = dataset(train)
    booster = lgb.train(params, rows, valid_sets=[dataset(validate, rows)] if validate else None)
    # The parameters at the end of the text name the thread count, which is no part of the model.
    trees = booster.model_to_string().split("\nparameters:")[0]
    return Model(trees, encoding, prior_weights, not is_ranker)


def _fit_prior(sample: Sample) -> list[float]:
    """Logistic regression on the prior's terms by Newton's method, with each weight held towards 1."""
    terms = np.column_stack([np.ones(len(sample.labels)), sample.priors])
    start = np.array([0.0] + [1.0] * sample.priors.shape[1])
    penalty = np.diag(np.array([0.01] + [PRIOR_PENALTY] * sample.priors.shape[1]))
    weights = start.copy()
    for _ in range(40):
        chance = 1 / (1 + np.exp(-np.clip(offset(sample.priors, list(weights)), -30, 30)))
        slope = np.einsum("ij,i->j", terms, sample.weights * (chance - sample.labels))
        curvature = np.einsum("ij,ik->jk", terms * (sample.weights * chance * (1 - chance))[:, None], terms)
        step = np.linalg.solve(curvature + penalty, slope + penalty @ (weights - start))
        largest = np.abs(step).max()
        weights -= step / max(1.0, 2 * largest)
        if largest < 1e-3:
            break
    return [round(float(weight), 4) for weight in weights]
