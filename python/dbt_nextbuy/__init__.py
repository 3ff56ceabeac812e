"""The dbt plugin behind `--target spark`. dbt imports every package whose name starts with `dbt_`."""

from pathlib import Path

from dbt.flags import get_flags
from dbt.plugins.manager import dbtPlugin


class SparkTarget(dbtPlugin):
    def initialize(self) -> None:
        flags = get_flags()
        if self.project_name != "nextbuy" or getattr(flags, "TARGET", None) != "spark":
            return
        from nextbuy.spark.plain_dbt import prepare

        prepare(Path(flags.PROJECT_DIR), flags.VARS, connects=flags.WHICH not in ("parse", "list", "clean", "deps"))


plugins = [SparkTarget]
