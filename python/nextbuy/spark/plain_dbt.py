"""What dbt needs before it runs this project on Spark."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pyspark.sql import SparkSession

from nextbuy.settings import read_yaml
from nextbuy.spark import python_models, session
from nextbuy.spark.requirements import require_spark, storage_folder


def prepare(project: Path, variables: Mapping[str, Any], connects: bool) -> None:
    """The command line has started a session by now. Plain dbt gets one whose catalog lasts from call to call."""
    python_models.register()
    if not connects or SparkSession.getActiveSession():
        return
    require_spark()
    settings = {**read_yaml(project / "dbt_project.yml")["vars"]["nextbuy"], **variables}
    storage = storage_folder(
        settings["nextbuy_spark_storage"], settings["nextbuy_spark_master"], project / "target" / "spark"
    )
    catalog = {
        "spark.sql.catalogImplementation": "hive",
        "spark.hadoop.javax.jdo.option.ConnectionURL": f"jdbc:derby:;databaseName={storage / 'metastore'};create=true",
        "spark.driver.extraJavaOptions": f"-Dderby.stream.error.file={os.devnull}",
    }
    session.start(settings, storage / "dbt", catalog)
