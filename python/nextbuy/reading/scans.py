"""DuckDB's readers, told everything so that they guess nothing."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import duckdb

from nextbuy.errors import Refusal
from nextbuy.quoting import exact_path, literal, read_parquet
from nextbuy.reading import limits, nesting
from nextbuy.reading.head import Head, Keys
from nextbuy.reading.quotes import SETTLED
from nextbuy.reading.sources import GZIP, damaged
from nextbuy.reading.text import as_utf8


def scan(head: Head, places: Mapping[str, int], *, numbered: bool = False) -> str:
    """A SELECT of the columns as c0, c1..., without empty rows. The roles' `places` say which list holds the rows.

    With `numbered` it has `record`, counting from 1, which costs CSV and JSON their parallel reading.
    Rows from a list have `place`, also from 1.
    """
    sql = _own_columns(head, nesting.row_list(head, places), numbered)
    values = enumerate(head.folder_values, head.width)
    added = ", ".join(f"nullif({literal(value)}, '') as c{place}" for place, value in values)
    return f"select *, {added} from ({sql})" if added else sql


def _own_columns(head: Head, spread: Keys, numbered: bool) -> str:
    record = ", row_number() over () as record" if numbered else ""
    source = head.source
    if source is None:
        return nesting.select_columns(head, head.name, record, spread)
    if head.format == "parquet":
        record = ", file_row_number + 1 as record" if numbered else ""
        return nesting.select_columns(head, read_parquet(source.on_disk()), record, spread)
    if (settled := source.scratch_file(SETTLED)).exists():
        source = source.read_from(settled)
    elif head.has_mixed_line_ends or source.encoding != "utf-8":
        source = as_utf8(source)
    compression = "gzip" if source.starts_with(GZIP) else "uncompressed"
    file = f"{exact_path(source.on_disk())}, compression = '{compression}', hive_partitioning = false"
    if head.is_labels:
        return _labels(file, record)
    if head.format == "csv":
        return _csv(head, file, record)
    columns = ", ".join(f"{literal(key)}: {literal(nesting.sql_type(shape))}" for key, shape in head.shape.items())
    return nesting.select_columns(head, _read_json(file, columns), record, spread)


def _csv(head: Head, file: str, record: str) -> str:
    names = [f"c{place}" for place in range(head.width)]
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
    """A line that is not JSON comes through as a row of nulls, and is counted as bad with the others."""
    return f"""
        read_json(
            {file}, format = 'newline_delimited', records = true, columns = {{{columns}}},
            ignore_errors = true, maximum_object_size = {limits.JSON_LINE_BYTES}
        )
    """


@contextmanager
def refusing_unreadable(head: Head) -> Iterator[None]:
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
