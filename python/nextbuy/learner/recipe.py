"""What a task declares about its model, and the LightGBM parameters that follow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from typing import Any, Literal

from nextbuy.learner.parameters import Params, by_main_name, checked, is_forest, require_fit_for_amounts

# Under this many positives a model is noise, and a rule makes the submission.
MIN_POSITIVES = 20
# Under this many, the best split is mostly luck, and a random one generalises better.
FEW_POSITIVES = 1_000


@dataclass(frozen=True)
class Recipe:
    """Column patterns are shell-style, such as `pair_carts_*`."""

    targets: Sequence[str] = ("",)  # "" is the column `label`; "carts" is `label_carts`
    # The targets that are amounts of at least 0: poisson for a count, tweedie for a sum such as spend.
    objectives: Mapping[str, Literal["poisson", "tweedie"]] = field(default_factory=dict)
    group: Sequence[str] = ()  # the columns of a ranker's query; none for a classifier
    rising: Sequence[str] = ()  # features that can only raise the score
    falling: Sequence[str] = ()
    ignore: Sequence[str] = ()  # columns for analysts only
    max_rows: int = 1_500_000  # of the sample to fit on, per target, unless nextbuy_sample_rows is set
    # Up to so many train and validate rows, a model is the mean of three fits. A mapping gives each target its own.
    averaged_rows: int | Mapping[str, int] = 75_000
    params: Mapping[str, Any] = field(default_factory=dict)
    quick: Mapping[str, Any] = field(default_factory=dict)  # fields to replace under the quick preset

    def for_preset(self, preset: str) -> Recipe:
        return replace(replace(self, averaged_rows=0), **self.quick) if preset == "quick" else self


def matches(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def column_for(stem: str, target: str) -> str:
    return f"{stem}_{target}" if target else stem


def lightgbm_params(
    recipe: Recipe, target: str, features: Sequence[str], positives: int, settings: Mapping[str, Any]
) -> Params:
    """Trees sized to the number of positives, then the task's choices, then the user's."""
    small = positives < 5_000
    params: Params = {
        "objective": "lambdarank" if recipe.group else "binary",
        "metric": "ndcg" if recipe.group else "binary_logloss",
        "boosting": "gbdt",
        "num_iterations": 400,
        "early_stopping_round": 50 if small else 15,
        "learning_rate": 0.04 if small else 0.1,
        "num_leaves": min(63, max(4, int(positives**0.5 / 5))),
        "extra_trees": positives < FEW_POSITIVES,
        "min_data_in_leaf": 50,
        "lambda_l2": 20.0,
        "feature_fraction": 0.4,
        "max_bin": 63,
        "bin_construct_sample_cnt": 50_000,
        "seed": 0,
        "deterministic": True,
        # Each thread sums whole columns, so the sums do not depend on the number of threads.
        "force_col_wise": True,
        "num_threads": settings["nextbuy_threads"] or 0,
        "verbosity": -1,
    }
    if recipe.group:
        params["eval_at"] = [20]
    if target in recipe.objectives:
        params["objective"] = params["metric"] = recipe.objectives[target]
    if recipe.rising or recipe.falling:
        params["monotone_constraints"] = [matches(f, recipe.rising) - matches(f, recipe.falling) for f in features]
    given = checked(settings["nextbuy_lightgbm"] or {}, is_ranker=bool(recipe.group))
    if recipe.objectives:
        require_fit_for_amounts(given)
    params |= by_main_name(recipe.params)
    if is_forest(given):
        # A forest needs bagging, and its trees must each be deep enough to stand alone.
        params |= {"bagging_fraction": 0.6, "bagging_freq": 1, "num_iterations": 100, "early_stopping_round": 0}
        params |= {"num_leaves": 4 * params["num_leaves"]}
    return params | given


def variants(
    recipe: Recipe, target: str, params: Params, rows: int, positives: int, settings: Mapping[str, Any]
) -> list[Params]:
    """The fits to average: best splits, random splits, and random splits in larger trees.

    Which is best differs from shop to shop, and `validate` is too noisy to tell. Whoever shapes the trees gets them.
    """
    given = checked(settings["nextbuy_lightgbm"] or {})
    is_shaped = "num_leaves" in by_main_name(recipe.params) or given.keys() & {"boosting", "extra_trees", "num_leaves"}
    most_rows = recipe.averaged_rows[target] if isinstance(recipe.averaged_rows, Mapping) else recipe.averaged_rows
    if recipe.group or is_shaped or positives < FEW_POSITIVES or rows > most_rows:
        return [params]
    return [
        params | {"extra_trees": is_random, "num_leaves": size * params["num_leaves"], "seed": params["seed"] + place}
        for place, (is_random, size) in enumerate([(False, 1), (True, 1), (True, 3)])
    ]
