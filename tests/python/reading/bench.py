"""A folder and a connection to load files with, and the small files that several tests start from."""

import io
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import duckdb
import pytest

from nextbuy.errors import Refusal
from nextbuy.reading import load

HOUR = 3_600_000
# Every column, but for the amounts and those that say whether a row counts.
CELLS = "columns(lambda name: name not in ('price', 'revenue', 'status', 'left_out'))"
TIANCHI = """user_id,item_id,behavior_type,user_geohash,item_category,time
11,501,1,,70,2014-12-06 02
11,501,1,,70,2014-12-06 02
12,502,4,96nn52n,71,2014-12-18 23
13,503,3,,71,2014-11-18 00
"""
OWN_HEADER = "user_id,item_id,event,timestamp\n"
OWN = OWN_HEADER + "ann,007,View,2024-03-01 10:00:00\nbob,7,purchase,2024-03-02 11:30:00\n"


def ms(iso: str) -> int:
    return round(datetime.fromisoformat(iso).replace(tzinfo=UTC).timestamp() * 1000)


def zipped(members: Mapping[str, str | bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@dataclass(frozen=True)
class Bench:
    root: Path
    connection: duckdb.DuckDBPyConnection

    @property
    def data(self) -> Path:
        return self.root / "data"

    @property
    def settings(self) -> dict[str, Any]:
        return {"nextbuy_load_dir": str(self.root / "loaded"), "raw_schema": "raw"}

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.data / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def parquet(self, name: str, query: str) -> Path:
        path = self.write(name, b"")
        self.connection.sql(query).write_parquet(str(path))
        return path

    def load(self, data: Path | str | bytes | None, task: str = "purchase", **settings: Any) -> list[dict[str, Any]]:
        """`data` is a path, or the content of log.csv. Settings go without their prefix."""
        path = self.write("log.csv", data) if isinstance(data, str | bytes) else data
        given = {f"nextbuy_{name}": value for name, value in settings.items()}
        return load(self.connection, task, self.settings | given | {f"{task}_data": path and str(path)}).to_pylist()

    def refusal(self, data: Path | str | bytes | None, task: str = "purchase", **settings: Any) -> str:
        with pytest.raises(Refusal) as raised:
            self.load(data, task, **settings)
        return str(raised.value)

    def rows(self, columns: str = CELLS, view: str = "purchase_events") -> list[tuple[Any, ...]]:
        return self.connection.execute(f"select {columns} from raw.{view} order by all").fetchall()

    def values(self, column: str, view: str = "purchase_events") -> list[Any]:
        return [value for (value,) in self.rows(column, view)]
