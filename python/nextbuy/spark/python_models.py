"""Runs dbt's Python models on the driver. By itself, dbt-spark can only send them to Databricks."""

from typing import Any

from dbt.adapters.base import PythonJobHelper
from dbt.adapters.spark import SparkAdapter
from dbt_common.exceptions import DbtRuntimeError
from pyspark.sql import SparkSession

from nextbuy.errors import Refusal

METHOD = "session"


class InSession(PythonJobHelper):
    def __init__(self, parsed_model: dict[str, Any], credential: Any) -> None:
        self._file = parsed_model["original_file_path"]

    def submit(self, compiled_code: str) -> None:
        try:
            exec(compile(compiled_code.lstrip(), self._file, "exec"), {"spark": SparkSession.builder.getOrCreate()})
        except Refusal as refusal:
            raise DbtRuntimeError(f"nextbuy cannot go on: {refusal}\n") from refusal


def register() -> None:
    """dbt-spark has no setting or hook for another way to submit, so its two properties are replaced."""
    adapter: Any = SparkAdapter
    adapter.default_python_submission_method = METHOD
    adapter.python_submission_helpers = {METHOD: InSession}
