from typing import Any

from nextbuy import dag


def model(dbt: Any, session: Any) -> Any:
    recipe = dag.Recipe(
        rising=["user_click_rate", "item_click_rate"],
        max_rows=1_500_000,
        # The categories mostly describe a phone, and left free they learn single devices by heart.
        params={"num_iterations": 300, "cat_smooth": 200, "cat_l2": 200, "min_data_per_group": 1000},
        quick={
            "max_rows": 400_000,
            "params": {"learning_rate": 0.2, "num_iterations": 60, "num_leaves": 24, "cat_l2": 200},
        },
    )
    return dag.fit_model(session, dbt.ref("click_features"), dbt.ref("int_settings"), recipe)
