"""Wall time and peak memory of a command, its child processes included."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

POLL_SECONDS = 0.1
OUT_OF_MEMORY = "out of memory"
# What Python, Rust, C++ and DuckDB print when an allocation fails.
ALLOCATION_FAILURES = ("MemoryError", "memory allocation of", "bad_alloc", "Out of Memory Error")


@dataclass(frozen=True)
class Measurement:
    seconds: float
    peak_bytes: int
    failure: str | None = None

    @property
    def time(self) -> str:
        return f"{self.seconds:.1f} s"

    @property
    def memory(self) -> str:
        return f"{self.peak_bytes / 1e9:.2f} GB"


def family(process: psutil.Process) -> list[psutil.Process]:
    with suppress(psutil.NoSuchProcess):
        return [process, *process.children(recursive=True)]
    return []


def resident_bytes(process: psutil.Process) -> int:
    with suppress(psutil.NoSuchProcess):
        return int(process.memory_info().rss)
    return 0


def kill(process: psutil.Process) -> None:
    for member in family(process):
        with suppress(psutil.NoSuchProcess):
            member.kill()


def measure(command: list[str], log: Path, memory_limit: int) -> Measurement:
    """Run the command with its output in `log`, and stop it if it outgrows the limit before the machine does."""
    done = threading.Event()
    samples = [0]

    def watch() -> None:
        while not done.wait(POLL_SECONDS):
            samples.append(sum(map(resident_bytes, family(process))))
            if samples[-1] > memory_limit:
                kill(process)

    start = time.perf_counter()
    with log.open("wb") as output:
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    process = psutil.Process(child.pid)
    threading.Thread(target=watch, daemon=True).start()
    try:
        _, status, usage = os.wait4(child.pid, 0)
    finally:
        done.set()
        kill(process)
    seconds = time.perf_counter() - start
    child.returncode = os.waitstatus_to_exitcode(status)
    # The kernel's figure catches spikes between samples, but covers only the largest single process.
    peak = max(*samples, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
    return Measurement(seconds, peak, failure(child.returncode, log))


def failure(exit_code: int, log: Path) -> str | None:
    if exit_code == 0:
        return None
    output = log.read_text(errors="replace")
    if exit_code == -signal.SIGKILL or any(sign in output for sign in ALLOCATION_FAILURES):
        return OUT_OF_MEMORY
    return f"failed with exit code {exit_code}"
