"""Time `purchase` at several scales: a full run on all days but the last, then `predict` with it, and Polars."""

import argparse
import shutil
import sys
from pathlib import Path

import duckdb
import psutil

from benchmarks.harness import NEXTBUY, add_places, machine, simulated, warm
from benchmarks.measure import Measurement, measure
from benchmarks.peers.purchase_recipe import item_file, log_file
from benchmarks.run import command
from benchmarks.table import table
from nextbuy.quoting import exact_path, literal


def hold_back_last_day(data: Path, daily: Path, held: Path) -> None:
    """Write the log as two numbered files: the last day in `held`, and the rest in `daily`, beside the items."""
    log = log_file(data)
    rows = f"read_csv({exact_path(log)}, all_varchar = true)"
    # The simulator's rows are in no order, so the first ones hold every day.
    last_day = f"(select max(left(time, 10)) from (from {rows} limit 100000))"
    parts = f"select *, (time >= {last_day})::int as part from {rows}"
    with duckdb.connect(config={"preserve_insertion_order": False}) as connection:
        connection.execute(f"copy ({parts}) to {literal(str(held))} (format csv, partition_by part)")
    daily.mkdir()
    for part, folder in enumerate([daily, held]):
        (file,) = (held / f"part={part}").iterdir()
        file.rename(folder / f"{log.stem}_{part}.csv")
    for file in (item_file(data), data / "SIMULATED"):
        shutil.copy(file, daily)


def run_and_predict(data: Path, folder: Path) -> list[Measurement]:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    daily, held = folder / "daily", folder / "held"
    hold_back_last_day(data, daily, held)
    warm(daily)
    runs = []
    steps = {
        name: [*NEXTBUY, name, "purchase", str(daily), "--out", str(folder / "out")] for name in ("run", "predict")
    }
    for name, arguments in (steps | {"polars": command("purchase", "polars", data, folder, "default")}).items():
        log = folder.with_name(f"{folder.name}-{name}.log")
        print(f"Running {name} (output in {log})", file=sys.stderr)
        runs.append(measure(arguments, log, psutil.virtual_memory().available))
        if runs[-1].failure:
            sys.exit(f"{name}: {runs[-1].failure}. See {log}.")
        for file in held.glob("*.csv"):
            file.rename(daily / file.name)
    shutil.rmtree(folder)
    return runs


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.growth", description=__doc__)
    parser.add_argument("scales", nargs="*", type=float, default=[1, 10], metavar="SCALE", help="default: 1 10")
    add_places(parser)
    options = parser.parse_args(arguments)
    timed = {
        scale: run_and_predict(
            simulated("purchase", options.data, scale, options.seed) / "data", options.out / f"growth-{scale:g}"
        )
        for scale in options.scales
    }
    first = timed[options.scales[0]][0].seconds
    header = ["scale", "run", "times the first", "peak memory", "predict", "peak memory", "Polars", "speed of predict"]
    rows = [
        [
            *(f"{scale:g}", run.time, f"{run.seconds / first:.1f}", run.memory),
            *(predict.time, predict.memory, polars.time, f"{polars.seconds / predict.seconds:.2f}x"),
        ]
        for scale, (run, predict, polars) in timed.items()
    ]
    print(f"{machine()}\n\n{table(header, rows)}")


if __name__ == "__main__":
    main()
