from typing import Any

from nextbuy.dag import Recipe, fit_model


def model(dbt: Any, session: Any) -> Any:
    recipe = Recipe(params={"extra_trees": True, "learning_rate": 0.05})
    return fit_model(
        session, dbt.ref("nextbuy", "int_reorder__none_features"), dbt.ref("nextbuy", "int_settings"), recipe
    )
