"""Tables between DuckDB and Spark, as Parquet files in Spark's storage. No row passes through Python."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import SparkSession
from pyspark.sql.pandas.types import from_arrow_schema

from nextbuy import reading, warehouse
from nextbuy.quoting import identifier, literal
from nextbuy.spark.session import fit_partitions
from nextbuy.tasks import reader_of
from nextbuy.warehouse import Connection


def table_folder(spark: SparkSession, schema: str, name: str) -> Path:
    return Path(str(spark.conf.get("spark.sql.warehouse.dir")).removeprefix("file:"), f"{schema}.db", name)


def to_spark(connection: Connection, spark: SparkSession, schema: str, name: str) -> None:
    """Give Spark a copy of a DuckDB table or view, under the same name."""
    folder = table_folder(spark, schema, name)
    spark.sql(f"create schema if not exists `{schema}`")
    spark.sql(f"drop table if exists `{schema}`.`{name}`")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    file = folder / "rows.parquet"
    # One file will do, as Spark splits it at its row groups.
    options = "format parquet, compression zstd, preserve_order false, write_bloom_filter false"
    connection.execute(f"copy {identifier(schema)}.{identifier(name)} to {literal(str(file))} ({options})")
    columns = from_arrow_schema(pq.read_schema(file), prefer_timestamp_ntz=True)
    spark.catalog.createTable(f"`{schema}`.`{name}`", f"file:{folder}", "parquet", columns)


def load(spark: SparkSession, source: str, settings: Mapping[str, Any]) -> pa.Table:
    """`reading.load` for Spark: DuckDB parses the files here, and each input becomes a Spark table."""
    limits: dict[str, Any] = {
        "memory_limit": f"{settings['memory_megabytes'] // 3}MB",
        "temp_directory": str(Path(settings["nextbuy_load_dir"], "spill").absolute()),
        "preserve_insertion_order": False,
    }
    with duckdb.connect(config=warehouse.CONFIG | limits) as connection:
        files = reading.load(connection, source, settings)
        for input in reader_of(source).inputs:
            to_spark(connection, spark, settings["raw_schema"], f"{source}_{input}")
    fit_partitions(spark, sum(files["rows_loaded"].to_pylist()))
    return files
