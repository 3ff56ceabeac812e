from typing import Any

from nextbuy import dag


def model(dbt: Any, session: Any) -> Any:
    features, fitted = dbt.ref("nextbuy", "session_features"), dbt.ref("nextbuy", "int_session__model")
    keys = ["fold_id", "session_key", "item_key"]
    return dag.score_rows(session, features, fitted, dbt.ref("nextbuy", "int_settings"), carry=keys)
