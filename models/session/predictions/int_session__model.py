from typing import Any

from nextbuy import dag


def model(dbt: Any, session: Any) -> Any:
    settings = dbt.ref("nextbuy", "int_settings")
    recipe = dag.Recipe(
        targets=["clicks", "carts", "orders"] if dag.read_settings(session, settings)["session_rankers"] else [],
        group=["session_key"],
        rising=["*votes", "item_share_*"],
        max_rows=1_200_000,
        params={
            # Every tree is run on every candidate of every session, which is most of the cost of a large prediction.
            "num_iterations": 60,
            "learning_rate": 0.12,
            "feature_fraction": 0.6,
            # Recall@20 is decided around place 20, not at the top, so the whole list is learned from.
            "lambdarank_truncation_level": 50,
            "lambdarank_norm": False,
        },
    )
    return dag.fit_model(session, dbt.ref("nextbuy", "session_features"), settings, recipe)
