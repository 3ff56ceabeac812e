"""Time what a user of `purchase` waits for on a small log, through each interface."""

import argparse
import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

import psutil

from benchmarks.harness import NEXTBUY, add_places, machine, nextbuy, simulated
from benchmarks.measure import measure
from benchmarks.table import table

FEATURES = Path("models/purchase/features/purchase_features.sql")
NEW_FEATURE = "    derived.*,\n    derived.pair_buys_28d - derived.pair_buys_7d as pair_earlier_buys,"


def timings(data: Path, flags: list[str], folder: Path) -> Iterator[tuple[str, float]]:
    def timed(name: str, *command: object) -> tuple[str, float]:
        print(f"Running {name}", file=sys.stderr)
        run = measure(list(map(str, command)), folder / "log", psutil.virtual_memory().available)
        if run.failure:
            sys.exit(f"{name}: {run.failure}. See {folder / 'log'}.")
        return name, run.seconds

    run, out, project = [*NEXTBUY, "run", "purchase", data, *flags], folder / "out", folder / "project"
    yield timed("importing dbt and LightGBM", sys.executable, "-c", "import dbt.cli.main, lightgbm")
    yield timed("a first `run`", *run, "--out", out)
    for name in ("a first `predict`", "`predict` again"):
        yield timed(name, *NEXTBUY, "predict", "purchase", data, "--out", out)
    yield timed("a query on a mart", *NEXTBUY, "sql", out, "from purchase_users")

    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as neighbour:
        try:
            yield timed("a first `run` beside a busy process", *run, "--out", folder / "busy")
        finally:
            neighbour.kill()

    nextbuy("init", project)
    edited = [*run, "--out", folder / "edited", "--project", project]
    yield timed("a first `run` with `--project`", *edited)
    (project / FEATURES).write_text((project / FEATURES).read_text().replace("    derived.*,", NEW_FEATURE, 1))
    yield timed("the same after adding a feature", *edited)
    if not flags:
        build = [Path(sys.executable).with_name("dbt"), "build", "--select", "+purchase"]
        with chdir(project):
            yield timed("`dbt build`, with its tests", *build, "--vars", json.dumps({"purchase_data": str(data)}))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.waits", description=__doc__)
    parser.add_argument("--scale", type=float, default=0.01, help="of the simulated log (default: 0.01)")
    parser.add_argument("--log", nargs=argparse.REMAINDER, help="your own DATA instead, and its flags for `run`")
    add_places(parser)
    options = parser.parse_args(arguments)
    data, *flags = options.log or [simulated("purchase", options.data, options.scale, options.seed) / "data"]
    folder = (options.out / "waits").resolve()
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    timed = list(timings(Path(data).resolve(), list(map(str, flags)), folder))
    rows = [[name, f"{seconds:.1f} s", f"{seconds / timed[0][1]:.1f}"] for name, seconds in timed]
    print(f"{machine()}\n\n{table(['work', 'time', 'times the import'], rows)}")


if __name__ == "__main__":
    main()
