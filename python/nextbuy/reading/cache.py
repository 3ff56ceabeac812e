"""The folder of parsed files. An entry's name is a digest of everything that decided its content."""

import hashlib
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import duckdb

from nextbuy.quoting import literal
from nextbuy.warehouse import Connection

_ENTRY = re.compile(r"[0-9a-f]{24}\.[a-z_.]+")


@dataclass(frozen=True)
class Cache:
    folder: Path
    used: set[Path] = field(default_factory=set)

    @property
    def scratch(self) -> Path:
        return self.folder / "unfinished"

    def entry(self, fingerprint: str, ending: str) -> Path:
        path = self.folder / f"{fingerprint}.{ending}"
        self.used.add(path)
        return path

    @contextmanager
    def writing(self, entry: Path) -> Iterator[Path]:
        """A path to write to. It becomes the entry only if the block succeeds."""
        aside = self.scratch / entry.name
        yield aside
        aside.replace(entry)


@contextmanager
def open_cache(folder: Path) -> Iterator[Cache]:
    """After a load that succeeds, the entries that it did not use are removed."""
    opened = Cache(folder)
    shutil.rmtree(opened.scratch, ignore_errors=True)
    opened.scratch.mkdir(parents=True)
    try:
        yield opened
    finally:
        shutil.rmtree(opened.scratch, ignore_errors=True)
    for path in folder.iterdir():
        if _ENTRY.fullmatch(path.name) and path not in opened.used:
            path.unlink()


def fingerprint(*facts: object) -> str:
    return hashlib.sha256(repr((_reader_version(), facts)).encode()).hexdigest()[:24]


def file_state(path: Path) -> tuple[object, ...]:
    """The change time is here because a copy can keep both the size and the modification time."""
    stat = path.stat()
    return str(path.resolve()), stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns


def copy_to(cursor: Connection, query: str, path: Path) -> None:
    options = "format parquet, parquet_version v2, preserve_order false, write_bloom_filter false"
    cursor.execute(f"copy ({query}) to {literal(str(path))} ({options})")


@cache
def _reader_version() -> tuple[str, str]:
    source = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    return duckdb.__version__, hashlib.sha256(source).hexdigest()
