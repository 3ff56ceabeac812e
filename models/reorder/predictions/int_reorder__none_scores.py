from typing import Any

from nextbuy.dag import score_rows


def model(dbt: Any, session: Any) -> Any:
    features = dbt.ref("nextbuy", "int_reorder__none_features")
    return score_rows(
        session, features, dbt.ref("nextbuy", "int_reorder__none_model"), dbt.ref("nextbuy", "int_settings")
    )
