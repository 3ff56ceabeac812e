"""Fit on `train` with early stopping on `validate`, then again on every labelled fold."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import lightgbm as lgb
import pyarrow as pa

from nextbuy.errors import Refusal
from nextbuy.learner.encoding import Encoding, encoding_of
from nextbuy.learner.model import SCHEMA, Model, offset
from nextbuy.learner.parameters import Params, checked, is_forest, variance_power
from nextbuy.learner.prior import fit_prior, tamed
from nextbuy.learner.recipe import MIN_POSITIVES, Recipe, column_for, lightgbm_params, variants
from nextbuy.learner.sample import Sample, common_values, draw_sample
from nextbuy.tables import Table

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
    shared = encoding_of(table.schema, recipe)
    shared = replace(shared, categories={name: common_values(table, name) for name in shared.categories})
    max_rows = _sample_rows(settings) or recipe.max_rows
    rows: list[dict[str, Any]] = []
    for target in recipe.targets:
        label, encoding = column_for("label", target), shared.for_target(target, recipe.targets)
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
    params = lightgbm_params(recipe, target, encoding.features, train.positives, settings)
    lacks_negatives = target not in recipe.objectives and len(train.labels) - train.positives < MIN_POSITIVES
    if train.positives < MIN_POSITIVES or lacks_negatives or not validate.positives:
        return
    fits = variants(recipe, target, params, len(train.labels) + len(validate.labels), train.positives, settings)
    backtest = _train(fits, encoding, train, validate)
    yield backtest.row(target, "backtest", len(train.labels), train.positives)
    # More rows bear more rounds. Only the samples that are small enough to average get the time for them.
    growth = (sample.positives / train.positives) ** 0.5 if len(fits) > 1 else 1
    rounds = [min(round(growth * one.num_trees()), params["num_iterations"]) for one in backtest.boosters]
    refits = [one | {"num_iterations": n, "early_stopping_round": 0} for one, n in zip(fits, rounds, strict=True)]
    final = _train(refits, encoding, sample, None)
    yield final.row(target, "final", len(sample.labels), sample.positives)


def _train(fits: list[Params], encoding: Encoding, train: Sample, validate: Sample | None) -> Model:
    params = fits[0]
    is_ranker = params["objective"] in ("lambdarank", "rank_xendcg")
    prior_weights: list[float] = []
    if power := variance_power(params):
        train, validate = tamed(train, power), validate and tamed(validate, power)
    if power or (encoding.priors and not is_forest(params)):
        prior_weights = [0.0] + [1.0] * len(encoding.priors) if is_ranker else fit_prior(train, power)

    def dataset(sample: Sample, params: Params, reference: lgb.Dataset | None = None) -> lgb.Dataset:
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

    def text(params: Params) -> str:
        rows = dataset(train, params)
        booster = lgb.train(params, rows, valid_sets=[dataset(validate, params, rows)] if validate else None)
        # The parameters at the end of the text name the thread count, which is no part of the model.
        return booster.model_to_string().split("\nparameters:")[0]

    trees = "\n".join(map(text, fits))
    return Model(trees, encoding, prior_weights, is_probability=not (is_ranker or power), is_amount=bool(power))
