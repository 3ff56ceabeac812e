"""What the benchmark measures, and how it shows it."""

import sys
from pathlib import Path

from benchmarks.measure import OUT_OF_MEMORY, Measurement, measure
from benchmarks.table import Result, markdown

MB = 1_000_000
HOLD_100_MB = "import time; held = b'x' * 100_000_000; time.sleep({seconds})"


def python(code: str, folder: Path, limit: int = 100_000 * MB) -> Measurement:
    return measure([sys.executable, "-c", code], folder / "log", limit)


def with_three_children(seconds: int) -> str:
    child = [sys.executable, "-c", HOLD_100_MB.format(seconds=seconds)]
    return f"import subprocess; [child.wait() for child in [subprocess.Popen({child!r}) for _ in range(3)]]"


def test_children_count_together_towards_the_limit(tmp_path: Path) -> None:
    run = python(with_three_children(seconds=60), tmp_path, limit=250 * MB)
    assert run.failure == OUT_OF_MEMORY
    assert run.peak_bytes > 250 * MB
    assert run.seconds < 30


def test_time_and_memory_of_a_good_run(tmp_path: Path) -> None:
    run = python(HOLD_100_MB.format(seconds=0.3), tmp_path)
    assert run.failure is None
    assert run.seconds > 0.3
    assert run.peak_bytes > 100 * MB


def test_a_failed_allocation_is_told_from_a_crash(tmp_path: Path) -> None:
    assert python("raise MemoryError", tmp_path).failure == OUT_OF_MEMORY
    assert python("raise KeyError('item_id')", tmp_path).failure == "failed with exit code 1"
    assert "item_id" in (tmp_path / "log").read_text()


def test_ratios_are_against_the_peers_that_finished() -> None:
    table = markdown(
        {
            "nextbuy": Result(Measurement(4, 500 * MB), 0.08),
            "pandas": Result(Measurement(30, 9_000 * MB, OUT_OF_MEMORY), None),
            "polars": Result(Measurement(10, 2_000 * MB), 0.07),
        }
    )
    assert table.splitlines() == [
        "| contender | time | peak memory | score (simulated data) | speed vs Polars |",
        "| --- | ---: | ---: | ---: | ---: |",
        "| nextbuy | 4.0 s | 0.50 GB | 0.0800 | 2.50x |",
        "| pandas | out of memory after 30.0 s | 9.00 GB | - | - |",
        "| Polars | 10.0 s | 2.00 GB | 0.0700 | 1.00x |",
    ]
