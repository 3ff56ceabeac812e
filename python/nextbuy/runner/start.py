"""Sets a build up: the task's copy of the project, the last warehouse, dbt and the engine."""

from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from nextbuy import warehouse
from nextbuy.errors import Refusal
from nextbuy.project import default_project
from nextbuy.runner import inventory, result_files
from nextbuy.runner.build import Build
from nextbuy.runner.folder import Folder
from nextbuy.runner.graph import Graph
from nextbuy.runner.parse_cache import reusing_parse
from nextbuy.runner.progress import showing_steps
from nextbuy.runner.read_ahead import reading_ahead
from nextbuy.runner.task_copy import copy_task
from nextbuy.settings import task_defaults
from nextbuy.spark.requirements import require_spark


@contextmanager
def building(
    task: str,
    folder: Folder,
    project: Path | None,
    settings: Mapping[str, Any],
    from_files: bool = False,
    publishes: bool = True,
) -> Iterator[Build]:
    """Spark keeps no catalog between runs, so it takes only a build that starts `from_files`."""
    in_force = {**task_defaults(project or default_project(), task), **settings}
    engine = in_force.get("nextbuy_engine", "duckdb")
    if engine == "spark":
        if not from_files:
            raise Refusal("This command works on DuckDB only. On Spark, use `nextbuy run` or `nextbuy predict`.")
        require_spark()
    elif engine != "duckdb":
        raise Refusal(f"The engine must be duckdb or spark, not {engine}.")
    if publishes:
        result_files.require_replaceable(folder.ledger, task)
    where = {"nextbuy_load_dir": str(folder.private / "loaded")}
    with showing_steps() as steps, ExitStack() as held:
        reading = reading_ahead(task, in_force | where, folder.scratch, steps) if from_files else nullcontext()
        with reading, ThreadPoolExecutor(1) as pool:
            # Parsing the project opens no warehouse, so the last one is copied meanwhile.
            copied = pool.submit(held.enter_context, folder.warehouse_copy())
            # The project's own tests cover its grains. An edited copy has them tested on every run.
            copy_task(project or default_project(), task, folder.scratch, with_grain_tests=project is not None)
            # Importing dbt takes seconds, so it waits until the reading has begun.
            from nextbuy.runner.dbt_session import Dbt

            dbt = Dbt(folder.scratch, {**settings, **where})
            with reusing_parse(folder, is_daily=bool(in_force.get("nextbuy_predict_only"))):
                graph = Graph.of(dbt.manifest)
            build = Build(task, folder, project, dbt, graph, steps, copied.result())
        if publishes and build.has_answers:
            folder.ledger.require_replaceable([result_files.ANSWERS], result_files.WAY_OUT)
        if build.had_warehouse:
            with build.connect() as connection:
                inventory.require_replaceable(connection, build.graph, task, folder.path / warehouse.FILE)
        if engine == "duckdb":
            yield build
            return
        from nextbuy.runner.spark_build import on_spark

        with on_spark(build, in_force) as spark_build:
            yield spark_build
