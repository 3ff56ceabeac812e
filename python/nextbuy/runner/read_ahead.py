"""Parse a large input on the idle cores while dbt starts. The files model then finds it in the cache."""

import re
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb

from nextbuy import id_lists, reading, warehouse
from nextbuy.errors import Refusal
from nextbuy.runner.progress import Steps

# Less than this is parsed in a second.
LEAST_BYTES = 50_000_000
# Values of nextbuy_memory that leave a gigabyte beside dbt.
AMPLE_MEMORY = re.compile(r"([2-9]|[1-9]\d+)(\.\d*)? ?GI?B?", re.IGNORECASE)


@contextmanager
def reading_ahead(task: str, settings: Mapping[str, Any], scratch: Path, steps: Steps) -> Iterator[None]:
    """Waits for the reading at the end of the block."""
    data = settings.get(f"{task}_data")
    if not data or _size(Path(data)) < LEAST_BYTES or not AMPLE_MEMORY.fullmatch(str(settings["nextbuy_memory"])):
        yield
        return
    with ThreadPoolExecutor(1) as pool:
        read = pool.submit(_read, task, settings, scratch)
        yield
        steps.show_step("Reading the files")
        read.result()
    steps.print_if_slow("reading the files and the dbt project")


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
    # The files model has the last word: it has all the memory allowed, and the settings as dbt resolves them.
    with suppress(Refusal, duckdb.Error), duckdb.connect(config=warehouse.CONFIG | config) as connection:
        reading.load(connection, task, {**id_lists.resolved(settings), "raw_schema": "raw"})
