"""Time nextbuy beside the same task's recipe in pandas and Polars, on one training budget, from files to submission."""

import argparse
import json
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import psutil

from benchmarks.harness import NEXTBUY, add_places, machine, nextbuy, simulated, warm
from benchmarks.measure import OUT_OF_MEMORY, measure
from benchmarks.peers.budget import BUDGETS, PRESETS
from benchmarks.table import NAMES, PEERS, Result, markdown

TASKS = ["purchase", "reorder", "session", "click"]


def parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.run", description=__doc__)
    add = parser.add_argument
    add("tasks", nargs="*", metavar="TASK", help=f"any of {', '.join(TASKS)} (default: all)")
    add("--scale", type=float, default=1.0, help="1 is the contest's size (default: 1)")
    add("--preset", choices=PRESETS, default="default", help="nextbuy's, and the peers' training budget")
    add("--contenders", nargs="+", choices=list(NAMES), default=list(NAMES), help="which to run (default: all)")
    add("--repeat", type=int, default=1, help="runs of each; the one of median time is shown (default: 1)")
    add(
        "--memory-limit",
        type=float,
        default=round(0.9 * psutil.virtual_memory().available / 1e9, 1),
        metavar="GB",
        help="a larger run is stopped and shown as out of memory (default: %(default)s, most of what is free)",
    )
    add("--memory", help="nextbuy's own --memory, such as 4GB (default: its default)")
    add_places(parser)
    options = parser.parse_args(arguments)
    if unknown := set(options.tasks) - set(TASKS):
        parser.error(f"unknown task {', '.join(sorted(unknown))}; choose from {', '.join(TASKS)}")
    if min(options.scale, options.repeat, options.memory_limit) <= 0:
        parser.error("--scale, --repeat and --memory-limit must be above zero")
    if (options.data / "truth.csv").exists():
        if len(options.tasks) != 1:
            parser.error(f"{options.data} holds one task's files, so name that task")
        if not (options.data / "data" / "SIMULATED").exists():
            parser.error(f"{options.data} was not written by `nextbuy simulate`")
    return options


def command(task: str, contender: str, data: Path, out: Path, preset: str, memory: str | None = None) -> list[str]:
    if contender in PEERS:
        budget = ["--preset", preset] if task in BUDGETS else []
        script = [sys.executable, "-m", f"benchmarks.peers.{task}_{contender}"]
        return [*script, str(data), str(out / "submission.csv"), *budget]
    limit = ["--memory", memory] if memory else []
    return [*NEXTBUY, "run", task, str(data), "--out", str(out), "--preset", preset, *limit]


def contest(task: str, contender: str, folder: Path, options: argparse.Namespace) -> Result:
    out = options.out / f"{task}-{options.preset}-{contender}"
    log = out.with_suffix(".log")
    runs = []
    for _ in range(options.repeat):
        print(f"Running {task}: {NAMES[contender]} (output in {log})", file=sys.stderr)
        # nextbuy would reuse the files that an earlier run parsed.
        shutil.rmtree(out, ignore_errors=True)
        out.mkdir(parents=True)
        warm(folder / "data")
        arguments = command(task, contender, folder / "data", out, options.preset, options.memory)
        run = measure(arguments, log, int(options.memory_limit * 1e9))
        if run.failure:
            return Result(run, score=None)
        runs.append(run)
    median = sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]
    score = json.loads(nextbuy("score", task, out / "submission.csv", folder / "truth.csv", "--json"))["score"]
    return Result(replace(median, peak_bytes=max(run.peak_bytes for run in runs)), score)


def main(arguments: list[str] | None = None) -> int:
    options = parse(arguments)
    print(f"{machine()}\nScores are from simulated data, and cannot be compared with a leaderboard's.")
    broken = False
    for task in options.tasks or TASKS:
        folder = simulated(task, options.data, options.scale, options.seed)
        results = {contender: contest(task, contender, folder, options) for contender in options.contenders}
        about = (folder / "data" / "SIMULATED").read_text()
        print(f"\n### {task}, preset {options.preset}\n\n{about}\n{markdown(results)}", flush=True)
        for contender, result in results.items():
            if result.run.failure == OUT_OF_MEMORY:
                print(f"\n{NAMES[contender]} did not fit (limit {options.memory_limit:g} GB). Try a smaller --scale.")
            # A peer that does not fit is a finding; any other failure is a fault.
            broken |= bool(result.run.failure) and not (contender in PEERS and result.run.failure == OUT_OF_MEMORY)
    return int(broken)


if __name__ == "__main__":
    sys.exit(main())
