"""DuckDB's readers, told everything so that they guess nothing."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from nextbuy.errors import Refusal
from nextbuy.reading import limits
from nextbuy.reading.heads import Head
from nextbuy.reading.sources import GZIP, damaged
from nextbuy.reading.sql import exact_path, identifier, literal, read_parquet


def scan(head: Head, *, numbered: bool = False) -> str:
    """A SELECT of the columns as c0, c1..., without empty rows.

    With `numbered` it has `record`, counting from 1, which costs CSV and JSON their parallel reading.
    Rows from a JSON list have `place`, also from 1.
    """
    record = ", row_number() over () as record" if numbered else ""
    renamed = ", ".join(f"{identifier(name)} as c{place}" for place, name in enumerate(head.columns))
    if head.source is None:
        return f"select {renamed}{record} from {head.name}"
    path = head.source.on_disk()
    if head.format == "parquet":
        return f"select {renamed}{', file_row_number + 1 as record' if numbered else ''} from {read_parquet(path)}"
    compression = "gzip" if head.source.starts_with(GZIP) else "uncompressed"
    if head.has_mixed_line_ends:
        path, compression = head.source.with_unix_line_ends(), "uncompressed"
    file = f"{exact_path(path)}, compression = '{compression}', hive_partitioning = false"
    if head.is_labels:
        return _labels(file, record)
    return _json(head, file, record) if head.format == "json" else _csv(head, file, record)


def _csv(head: Head, file: str, record: str) -> str:
    names = [f"c{place}" for place in range(len(head.columns))]
    columns = ", ".join(f"{name}: 'varchar'" for name in names)
    return f"""
        select *{record}
        from read_csv(
            {file}, auto_detect = false, header = false, skip = {head.skip}, columns = {{{columns}}},
            delim = {literal(head.delimiter)}, quote = '"', escape = '"', max_line_size = {limits.LINE_BYTES},
            store_rejects = true, rejects_limit = {limits.MISSING_CELLS}
        )
        where case when c0 >= '!' then true else regexp_matches(concat({", ".join(names)}), '\\S') end
    """


def _json(head: Head, file: str, record: str) -> str:
    """A line that is not JSON comes through as a row of nulls, and is counted as bad with the others."""
    outer = head.columns[: head.first_nested]
    columns = [f"{literal(name)}: '{head.type_of(place)}'" for place, name in enumerate(outer)]
    selected = [f"{identifier(name)} as c{place}" for place, name in enumerate(outer)]
    inner = list(enumerate(head.columns))[head.first_nested :]
    if inner:
        members = ", ".join(f"{identifier(name)} {head.type_of(place)}" for place, name in inner)
        columns.append(f"{literal(head.nested)}: {literal(f'struct({members})[]')}")
        selected.append(f"{identifier(head.nested)} as events")
    lines = f"select {', '.join(selected)}{record} from {_read_json(file, ', '.join(columns))}"
    if not inner:
        return lines
    # The range is never empty, so a line with no events still leaves a row to count.
    return f"""
        select * exclude (event), {", ".join(f"event[{literal(name)}] as c{place}" for place, name in inner)}
        from (
            select * exclude (events), unnest(events) as event, unnest(range(1, greatest(len(events), 1) + 1)) as place
            from ({lines})
        )
    """


def _labels(file: str, record: str) -> str:
    """Under each objective a line has one id, a list of ids, or nothing."""
    lines = _read_json(file, "session: 'varchar', labels: 'json'")
    return f"""
        select *, session || '_' || objective as c0, translate(labels ->> objective, '[]",', '    ') as c1
        from (
            select *, unnest(coalesce(json_keys(labels), [null])) as objective from (select *{record} from {lines})
        )
    """


def _read_json(file: str, columns: str) -> str:
    return f"""
        read_json(
            {file}, format = 'newline_delimited', records = true, columns = {{{columns}}},
            ignore_errors = true, maximum_object_size = {limits.JSON_LINE_BYTES}
        )
    """


@contextmanager
def reading(head: Head) -> Iterator[None]:
    """Turn the errors with which DuckDB gives up on a file into refusals."""
    try:
        yield
    except (duckdb.InvalidInputException, duckdb.IOException) as error:
        text = str(error).lower()
        if "state machine" in text:
            raise Refusal(
                f"{head.name} changes between Windows and Unix line ends part of the way through, or has a stray "
                "quote. Save it again as plain CSV."
            ) from None
        if "maximum_object_size" in text or "maximum line size" in text:
            limit = limits.JSON_LINE_BYTES if head.format == "json" else limits.LINE_BYTES
            raise Refusal(f"{head.name} has a line longer than the limit of {limit // 10**6} MB.") from None
        if isinstance(error, duckdb.InvalidInputException) or "gzip" in text:
            raise damaged(head.name, error) from None
        raise
