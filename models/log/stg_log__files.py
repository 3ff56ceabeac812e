from typing import Any

from nextbuy import dag


def model(dbt: Any, session: Any) -> Any:
    return dag.load_files(session, "log", dbt.ref("nextbuy", "int_settings"))
