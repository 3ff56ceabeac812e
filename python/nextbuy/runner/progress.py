"""Progress on stderr: a bar in a terminal, and a line for each slow step."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

SLOW_SECONDS = 1.0


class Steps:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._bar = progress.add_task("Reading the dbt project", total=None)
        self._expected: set[str] = set()
        self._started = time.monotonic()

    def print_line(self, text: str) -> None:
        self._progress.console.print(text, markup=False, highlight=False, soft_wrap=True)

    def show_step(self, text: str) -> None:
        self._progress.update(self._bar, description=text)

    def expect(self, names: Sequence[str]) -> None:
        self._expected.update(names)
        self._progress.update(self._bar, total=len(self._expected))

    def on_event(self, event: Any) -> None:
        if event.info.name == "NodeStart":
            self._started = time.monotonic()
            self.show_step(event.data.node_info.node_name)
        elif event.info.name == "NodeFinished":
            name = event.data.node_info.node_name
            self._progress.advance(self._bar, name in self._expected)
            self.print_if_slow(name)
        elif event.info.name == "JinjaLogInfo":
            self.print_line(event.data.msg)

    def print_if_slow(self, name: str) -> None:
        if (seconds := time.monotonic() - self._started) >= SLOW_SECONDS:
            self.print_line(f"{seconds:7.1f} s  {name}")


class ProgressConsole(Console):
    def on_broken_pipe(self) -> None:
        """Go on unseen. Rich would exit, which in one of dbt's threads leaves dbt waiting for ever."""
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.file.fileno())


@contextmanager
def showing_steps() -> Iterator[Steps]:
    console = ProgressConsole(stderr=True)
    text = TextColumn("{task.description}", markup=False)
    columns = (SpinnerColumn(), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), text)
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        yield Steps(progress)
