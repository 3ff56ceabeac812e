"""The head of a Parquet file or a table."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import duckdb

from nextbuy.quoting import exact_path, read_parquet
from nextbuy.reading import nesting
from nextbuy.reading.head import SAMPLE_ROWS, Head, Shape
from nextbuy.reading.sources import Source, damaged
from nextbuy.warehouse import Connection


def parquet_head(cursor: Connection, source: Source, known_names: Collection[str]) -> Head:
    path = source.on_disk()
    try:
        head = relation_head(cursor, read_parquet(path), known_names)
        int96 = cursor.execute(f"select name from parquet_schema({exact_path(path)}) where type = 'INT96'").fetchall()
    except (duckdb.InvalidInputException, duckdb.IOException, duckdb.BinderException) as error:
        raise damaged(source.name, error) from None
    # Spark and Hive write instants in UTC as INT96, which has no way to say so.
    types = tuple(
        "TIMESTAMPTZ" if keys[-1:] in int96 and kind.startswith("TIMESTAMP") else kind
        for keys, kind in zip(head.keys, head.types, strict=True)
    )
    return replace(head, name=source.name, format="parquet", source=source, types=types)


def relation_head(cursor: Connection, relation: str, known_names: Collection[str]) -> Head:
    described = cursor.execute(f"from {relation} limit 0").description
    shape = {name: _shape(kind) for name, kind, *_ in described}
    keys, types = zip(*nesting.leaves(shape), strict=True)
    cells = ", ".join(f"coalesce({nesting.column_at(way)}::varchar, '')" for way in keys)
    rows = list(map(list, cursor.execute(f"select {cells} from {relation} limit {SAMPLE_ROWS}").fetchall()))
    return Head(relation, "table", nesting.column_names(keys, known_names), rows, types=types, shape=shape, keys=keys)


def _shape(kind: Any) -> Shape:
    if kind.id == "struct":
        return {name: _shape(inner) for name, inner in kind.children}
    return [_shape(kind.children[0][1])] if kind.id in ("list", "array") else str(kind)
