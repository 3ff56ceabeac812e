"""A warehouse table as the Python models see it, whichever engine holds it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import pyarrow as pa

from nextbuy.batches import Transform, whole_groups
from nextbuy.quoting import identifier

BATCH_ROWS = 100_000


class Table(Protocol):
    """Queries name the table `this`, and keep to the SQL that the engines share."""

    @property
    def schema(self) -> pa.Schema: ...

    def quote(self, column: str) -> str: ...

    def read(self, query: str) -> pa.RecordBatchReader:
        """Bring a result of bounded size to this process."""

    def map(self, query: str, transform: Transform, schema: pa.Schema, groups: Sequence[str] = ()) -> Any:
        """Transform a result of any size where it lies, into what a Python model returns.

        With `groups`, each batch is sorted by those columns and holds whole groups only.
        """

    def result(self, rows: pa.Table) -> Any:
        """Rows made in this process, as what a Python model returns."""


@dataclass(frozen=True)
class DuckTable:
    session: Any
    sql: str

    @property
    def schema(self) -> pa.Schema:
        return self.read("select * from this limit 0").schema

    def quote(self, column: str) -> str:
        return identifier(column)

    def read(self, query: str) -> pa.RecordBatchReader:
        # A cursor of its own, because dbt writes the result while this one is still being read.
        cursor = self.session.cursor()
        reader = cursor.sql(f"with this as not materialized ({self.sql}) {query}").to_arrow_reader(BATCH_ROWS)

        def batches() -> Iterator[pa.RecordBatch]:
            with cursor:
                yield from reader

        return pa.RecordBatchReader.from_batches(reader.schema, batches())

    def map(self, query: str, transform: Transform, schema: pa.Schema, groups: Sequence[str] = ()) -> Any:
        if groups:
            batches = whole_groups(self.read(f"select * from ({query}) order by {', '.join(groups)}"), groups)
        else:
            batches = iter(self.read(query))
        return pa.RecordBatchReader.from_batches(schema, (transform(batch).cast(schema) for batch in batches))

    def result(self, rows: pa.Table) -> Any:
        return rows


def table(session: Any, ref: Any) -> Table:
    """Wrap what `dbt.ref` returned."""
    if not is_spark(session):
        return DuckTable(session, ref.sql_query())
    from nextbuy.tables.spark import SparkTable

    return SparkTable(ref)


def is_spark(session: Any) -> bool:
    return type(session).__module__.startswith("pyspark.")
