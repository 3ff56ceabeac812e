"""Parse a large input on the idle cores while dbt starts. The files model then finds it in the cache."""

from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb

from nextbuy import reading, warehouse

# Less than this is parsed in a second.
LEAST_BYTES = 50_000_000


@contextmanager
def reading_ahead(task: str, settings: Mapping[str, Any], scratch: Path) -> Iterator[None]:
    """Waits for the reading at the end of the block, and raises its refusal if it has one."""
    data = settings.get(f"{task}_data")
    if not data or _size(Path(data)) < LEAST_BYTES:
        yield
        return
    with ThreadPoolExecutor(1) as pool:
        read = pool.submit(_read, task, settings, scratch)
        yield
        read.result()


def _size(path: Path) -> int:
    return sum(file.stat().st_size for file in (path, *path.rglob("*")) if file.is_file())


def _read(task: str, settings: Mapping[str, Any], scratch: Path) -> None:
    config: dict[str, Any] = {
        "memory_limit": "1GB",
        "preserve_insertion_order": False,
        "enable_external_file_cache": False,
        "temp_directory": str(scratch / "reading"),
    }
    if str(settings["nextbuy_threads"]).isdigit():
        config["threads"] = max(1, int(settings["nextbuy_threads"]))
    # The files model tries again, with all the memory that the user allows.
    with suppress(duckdb.OutOfMemoryException), duckdb.connect(config=warehouse.CONFIG | config) as connection:
        reading.load(connection, task, {**settings, "raw_schema": "raw"})
