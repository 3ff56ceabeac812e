from typing import Any

from nextbuy import dag


def model(dbt: Any, session: Any) -> Any:
    recipe = dag.Recipe(
        targets=["", "if_buying"],
        rising=["pair_views_*", "pair_carts_*", "pair_interest", "pair_decayed_buys", "*_buy_rate"],
        falling=["pair_rank_*", "pair_hours_before_user_left"],
        max_rows=800_000,
        averaged_rows={"": 75_000, "if_buying": 400_000},
        quick={"max_rows": 200_000, "params": {"learning_rate": 0.2, "num_iterations": 40}},
    )
    return dag.fit_model(session, dbt.ref("nextbuy", "purchase_features"), dbt.ref("nextbuy", "int_settings"), recipe)
