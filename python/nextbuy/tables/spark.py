"""`nextbuy.tables.Table` on Spark."""

from collections.abc import Iterable, Iterator, Sequence
from uuid import uuid4

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema

from nextbuy.batches import Transform, whole_groups


class SparkTable:
    def __init__(self, frame: DataFrame) -> None:
        self._frame = frame
        self._view = f"nextbuy_{uuid4().hex}"
        frame.createTempView(self._view)

    @property
    def schema(self) -> pa.Schema:
        return to_arrow_schema(self._frame.schema, timezone="UTC")

    def quote(self, column: str) -> str:
        return "`" + column.replace("`", "``") + "`"

    def read(self, query: str) -> pa.RecordBatchReader:
        return self._select(query).toArrow().to_reader()

    def map(self, query: str, transform: Transform, schema: pa.Schema, groups: Sequence[str] = ()) -> DataFrame:
        def on_executor(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
            for batch in whole_groups(batches, groups) if groups else batches:
                yield transform(batch).cast(schema)

        rows = self._select(query)
        if groups:
            rows = rows.repartition(*groups).sortWithinPartitions(*groups)
        return rows.mapInArrow(on_executor, from_arrow_schema(schema))

    def result(self, rows: pa.Table) -> DataFrame:
        return self._frame.sparkSession.createDataFrame(rows)

    def _select(self, query: str) -> DataFrame:
        return self._frame.sparkSession.sql(f"with this as (select * from {self._view}) {query}")
