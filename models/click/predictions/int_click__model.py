from typing import Any

from nextbuy import dag


def model(dbt: Any, session: Any) -> Any:
    # Most categories describe a phone, so a rare value is little more than a few devices' ids.
    smoothing = {"cat_smooth": 200, "cat_l2": 200, "min_data_per_group": 1000}
    recipe = dag.Recipe(
        rising=["user_click_rate", "item_click_rate"],
        ignore=["usual_click_rate"],  # a tree would learn the date from it
        averaged_rows=300_000,
        params=smoothing | {"num_iterations": 300},
        quick={
            "max_rows": 400_000,
            "params": smoothing | {"learning_rate": 0.2, "num_iterations": 60, "num_leaves": 24},
        },
    )
    return dag.fit_model(session, dbt.ref("nextbuy", "click_features"), dbt.ref("nextbuy", "int_settings"), recipe)
