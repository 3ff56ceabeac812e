from typing import Any

from nextbuy import dag


def model(dbt: Any, session: Any) -> Any:
    recipe = dag.Recipe(
        targets=["buy", "orders", "spend"],
        objectives={"orders": "poisson", "spend": "tweedie"},
        ignore=["past_*", "rule_*"],
        max_rows=300_000,
        # Small random trees carry over to a longer history. Early stopping would mostly follow how busy the validate
        # period happened to be.
        params={"extra_trees": True, "num_leaves": 12, "learning_rate": 0.04, "num_iterations": 120}
        | {"early_stopping_round": 0},
        quick={"max_rows": 100_000},
    )
    return dag.fit_model(session, dbt.ref("nextbuy", "customer_features"), dbt.ref("nextbuy", "int_settings"), recipe)
