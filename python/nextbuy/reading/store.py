"""Results that take a pass over the parsed files, kept in the cache beside them."""

from dataclasses import dataclass
from typing import Any

from nextbuy.quoting import read_parquet
from nextbuy.reading.cache import Cache, copy_to, fingerprint
from nextbuy.warehouse import Connection


@dataclass(frozen=True)
class Store:
    cursor: Connection
    cache: Cache

    def table(self, select: str) -> str:
        """The result as a relation. `select` may read only the cache, whose paths change with their content."""
        entry = self.cache.entry(fingerprint(select), "parquet")
        if not entry.exists():
            with self.cache.writing(entry) as aside:
                copy_to(self.cursor, select, aside)
        return read_parquet(entry)

    def rows(self, select: str) -> list[tuple[Any, ...]]:
        return self.cursor.execute(f"from {self.table(select)} order by all").fetchall()

    def row(self, select: str) -> tuple[Any, ...]:
        return self.rows(select)[0]


def replacing(rows: str, condition: str, replacement: str) -> str:
    """`rows`, with the relation `replacement` in place of those that meet the condition."""
    return f"(from {rows} where ({condition}) is not true union all by name from {replacement})"
