"""The head of a JSON Lines file."""

import json
from collections import defaultdict
from collections.abc import Collection
from typing import Any

from nextbuy.errors import Refusal
from nextbuy.reading import limits, nesting
from nextbuy.reading.head import SAMPLE_ROWS, Head, Keys, Shape
from nextbuy.reading.sources import Source
from nextbuy.reading.text import first_lines, too_wide

# JSON has no header, and a key such as the order id may be on few lines.
SAMPLE_LINES = 10_000
# Past these an object is a look-up table or a document, and stays one cell.
_DEPTH, _FIELDS = 8, 200
_OTTO_NUMBERS = ("session", "aid", "ts")


def json_head(source: Source, known_names: Collection[str]) -> Head:
    records = []
    for line in first_lines(source, SAMPLE_LINES, limits.JSON_LINE_BYTES):
        try:
            records.append(json.loads(line))
        except ValueError, RecursionError:
            continue  # The full pass counts it as a bad row.
    records = [record for record in records if isinstance(record, dict)]
    is_otto = any(_value(record, ("events", None, "aid")) for record in records[:SAMPLE_ROWS])
    shape = _fields(records, 0, _OTTO_NUMBERS if is_otto else ())
    if not shape:
        raise Refusal(f"{source.name}, line 1: the line is not one whole JSON object.")
    if "session" in records[0] and isinstance(records[0].get("labels"), dict):
        return Head(source.name, "json", ("session_type", "labels"), [], source, is_labels=True)
    keys, types = zip(*nesting.leaves(shape), strict=True)
    if len(keys) > limits.COLUMNS:
        raise too_wide(source, len(keys))
    rows = [[_value(record, way) for way in keys] for record in records[:SAMPLE_ROWS]]
    columns = nesting.column_names(keys, known_names)
    return Head(source.name, "json", columns, rows, source, types=types, shape=shape, keys=keys)


def _fields(records: list[dict[str, Any]], depth: int, numbers: Collection[str]) -> dict[str, Shape]:
    """Only OTTO's `numbers` are read as such, which halves its time. Elsewhere text ids may follow numeric ones."""
    values = defaultdict(list)
    for record in records:
        for key, value in record.items():
            values[key].append(value)
    # DuckDB takes no empty name, and no two that differ only in case.
    firsts = {key.lower(): key for key in reversed(values)}
    return {
        key: "BIGINT" if key in numbers and set(map(type, found)) == {int} else _shape(found, depth + 1, numbers)
        for key, found in values.items()
        if key and firsts[key.lower()] == key
    }


def _shape(values: list[Any], depth: int, numbers: Collection[str]) -> Shape:
    filled = [value for value in values if value not in (None, "", [], {})]
    kinds = set(map(type, filled)) if depth < _DEPTH else set()
    if kinds == {list}:
        return [_shape([element for value in filled for element in value], depth + 1, numbers)]
    fields = _fields(filled, depth, numbers) if kinds == {dict} else {}
    return fields if 0 < len(fields) <= _FIELDS else "VARCHAR"


def _value(value: Any, keys: Keys) -> str:
    for key in keys:
        if key is None:
            value = value[0] if isinstance(value, list) and value else None
        else:
            value = value.get(key) if isinstance(value, dict) else None
    return "" if value is None else str(value)
