from typing import Any

from nextbuy import dag


def model(dbt: Any, session: Any) -> Any:
    features, fitted = dbt.ref("nextbuy", "click_features"), dbt.ref("nextbuy", "int_click__model")
    carry = ["fold_id", "role", "impression_id", "label", "impression_key", "user_key", "item_key", "moment_key"]
    return dag.score_rows(session, features, fitted, dbt.ref("nextbuy", "int_settings"), carry)
