"""One task's dbt project and warehouse in the scratch folder: building models there, and publishing."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import yaml

from nextbuy import saved_model, warehouse
from nextbuy.report import write_report
from nextbuy.runner import inventory, result_files
from nextbuy.runner.folder import Folder
from nextbuy.runner.graph import Graph
from nextbuy.runner.progress import Steps
from nextbuy.settings import task_defaults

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
        self.steps.show_step("Writing the results")
        results = self.folder.results
        with self.connect() as connection:
            self.limit_memory(connection, f"{warehouse.WORK}.int_settings")
            inventory.record(connection, self.graph, checksums)
            settings = self.settings(connection)
            (results / "settings.yml").write_text(yaml.safe_dump(settings, allow_unicode=True), encoding="utf-8")
            if with_model:
                project = str(self.project) if self.project else None
                saved = saved_model.capture(connection, self.task, project, settings, self.graph.tagged("learned"))
                saved.write(results)
            tables = [name for name in ("submission", "recommendations") if f"{self.task}_{name}" in self.graph.nodes]
            if self.has_answers and connection.table(f"{self.task}_answers").limit(1).fetchall():
                tables.append("answers")
            for name in tables:
                table = warehouse.in_order(connection, f"{self.task}_{name}")
                warehouse.write_csv(table, results / f"{name}.csv", for_spreadsheets=name == "recommendations")
            write_report(connection, self.task, results / "report.html")
            connection.execute("checkpoint")
        (self.folder.scratch / warehouse.FILE).rename(results / warehouse.FILE)
        written = {name for name in result_files.ALWAYS if (results / name).exists()}
        self.folder.publish({*written, *(f"{name}.csv" for name in tables)})
