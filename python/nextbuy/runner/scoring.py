"""`nextbuy score`: any submission against a truth file, by the scoreboard's own SQL."""

from pathlib import Path
from tempfile import TemporaryDirectory

from nextbuy import reading, warehouse
from nextbuy.project import default_project
from nextbuy.runner.dbt_session import Dbt
from nextbuy.runner.task_copy import copy_macros
from nextbuy.settings import task_defaults
from nextbuy.simulate import is_simulated


def score_files(task: str, submission: Path, truth: Path) -> warehouse.Row:
    """The score, its counts, and under `parts` the same for each part of the metric."""
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        copy_macros(default_project(), scratch)
        settings = task_defaults(scratch, task) | {
            "raw_schema": warehouse.RAW,
            "nextbuy_load_dir": str(scratch / "loaded"),
        }
        with warehouse.connect(scratch / warehouse.FILE, read_only=False) as connection:
            reading.load_answers(connection, task, submission.absolute(), truth.absolute(), settings)
        Dbt(scratch, {}).operation("score_files", task=task)
        with warehouse.connect(scratch / warehouse.FILE) as connection:
            scores = warehouse.rows(connection, "select * exclude (method) from score") or [{"score": None}]
            parts = warehouse.rows(connection, "select * from parts order by part")
    return scores[0] | {"parts": parts, "simulated": is_simulated(truth)}
