"""Records output folders as a released nextbuy wrote them: `python record.py NEXTBUY NAME`.

Each task gets a fit on the days before FITTED, a prediction on those before PREDICTED, and a table and a view of the
user's own. `log` invents the rows, and the tests use it for the days that follow.
"""

import random
import subprocess
import sys
import tarfile
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

FITTED, PREDICTED, LATER = 12, 13, 14
OPTIONS = {
    "purchase": ["--set", "train_folds=6", "--set", "eval_folds=1"],
    "reorder": [],
    "session": [],
    "click": [],
}
OWN_TABLES = """
    create table notes as select 'c1' as user_id, 'ring first' as note;
    create view noted as select * from notes
"""


def log(task, folder, days):
    """Forty customers with three favourites each. For `click`, the last day has no labels."""
    chance = random.Random(0).random
    rows = [f"user_id,item_id,time,{'clicked' if task == 'click' else 'behavior'}"]
    for day in range(days):
        for user in (user for user in range(40) if chance() < 0.5):
            start = datetime(2025, 3, 1 + day, 8) + timedelta(minutes=int(chance() * 780))
            for step in range(4):
                is_favourite = chance() < 0.6
                item = (user + int(chance() * (3 if is_favourite else 30))) % 30
                is_taken = chance() < (0.6 if is_favourite else 0.1)
                label = "" if day == days - 1 else int(is_taken)
                what = label if task == "click" else ("view", "buy")[is_taken]
                rows.append(f"c{user},p{item},{start + timedelta(minutes=step)},{what}")
    (folder / "log.csv").write_text("\n".join(rows) + "\n")
    return folder / "log.csv"


def record(nextbuy, name):
    with TemporaryDirectory() as temporary, tarfile.open(Path(__file__).with_name(f"{name}.tar.xz"), "w:xz") as archive:
        for task, options in OPTIONS.items():
            folder, out = Path(temporary), Path(temporary, task)
            subprocess.run([nextbuy, "run", task, log(task, folder, FITTED), "--out", out, *options], check=True)
            subprocess.run([nextbuy, "predict", task, log(task, folder, PREDICTED), "--out", out], check=True)
            with duckdb.connect(out / "warehouse.duckdb") as connection:
                connection.execute(OWN_TABLES)
            archive.add(out, task, filter=lambda member: None if ".nextbuy" in member.name else member)


if __name__ == "__main__":
    record(*sys.argv[1:])
