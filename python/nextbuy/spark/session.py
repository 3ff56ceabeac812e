"""The Spark session. dbt-spark's `session` method uses the one that it finds running."""

import logging
import os
import sys
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.logger import PySparkLogger
from pyspark.sql import SparkSession

from nextbuy.errors import Refusal
from nextbuy.spark.requirements import is_local

PARTITIONS = "spark.sql.shuffle.partitions"
ROWS_PER_PARTITION = 1_000_000

PROPERTIES = {
    "spark.app.name": "nextbuy",
    "spark.driver.memory": "4g",
    "spark.driver.defaultJavaOptions": (
        f"-Dlog4j2.configurationFile={Path(__file__).with_name('log4j2.properties').resolve().as_uri()}"
    ),
    # The largest result is the learner's sample, which nextbuy_memory bounds.
    "spark.driver.maxResultSize": "0",
    "spark.ui.showConsoleProgress": "false",
    # Spark describes the plan anew after every stage, which for a wide feature table takes longer than small stages do.
    "spark.sql.ui.explainMode": "simple",
    # Times without a zone, as in DuckDB.
    "spark.sql.timestampType": "TIMESTAMP_NTZ",
    "spark.sql.session.timeZone": "UTC",
}
LOCAL = {"spark.driver.host": "127.0.0.1", "spark.driver.bindAddress": "127.0.0.1", "spark.ui.enabled": "false"}


def start(settings: Mapping[str, Any], tables: Path, catalog: Mapping[str, str]) -> SparkSession:
    """A session that keeps its tables in the folder `tables`. The user's properties override all others."""
    master = settings["nextbuy_spark_master"] or f"local[{settings['nextbuy_threads'] or '*'}]"
    properties = {**PROPERTIES, **(LOCAL if is_local(master) else {}), **catalog, **settings["nextbuy_spark_conf"]}
    # Executors would otherwise run whichever python3 is on their path, which may lack nextbuy.
    os.environ.setdefault("PYSPARK_PYTHON", properties.get("spark.pyspark.python", sys.executable))
    if is_local(master):
        os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
    PySparkLogger.getLogger("SQLQueryContextLogger").setLevel(logging.CRITICAL)
    # Rows go to and from Spark as Arrow, never as pandas.
    warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")
    properties |= {"spark.master": master, "spark.sql.warehouse.dir": f"file:{tables}"}
    try:
        return SparkSession.builder.config(map=properties).getOrCreate()
    except (Py4JJavaError, PySparkException) as error:
        cause = error.java_exception.getMessage() if isinstance(error, Py4JJavaError) else error
        raise Refusal(f"Spark did not start on {master}. Check spark_master and spark_conf. {cause}") from error


def fit_partitions(spark: SparkSession, rows: int) -> None:
    """Spark's 200 shuffle partitions are too many for a small log, and too few for a very large one."""
    if not spark.sparkContext.getConf().contains(PARTITIONS):
        spark.conf.set(PARTITIONS, max(spark.sparkContext.defaultParallelism, rows // ROWS_PER_PARTITION))
