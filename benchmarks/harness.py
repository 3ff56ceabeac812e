"""What the benchmarks share: their simulated files, and the description of the machine."""

import argparse
import os
import platform
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import psutil

NEXTBUY = [sys.executable, "-m", "nextbuy"]
LIBRARIES = ["dbt-core", "duckdb", "lightgbm", "pandas", "polars"]


def add_places(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--seed", type=int, default=0, help="the simulator's seed (default: 0)")
    add(
        "--data",
        type=Path,
        default=Path("out/bench/data"),
        metavar="DIR",
        help="where simulated files are kept and reused (default: %(default)s), "
        "or one folder written by `nextbuy simulate`, which is used as it is",
    )
    add(
        "--out", type=Path, default=Path("out/bench"), metavar="DIR", help="for results and logs (default: %(default)s)"
    )


def nextbuy(*arguments: object) -> str:
    done = subprocess.run([*NEXTBUY, *map(str, arguments)], capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"nextbuy {arguments[0]} failed:\n{done.stderr}")
    return done.stdout


def simulated(task: str, root: Path, scale: float, seed: int) -> Path:
    """The folder that holds data/ and truth.csv."""
    if (root / "truth.csv").exists():
        return root
    folder = root / f"{task}-scale{scale:g}-seed{seed}"
    if not folder.exists():
        print(f"Simulating {folder}", file=sys.stderr)
        # Written aside, so that an interrupted simulation is never reused.
        partial = folder.with_name(f"{folder.name}.partial")
        nextbuy("simulate", task, partial, "--scale", scale, "--seed", seed)
        partial.rename(folder)
    return folder


def warm(data: Path) -> None:
    """Read the files once, so that no contender pays for the disk."""
    for path in filter(Path.is_file, data.rglob("*")):
        with path.open("rb") as file:
            while file.read(1 << 20):
                pass


def machine() -> str:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    libraries = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    memory = psutil.virtual_memory().total / 1e9
    return f"{cores} cores ({platform.machine()}), {memory:.0f} GB. Python {platform.python_version()}, {libraries}."
