"""Time the way from files to features alone: the dbt models, after dbt has started, beside the Polars recipe."""

import argparse
import multiprocessing
import shutil
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import polars as pl

from benchmarks.harness import add_places, machine, simulated, warm
from benchmarks.peers import click_polars, purchase_polars, reorder_polars, session_polars
from benchmarks.table import table
from nextbuy.runner.folder import claim
from nextbuy.runner.start import building
from nextbuy.tasks import TaskName

# Seconds, rows and columns.
Timed = tuple[float, int, int]

# The session recipe's one table is the similarity of item-CF, and the purchase recipe has eight cutoffs.
MODELS = {"session": "int_session__next_items"}
SETTINGS = {"purchase": {"purchase_train_folds": 5, "purchase_eval_folds": 1}}


def with_polars(task: str, data: Path, _: Path) -> Timed:
    start = time.perf_counter()
    if task == "session":
        events = pl.concat(session_polars.read_events(data / f"{part}.jsonl") for part in ("train", "test"))
        rows = session_polars.features(events).collect()
    elif task == "click":
        rows = click_polars.features(click_polars.read(data), data, lookahead=False).collect()
    else:
        rows = {"purchase": purchase_polars, "reorder": reorder_polars}[task].features(data)
    return time.perf_counter() - start, *rows.shape


def with_sql(task: str, data: Path, out: Path) -> Timed:
    shutil.rmtree(out, ignore_errors=True)
    model = MODELS.get(task, f"{task}_features")
    settings = {f"{task}_data": str(data.resolve()), **SETTINGS.get(task, {})}
    with claim(out) as folder, building(task, folder, None, settings) as build:
        start = time.perf_counter()
        build.rebuild(build.graph.with_ancestors(model))
        seconds = time.perf_counter() - start
        with build.connect() as connection:
            return seconds, *connection.table(f"{build.graph.nodes[model].schema}.{model}").shape


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.features", description=__doc__)
    parser.add_argument("tasks", nargs="+", choices=[task.value for task in TaskName])
    parser.add_argument("--scale", type=float, default=1.0, help="1 is the contest's size (default: 1)")
    add_places(parser)
    options = parser.parse_args(arguments)
    rows = []
    # A fresh process for each, so that none inherits another's memory.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        for task in options.tasks:
            data = simulated(task, options.data, options.scale, options.seed) / "data"
            warm(data)
            out = options.out / f"{task}-features"
            both = [pool.submit(timer, task, data, out).result() for timer in (with_sql, with_polars)]
            cells = [cell for seconds, *shape in both for cell in (f"{seconds:.1f} s", "{:,} x {}".format(*shape))]
            rows.append([task, *cells, f"{both[1][0] / both[0][0]:.2f}x"])
    print(f"{machine()}\n\n{table(['task', 'SQL', 'its table', 'Polars', 'its table', 'speed vs Polars'], rows)}")


if __name__ == "__main__":
    main()
