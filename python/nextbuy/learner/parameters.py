"""The LightGBM parameters that a user may set.

They shape the trees. All others would go unheeded, or undo what the learner relies on: that a score is a probability
which starts from the prior, that the rows and categories are the feature table's, and that a fit can be repeated.
"""

import difflib
from collections.abc import Mapping
from typing import Any

from nextbuy.errors import Refusal

Params = dict[str, Any]

# Each line is a main name and its aliases. LightGBM would silently prefer the learner's main name to a user's alias.
NAMES = """\
objective objective_type app application loss
metric metrics metric_types
boosting boosting_type boost
num_iterations num_iteration n_iter num_tree num_trees num_round num_rounds nrounds num_boost_round \
    n_estimators max_iter
early_stopping_round early_stopping_rounds early_stopping n_iter_no_change
learning_rate shrinkage_rate eta
num_leaves num_leaf max_leaves max_leaf max_leaf_nodes
min_data_in_leaf min_data_per_leaf min_data min_child_samples min_samples_leaf
min_sum_hessian_in_leaf min_sum_hessian_per_leaf min_sum_hessian min_hessian min_child_weight
min_gain_to_split min_split_gain
bagging_fraction sub_row subsample bagging
bagging_freq subsample_freq
bagging_seed bagging_fraction_seed
feature_fraction sub_feature colsample_bytree
feature_fraction_bynode sub_feature_bynode colsample_bynode
extra_trees extra_tree
max_delta_step max_tree_output max_leaf_output
lambda_l1 reg_alpha l1_regularization
lambda_l2 reg_lambda lambda l2_regularization
drop_rate rate_drop
monotone_constraints mc monotone_constraint monotonic_cst
monotone_penalty monotone_splits_penalty ms_penalty mc_penalty
max_bin max_bins
bin_construct_sample_cnt subsample_for_bin
eval_at ndcg_eval_at ndcg_at map_eval_at map_at
seed random_seed random_state
num_threads num_thread nthread nthreads n_jobs
verbosity verbose
"""
WITHOUT_ALIASES = """
max_depth path_smooth early_stopping_min_delta first_metric_only min_data_in_bin feature_fraction_seed extra_seed
cat_l2 cat_smooth max_cat_threshold max_cat_to_onehot min_data_per_group max_drop skip_drop uniform_drop drop_seed
lambdarank_truncation_level lambdarank_norm
"""
MAIN_NAME = {
    alias: names[0] for names in map(str.split, [*NAMES.splitlines(), *WITHOUT_ALIASES.split()]) for alias in names
}

NO_METRIC = ("none", "na", "null", "custom")
CLASSIFIER = {
    "objective": ("binary", "cross_entropy"),
    "metric": ("binary_logloss", "binary_error", "auc", "average_precision", "cross_entropy", "l2", "rmse", *NO_METRIC),
}
RANKER = {"objective": ("lambdarank", "rank_xendcg"), "metric": ("ndcg", "map", *NO_METRIC)}
BOOSTING = ("gbdt", "gbrt", "rf", "random_forest", "dart")


def checked(given: Any, is_ranker: bool | None = None) -> Params:
    """A user's parameters by their main names. Before the recipe is known, either kind of model's values pass."""
    if not isinstance(given, Mapping):
        raise Refusal(f"nextbuy_lightgbm must be a mapping such as {{num_leaves: 31}}, not {given!r}.")
    kinds = {None: (CLASSIFIER, RANKER), False: (CLASSIFIER,), True: (RANKER,)}[is_ranker]
    choices = {name: tuple(dict.fromkeys(one for kind in kinds for one in kind[name])) for name in CLASSIFIER}
    choices["boosting"] = BOOSTING
    params: Params = {}
    for name, value in given.items():
        if name not in MAIN_NAME:
            close = difflib.get_close_matches(name, MAIN_NAME, n=1, cutoff=0.85)
            hint = f"Did you mean {close[0]}?" if close else f"It takes {', '.join(sorted(set(MAIN_NAME.values())))}."
            raise Refusal(f"lightgbm.{name} is no parameter that nextbuy can honour. {hint}")
        main = MAIN_NAME[name]
        params[main] = _chosen(name, value, choices[main]) if main in choices else _numeric(name, value)
    _require_a_way_to_stop(params)
    return params


def require_fit_for_amounts(given: Params) -> None:
    """A user's parameters go to all of a task's models, so they must suit a probability and an amount alike."""
    metrics = set(given.get("metric", "l2").split(","))
    for name, is_unfit, reason in (
        ("objective", "objective" in given, "Each of its targets has an objective of its own."),
        ("metric", not metrics <= {"l2", "rmse", *NO_METRIC}, "Only l2 and rmse suit all of its targets."),
        ("boosting", is_forest(given), "A forest cannot fit their logarithm."),
    ):
        if is_unfit:
            raise Refusal(f"lightgbm.{name}={given[name]} cannot be honoured: this task predicts amounts. {reason}")


def variance_power(params: Params) -> float | None:
    """An amount's variance grows with this power of its mean. None for a classifier or a ranker."""
    return {"poisson": 1.0, "tweedie": params.get("tweedie_variance_power", 1.5)}.get(params["objective"])


def by_main_name(params: Mapping[str, Any]) -> Params:
    return {MAIN_NAME.get(name, name): value for name, value in params.items()}


def is_forest(params: Mapping[str, Any]) -> bool:
    return params.get("boosting") in ("rf", "random_forest")


def _chosen(name: str, value: Any, choices: tuple[str, ...]) -> str:
    words = [str(one).lower() for one in value] if isinstance(value, list) else str(value).lower().split(",")
    if not words or not set(words) <= set(choices) or (len(words) > 1 and MAIN_NAME[name] != "metric"):
        raise Refusal(f"lightgbm.{name}={value} cannot be honoured. As the task allows, use {', '.join(choices)}.")
    return ",".join(words)


def _numeric(name: str, value: Any) -> Any:
    """Text would go into LightGBM's own list of parameters as it is, and could set others."""
    if isinstance(value, list):
        return [_numeric(name, one) for one in value]
    try:
        return value if isinstance(value, int) else int(value) if float(value).is_integer() else float(value)
    except ValueError, TypeError:
        raise Refusal(f"lightgbm.{name} must be a number, true or false, not {value!r}.") from None


def _require_a_way_to_stop(params: Params) -> None:
    rounds = params.get("num_iterations", 1)
    if not isinstance(rounds, int) or rounds < 1:
        raise Refusal(f"lightgbm.num_iterations must be a whole number of at least 1, not {rounds}.")
    if params.get("early_stopping_round", not is_forest(params)):
        for name, values in (("boosting", ("dart",)), ("metric", NO_METRIC)):
            if params.get(name) in values:
                raise Refusal(
                    f"lightgbm.{name}={params[name]} cannot stop early. Also set lightgbm.early_stopping_round=0."
                )
