"""A build on Spark. Its tables are then shown in the DuckDB warehouse, from which the results are published."""

import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar
from uuid import uuid4

from pyspark.sql import SparkSession

from nextbuy import warehouse
from nextbuy.quoting import identifier, literal
from nextbuy.runner import inventory
from nextbuy.runner.build import Build
from nextbuy.runner.graph import digest
from nextbuy.spark import session
from nextbuy.spark.exchange import table_folder, to_spark
from nextbuy.spark.requirements import storage_folder
from nextbuy.warehouse import Connection

# A table with more Parquet than this stays in Spark's storage, and the warehouse gets a view of it.
COPIED_BYTES = 16_000_000


@dataclass(frozen=True)
class SparkBuild(Build):
    spark: SparkSession
    tables: Path  # this run's own folder, beside that of the last good run

    reuses_tables: ClassVar[bool] = False

    def rebuild(self, names: Iterable[str]) -> None:
        selected, nodes = set(names), self.graph.nodes
        parents = {parent for name in selected for parent in self.graph.edges.predecessors(name)}
        with self.connect() as connection:
            present = warehouse.relations(connection)
            for name in (parents - selected) | (selected & self.graph.tagged("history")):
                if (nodes[name].schema, name) in present:
                    to_spark(connection, self.spark, nodes[name].schema, name)

        replace(self.dbt, target="spark").build(selected, self.steps)

        self.steps.show_step("Showing Spark's tables in the warehouse")
        views = {name for name in selected if nodes[name].config.materialized == "view"}
        # A view that is not rebuilt may read the last run's folder, which is about to go.
        outdated = {name for name, node in nodes.items() if present.get((node.schema, name)) == "VIEW"}
        with self.connect() as connection:
            self.limit_memory(connection, self._rows(warehouse.WORK, "int_settings"))
            inventory.clear_for(connection, self.graph, selected | outdated)
            for schema, name in self.graph.raw_views:
                self._show(connection, schema, name, "view")
            for name in selected - views:
                self._show_node(connection, nodes[name])
        # A view is only SQL, and the engines share that.
        self.dbt.build(views, self.steps, with_tests=False)

    def publish(self, checksums: Mapping[str, str], with_model: bool) -> None:
        super().publish(checksums, with_model)
        for earlier in set(self.tables.parent.iterdir()) - {self.tables}:
            shutil.rmtree(earlier, ignore_errors=True)

    def _show_node(self, connection: Connection, node: Any) -> None:
        size = sum(file.stat().st_size for file in table_folder(self.spark, node.schema, node.name).glob("*.parquet"))
        # What later runs need must outlast Spark's storage.
        kind = "table" if size <= COPIED_BYTES or {"history", "learned"} & set(node.tags) else "view"
        shown = self._show(connection, node.schema, node.name, kind, node.description)
        for column in set(connection.sql(f"from {shown}").columns) & set(node.columns):
            description = literal(node.columns[column].description)
            connection.execute(f"comment on column {shown}.{identifier(column)} is {description}")

    def _show(self, connection: Connection, schema: str, name: str, kind: str, description: str = "") -> str:
        shown = f"{identifier(schema)}.{identifier(name)}"
        connection.execute(f"create schema if not exists {identifier(schema)}")
        connection.execute(f"create or replace {kind} {shown} as from {self._rows(schema, name)}")
        comment = f"{description} {warehouse.MARK}".strip()
        connection.execute(f"comment on {kind} {shown} is {literal(comment)}")
        return shown

    def _rows(self, schema: str, name: str) -> str:
        """By name, because the older files of a history table may lack a column."""
        pattern = literal(str(table_folder(self.spark, schema, name) / "*.parquet"))
        return f"read_parquet({pattern}, hive_partitioning = false, union_by_name = true)"


@contextmanager
def on_spark(build: Build, settings: Mapping[str, Any]) -> Iterator[SparkBuild]:
    folder = build.folder
    storage = storage_folder(settings["nextbuy_spark_storage"], settings["nextbuy_spark_master"], build.spark_storage)
    # Several output folders may share one storage folder.
    tables = storage / f"{build.task}-{digest(folder.path)[:12]}" / uuid4().hex[:12]
    tables.mkdir(parents=True)
    build.steps.show_step("Starting Spark")
    try:
        with session.start(settings, tables, {"spark.sql.catalogImplementation": "in-memory"}) as spark:
            yield SparkBuild(**vars(build), spark=spark, tables=tables)
    finally:
        # Publication moves the results away.
        if folder.results.exists():
            shutil.rmtree(tables, ignore_errors=True)
