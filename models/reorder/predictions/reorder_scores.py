from typing import Any

from nextbuy.dag import score_rows


def model(dbt: Any, session: Any) -> Any:
    carry = ["fold_id", "role", "order_id", "user_id", "product_id", "user_key", "item_key", "is_new"]
    return score_rows(
        session,
        dbt.ref("nextbuy", "reorder_features"),
        dbt.ref("nextbuy", "int_reorder__model"),
        dbt.ref("nextbuy", "int_settings"),
        carry,
    )
