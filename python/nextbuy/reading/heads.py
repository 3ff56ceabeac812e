"""The first rows of a file: its format, its columns, and a sample to recognise it by."""

import re
from collections.abc import Collection
from dataclasses import replace

import duckdb

from nextbuy.errors import Refusal
from nextbuy.reading.csv_heads import csv_head
from nextbuy.reading.head import Head
from nextbuy.reading.json_heads import json_head
from nextbuy.reading.sources import ZIP, Source
from nextbuy.reading.typed_heads import parquet_head, relation_head
from nextbuy.tasks.layout import bare_name
from nextbuy.warehouse import Connection

NOT_DATA = {
    b"version https://git-lfs": "a Git LFS pointer, not the data. Fetch the data with `git lfs pull`",
    b"<!doctype html": "a web page, not the data. Download it again, after signing in if the site asks",
    b"<html": "a web page, not the data. Download it again, after signing in if the site asks",
    ZIP: "a damaged workbook, or a zip under another name. Save it again, or unzip it",
    b"\xd0\xcf\x11\xe0": "an old or locked Excel workbook. Save it as .xlsx with no password, or as CSV",
    **dict.fromkeys(
        (b"BZh9", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!", b"\x28\xb5\x2f\xfd"),
        "packed in a format other than zip or gzip. Unpack it first",
    ),
}


def read_head(cursor: Connection, source: Source, known_names: Collection[str]) -> Head:
    """`known_names` are the plain column names that tell a header from a title or a row of data."""
    return _with_folders(_own_head(cursor, source, known_names), source)


def table_head(cursor: Connection, relation: str, known_names: Collection[str] = ()) -> Head:
    try:
        return relation_head(cursor, relation, known_names)
    except (duckdb.CatalogException, duckdb.BinderException, duckdb.ParserException) as error:
        raise Refusal(f"The table {relation} cannot be read: {str(error).splitlines()[0]}") from None


def _own_head(cursor: Connection, source: Source, known_names: Collection[str]) -> Head:
    with source.open(unzip=True) as file:
        start = file.read(512)
    if start.startswith(b"PAR1"):
        return parquet_head(cursor, source, known_names)
    for magic, what in NOT_DATA.items():
        if start.lstrip().lower().startswith(magic.lower()):
            raise Refusal(f"{source.name} is {what}.")
    if start[257:262] == b"ustar":
        raise Refusal(f"{source.name} is a tar archive. Unpack it and give the folder.")
    text = start.decode(source.encoding, errors="replace").removeprefix("\ufeff").lstrip()
    if re.match(r"\[\s*\{|\{\s*\n", text):
        raise Refusal(f"{source.name} is one JSON document. Save it as JSON Lines, with one object on each line.")
    return json_head(source, known_names) if re.match(r'\{\s*"', text) else csv_head(source, known_names)


def _with_folders(head: Head, source: Source) -> Head:
    """Add the columns that folder names give. DuckDB's own reading of them cannot see into a zip."""
    own = set(map(bare_name, head.columns))
    added = {name: value for name, value in source.partitions(head.has_header).items() if bare_name(name) not in own}
    if not added or not head.columns or head.is_labels:
        return head
    values = tuple(added.values())
    rows = [[*(row + [""] * head.width)[: head.width], *values] for row in head.rows]
    columns = (*head.columns, *(added if head.has_header else values))
    return replace(head, columns=columns, rows=rows, folder_values=values)
