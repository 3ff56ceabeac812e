from typing import Any

from nextbuy.dag import load_files


def model(dbt: Any, session: Any) -> Any:
    return load_files(session, "reorder", dbt.ref("nextbuy", "int_settings"))
