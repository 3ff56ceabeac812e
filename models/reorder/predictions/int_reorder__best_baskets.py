from typing import Any

from nextbuy.expected_f1 import choose_baskets


def model(dbt: Any, session: Any) -> Any:
    return choose_baskets(session, dbt.ref("nextbuy", "int_reorder__chances"))
