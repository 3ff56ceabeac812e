from typing import Any

from nextbuy import dag


def model(dbt: Any, session: Any) -> Any:
    features, fitted = dbt.ref("nextbuy", "customer_features"), dbt.ref("nextbuy", "int_customer__model")
    return dag.score_rows(session, features, fitted, dbt.ref("nextbuy", "int_settings"))
