from typing import Any

from nextbuy import dag


def model(dbt: Any, session: Any) -> Any:
    owned, sellers = dbt.ref("nextbuy", "int_reorder__owned"), dbt.ref("nextbuy", "int_reorder__sellers")
    return dag.neighbours(session, owned, sellers, dbt.ref("nextbuy", "int_settings"))
