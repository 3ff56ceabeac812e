"""The output folder: one run at a time, built aside, and published by renaming."""

import os
import shutil
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from filelock import FileLock, Timeout

from nextbuy import warehouse
from nextbuy.errors import Refusal
from nextbuy.ledger import Ledger

WAL = f"{warehouse.FILE}.wal"


@dataclass(frozen=True)
class Folder:
    path: Path

    @property
    def private(self) -> Path:
        return self.path / ".nextbuy"

    @property
    def scratch(self) -> Path:
        return self.private / "building"

    @property
    def results(self) -> Path:
        """The files to publish, while they are being written."""
        return self.scratch / "results"

    @property
    def ready(self) -> Path:
        """The files to publish, once all are whole."""
        return self.private / "ready"

    @property
    def ledger(self) -> Ledger:
        return Ledger(self.path, "results")

    def publish(self, listed: Iterable[str]) -> None:
        """`listed` names the results for the ledger, which is published with them."""
        replace(self.ledger, folder=self.results).record(listed)
        for file in self.results.iterdir():
            with file.open("rb+") as opened:
                os.fsync(opened.fileno())
        self.results.rename(self.ready)
        self.finish_publishing()

    def finish_publishing(self) -> None:
        """The rename to `ready` is the moment of publication. If a kill follows it, the next command finishes here."""
        if not self.ready.is_dir():
            return
        if coming := replace(self.ledger, folder=self.ready).digests():
            for name in self.ledger.digests().keys() - coming.keys():
                if Path(name).name == name and self.ledger.holds(name):
                    (self.path / name).unlink()
        # The warehouse goes last, because replacing a large file takes a moment.
        for file in sorted(self.ready.iterdir(), key=lambda file: file.name == warehouse.FILE):
            if file.name == warehouse.FILE:
                (self.path / WAL).unlink(missing_ok=True)
            file.replace(self.path / file.name)
        self.ready.rmdir()

    @contextmanager
    def warehouse_copy(self) -> Iterator[bool]:
        """Copy the last warehouse into the scratch folder, if there is one, with whatever analysts added to it.

        The original is held open for reading meanwhile, so that nobody can add a table that the copy would lack.
        """
        last = self.path / warehouse.FILE
        if not last.exists():
            yield False
            return
        warehouse.connect(last).close()
        for file in (last, self.path / WAL):
            if file.exists():
                shutil.copyfile(file, self.scratch / file.name)
        # Only now: closing any handle on a file, as the copy does, would drop this process's lock on it.
        with warehouse.connect(last):
            yield True


@contextmanager
def claim(path: Path) -> Iterator[Folder]:
    """Lock the folder and give it an empty scratch folder, which is removed at the end."""
    folder = Folder(path.resolve())
    folder.private.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(folder.private / "lock", timeout=0))
        except Timeout:
            raise Refusal(
                f"Another nextbuy run is using {path}. Wait for it to end, or choose another --out."
            ) from None
        folder.finish_publishing()
        if folder.scratch.exists():
            print("Clearing up after a run that was killed. If memory ran out, lower --memory.", file=sys.stderr)
            shutil.rmtree(folder.scratch)
        folder.results.mkdir(parents=True)
        stack.callback(shutil.rmtree, folder.scratch, ignore_errors=True)
        stack.enter_context(_stopping_at_once(folder))
        yield folder


def published_warehouse(path: Path) -> Path:
    """The warehouse of an output folder, for commands that only read."""
    folder = Folder(path)
    if folder.ready.is_dir():
        with FileLock(folder.private / "lock"):
            folder.finish_publishing()
    return path if path.is_file() else path / warehouse.FILE


@contextmanager
def _stopping_at_once(folder: Folder) -> Iterator[None]:
    """dbt would wait for a running LightGBM fit, which cannot be interrupted. Nothing in scratch is worth the wait."""

    def stop(number: int, _: object) -> None:
        folder.finish_publishing()
        shutil.rmtree(folder.scratch, ignore_errors=True)
        show_cursor = "\x1b[?25h" if os.isatty(2) else ""
        os.write(2, f"{show_cursor}\nStopped. The last results in {folder.path} are whole; run it again.\n".encode())
        os._exit(128 + number)

    before = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
