from collections.abc import Iterator
from pathlib import Path

import duckdb
import pytest

from reading.bench import Bench


@pytest.fixture
def bench(tmp_path: Path) -> Iterator[Bench]:
    with duckdb.connect() as connection:
        yield Bench(tmp_path, connection)
