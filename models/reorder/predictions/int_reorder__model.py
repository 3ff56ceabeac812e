from typing import Any

from nextbuy.dag import Recipe, fit_model


def model(dbt: Any, session: Any) -> Any:
    # Random split points keep the trees from learning single users, whose rows share most of their features.
    params = {"extra_trees": True, "min_data_in_leaf": 300, "feature_fraction": 0.35}
    params |= {"cat_smooth": 100, "cat_l2": 100, "min_data_per_group": 1000, "max_cat_threshold": 8}
    quick = {"max_rows": 400_000, "params": params | {"learning_rate": 0.2, "num_iterations": 50, "num_leaves": 31}}
    # A few hundred validate orders give a loss that wanders for dozens of rounds while the model still improves.
    params |= {"learning_rate": 0.08, "num_iterations": 400, "early_stopping_round": 80}
    recipe = Recipe(max_rows=2_000_000, params=params, quick=quick)
    return fit_model(session, dbt.ref("nextbuy", "reorder_features"), dbt.ref("nextbuy", "int_settings"), recipe)
