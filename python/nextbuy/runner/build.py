"""One task's dbt project and warehouse in the scratch folder, from set-up to publication."""

from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import yaml

from nextbuy import saved_model, warehouse
from nextbuy.errors import Refusal
from nextbuy.project import default_project
from nextbuy.report import write_report
from nextbuy.runner import inventory, result_files
from nextbuy.runner.folder import Folder
from nextbuy.runner.graph import Graph
from nextbuy.runner.progress import Steps, showing_steps
from nextbuy.runner.read_ahead import reading_ahead
from nextbuy.runner.task_copy import copy_task
from nextbuy.settings import task_defaults
from nextbuy.spark.requirements import require_spark

if TYPE_CHECKING:
    from nextbuy.runner.dbt_session import Dbt


@dataclass(frozen=True)
class Build:
    task: str
    folder: Folder
    project: Path | None
    dbt: Dbt
    graph: Graph
    steps: Steps
    had_warehouse: bool

    reuses_tables: ClassVar[bool] = True

    @property
    def spark_storage(self) -> Path:
        """Where Spark keeps its tables unless it is told otherwise."""
        return self.folder.private / "spark"

    @property
    def has_answers(self) -> bool:
        return f"{self.task}_answers" in self.graph.nodes

    def connect(self) -> warehouse.Connection:
        return warehouse.connect(self.folder.scratch / warehouse.FILE, read_only=False)

    def rebuild(self, names: Iterable[str]) -> None:
        selected = set(names)
        if self.had_warehouse:
            with self.connect() as connection:
                inventory.clear_for(connection, self.graph, selected, kept=self.graph.tagged("kept_days"))
        self.dbt.build(selected, self.steps)

    def settings(self, connection: warehouse.Connection) -> dict[str, Any]:
        """The task's settings as dbt resolved them."""
        ours = task_defaults(self.folder.scratch, self.task)
        return {name: value for name, value in warehouse.settings_in(connection).items() if name in ours}

    def limit_memory(self, connection: warehouse.Connection, settings_table: str) -> None:
        (budget,) = warehouse.rows(connection, f"select derived->>'memory_megabytes' as size from {settings_table}")
        connection.execute(f"set memory_limit = '{int(budget['size']) // 3}MB'")

    def publish(self, checksums: Mapping[str, str], with_model: bool) -> None:
        self.steps.doing("Writing the results")
        results = self.folder.results
        with self.connect() as connection:
            self.limit_memory(connection, f"{warehouse.WORK}.int_settings")
            inventory.record(connection, self.graph, checksums)
            settings = self.settings(connection)
            (results / "settings.yml").write_text(yaml.safe_dump(settings, allow_unicode=True), encoding="utf-8")
            if with_model:
                project = str(self.project) if self.project else None
                saved_model.capture(connection, self.task, project, settings, self.graph.tagged("learned")).write(
                    results
                )
            tables = ["submission", "recommendations"]
            if self.has_answers and connection.table(f"{self.task}_answers").limit(1).fetchall():
                tables.append("answers")
            for name in tables:
                table = warehouse.in_order(connection, f"{self.task}_{name}")
                warehouse.write_csv(table, results / f"{name}.csv", for_spreadsheets=name == "recommendations")
            write_report(connection, self.task, results / "report.html")
            connection.execute("checkpoint")
        (self.folder.scratch / warehouse.FILE).rename(results / warehouse.FILE)
        self.folder.publish({*result_files.ALWAYS, *(f"{name}.csv" for name in tables)})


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
            build = Build(task, folder, project, dbt, Graph.of(dbt.manifest), steps, copied.result())
        if publishes and build.has_answers:
            folder.ledger.require_replaceable([result_files.ANSWERS], result_files.WAY_OUT)
        if build.had_warehouse:
            with build.connect() as connection:
                inventory.require_replaceable(connection, build.graph, task, folder.path / warehouse.FILE)
        if engine == "duckdb":
            yield build
            return
        from nextbuy.spark.build import on_spark

        with on_spark(build, in_force) as spark_build:
            yield spark_build
