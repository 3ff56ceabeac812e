"""dbt, called in this process on a project in a scratch folder."""

import gc
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from nextbuy.errors import Refusal, resource_advice
from nextbuy.runner.environment import without_dbt_variables
from nextbuy.runner.progress import Steps

with without_dbt_variables():
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager
    from dbt.cli.main import dbtRunner

QUIET = ("--log-level=none", "--log-level-file=none", "--no-write-json", "--partial-parse", "--no-use-colors")
# What the macro `refuse` and a Refusal in a Python model leave in dbt's error.
REFUSAL = re.compile(r"(?:nextbuy cannot go on|nextbuy\.errors\.Refusal): (.*?)(?:\n\s*\n|\n\s*>|\s*\Z)", re.DOTALL)
JAVA_FRAME = re.compile(r"\n\s+(?:at [\w.$/<>]+\(.*\).*|\.\.\. \d+ more)")


@dataclass(frozen=True)
class Dbt:
    """The warehouse is `warehouse.duckdb` in `folder`, and is closed between calls."""

    folder: Path
    variables: Mapping[str, Any]
    target: str = "duckdb"

    @cached_property
    def manifest(self) -> Any:
        with _without_garbage_collection():
            return self._invoke(["parse"])

    def build(self, names: Iterable[str], steps: Steps, with_tests: bool = True) -> None:
        """Build the named models and seeds, and run the tests whose inputs are all among them or their parents."""
        if selected := sorted(names):
            steps.expect(selected)
            tests = "buildable" if with_tests else "empty"
            command = ["build", "--fail-fast", "--no-empty", f"--indirect-selection={tests}"]
            # dbt walks the whole graph once for each name.
            everything = {node.name for node in self.manifest.nodes.values() if node.resource_type in ("model", "seed")}
            if not (with_tests and everything <= set(selected)):
                command += ["--select", *selected]
            self._invoke(command, self.manifest, [steps.on_event])

    def compile(self, names: Iterable[str]) -> dict[str, str]:
        """The SQL of each of the named models."""
        command = ["compile", "--indirect-selection=empty", "--select", *sorted(names)]
        nodes = (result.node for result in self._invoke(command, self.manifest))
        return {node.name: node.compiled_code for node in nodes if node.resource_type == "model"}

    def operation(self, macro: str, **arguments: Any) -> None:
        self._invoke(["run-operation", macro, "--args", yaml.safe_dump(arguments)], self.manifest)

    def _invoke(self, command: list[str], manifest: Any = None, callbacks: Iterable[Any] = ()) -> Any:
        # Relative paths only: dbt would run a path with braces in it as Jinja.
        places = [
            "--project-dir=.",
            "--profiles-dir=.",
            "--profile=nextbuy",
            "--target-path=target",
            "--no-send-anonymous-usage-stats",
            "--target",
            self.target,
        ]
        variables = ["--vars", yaml.safe_dump({**self.variables, "called_by_nextbuy": True}, allow_unicode=True)]
        with chdir(self.folder), without_dbt_variables():
            try:
                outcome = dbtRunner(manifest, list(callbacks)).invoke([*command, *places, *variables, *QUIET])
            finally:
                # dbt-duckdb would keep its connection, and so its lock on the file, until the process ends.
                DuckDBConnectionManager.close_all_connections()
        if not outcome.success:
            raise _failure(outcome)
        return outcome.result


def _failure(outcome: Any) -> Refusal:
    failed = [result for result in getattr(outcome.result, "results", []) if result.status in ("error", "fail")]
    text = str(failed[0].message if failed else outcome.exception)
    text = JAVA_FRAME.sub("", text)
    if refusal := REFUSAL.search(text):
        return Refusal(re.sub(r"\n  ", "\n", refusal[1]).strip())
    if "java.lang.OutOfMemoryError" in text:
        return Refusal("Spark ran out of memory. Raise spark.driver.memory or spark.executor.memory in spark_conf.")
    if advice := resource_advice(text):
        return Refusal(advice)
    if failed and failed[0].status == "fail":
        return Refusal(f"The data test {failed[0].node.name} failed: rows were lost or multiplied. {text}")
    return Refusal(f"dbt stopped. {text}")


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Parsing makes many objects that all stay, and the collector would go through them again and again."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
