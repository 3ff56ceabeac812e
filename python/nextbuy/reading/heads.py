"""The first rows of a file: its format, its columns, and a sample to recognise it by."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, Literal

import duckdb

from nextbuy.errors import Refusal
from nextbuy.reading import limits
from nextbuy.reading.layout import plain
from nextbuy.reading.sources import GZIP, ZIP, Source, damaged
from nextbuy.reading.sql import read_parquet

SAMPLE_ROWS = 200
# JSON has no header, and a key such as the order id may be on few lines.
JSON_SAMPLE_LINES = 10_000
SAMPLE_CHARACTERS = 2_000_000
TITLE_ROWS = 30
DELIMITERS = ",\t;|"
NOT_DATA = {
    b"version https://git-lfs": "a Git LFS pointer, not the data. Fetch the data with `git lfs pull`",
    b"<!doctype html": "a web page, not the data. Download it again, after signing in if the site asks",
    b"<html": "a web page, not the data. Download it again, after signing in if the site asks",
    ZIP: "a workbook or a zip under another name. Save it as CSV UTF-8, or unzip it",
    b"\xd0\xcf\x11\xe0": "an Excel workbook. Save it as CSV UTF-8",
    **dict.fromkeys(
        (b"BZh9", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!", b"\x28\xb5\x2f\xfd"),
        "packed in a format other than zip or gzip. Unpack it first",
    ),
}


@dataclass(frozen=True)
class Head:
    """Columns are known by their place. `source` is None for a table."""

    name: str
    format: Literal["csv", "json", "parquet", "table"]
    columns: tuple[str, ...]
    rows: list[list[str]]
    source: Source | None = None
    has_header: bool = True
    types: tuple[str, ...] = ()
    delimiter: str = ","
    # Records before the first row of data.
    skip: int = 0
    has_mixed_line_ends: bool = False
    # The cells of a last line that has no line end.
    open_row: tuple[str, ...] = ()
    # JSON: the key whose list holds the rows, and the place of the first column that comes from that list.
    nested: str = ""
    first_nested: int = 0
    # OTTO's label lines, which are read as the rows of a submission.
    is_labels: bool = False

    @property
    def file_name(self) -> str:
        return self.source.file_name if self.source else ""

    @property
    def unit(self) -> str:
        return "line" if self.format in ("csv", "json") else "row"

    @property
    def first_place(self) -> str:
        return f"{self.unit} {self.skip + 1}"

    def values(self, place: int) -> list[str]:
        return [row[place].strip() for row in self.rows if place < len(row) and row[place].strip()]

    def type_of(self, place: int) -> str:
        return self.types[place] if self.types else "VARCHAR"


def read_head(cursor: duckdb.DuckDBPyConnection, source: Source, known_names: Collection[str]) -> Head:
    """`known_names` are the plain column names that tell a header from a title or a row of data."""
    with source.open(unzip=True) as file:
        start = file.read(512)
    if start.startswith(b"PAR1"):
        try:
            return _relation_head(cursor, read_parquet(source.on_disk()), source)
        except (duckdb.InvalidInputException, duckdb.IOException, duckdb.BinderException) as error:
            raise damaged(source.name, error) from None
    for magic, what in NOT_DATA.items():
        if start.lstrip().lower().startswith(magic.lower()):
            raise Refusal(f"{source.name} is {what}.")
    if start[257:262] == b"ustar":
        raise Refusal(f"{source.name} is a tar archive. Unpack it and give the folder.")
    text = start.removeprefix(b"\xef\xbb\xbf").lstrip()
    if re.match(rb"\[\s*\{|\{\s*\n", text):
        raise Refusal(f"{source.name} is one JSON document. Save it as JSON Lines, with one object on each line.")
    if re.match(rb'\{\s*"', text):
        return _json_head(source, _first_lines(source, JSON_SAMPLE_LINES, limits.JSON_LINE_BYTES))
    return _csv_head(source, _first_lines(source, SAMPLE_ROWS, limits.LINE_BYTES), known_names)


def table_head(cursor: duckdb.DuckDBPyConnection, relation: str) -> Head:
    try:
        return _relation_head(cursor, relation, None)
    except (duckdb.CatalogException, duckdb.BinderException, duckdb.ParserException) as error:
        raise Refusal(f"The events table {relation} cannot be read: {str(error).splitlines()[0]}") from None


@contextmanager
def open_text(source: Source) -> Iterator[IO[str]]:
    """Bytes that are not UTF-8 stay in the text as surrogates, so that their line can be named."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_BYTES))
    with source.open(unzip=True) as file:
        yield io.TextIOWrapper(file, encoding="utf-8-sig", errors="surrogateescape", newline="")


def is_blank(row: list[str]) -> bool:
    return not "".join(row).strip()


def not_utf8(name: str, line: int, text: str) -> Refusal:
    shown = text.encode(errors="surrogateescape").decode(errors="replace").strip()[:80]
    return Refusal(f"{name}, line {line}: the text is not UTF-8 ({shown!r}). Save the file as UTF-8.")


def too_long(name: str, line: int, limit: int) -> Refusal:
    return Refusal(f"{name}, line {line}: the line is longer than the limit of {limit // 10**6} MB.")


def _relation_head(cursor: duckdb.DuckDBPyConnection, relation: str, source: Source | None) -> Head:
    columns, types = zip(*(row[:2] for row in cursor.execute(f"describe from {relation}").fetchall()), strict=True)
    rows = cursor.execute(f"select coalesce(columns(*)::varchar, '') from {relation} limit {SAMPLE_ROWS}").fetchall()
    name = source.name if source else relation
    return Head(name, "parquet" if source else "table", columns, list(map(list, rows)), source, types=types)


def _first_lines(source: Source, count: int, limit: int) -> list[str]:
    lines: list[str] = []
    size = 0
    with open_text(source) as file:
        while len(lines) < count and size < SAMPLE_CHARACTERS and (line := file.readline(limit + 1)):
            # UTF-16 without a byte-order mark is valid UTF-8, with a NUL beside every letter.
            if re.search("[\0\udc80-\udcff]", line):
                raise not_utf8(source.name, len(lines) + 1, line)
            if len(line) > limit:
                raise too_long(source.name, len(lines) + 1, limit)
            lines.append(line)
            size += len(line)
    return lines


def _json_head(source: Source, lines: list[str]) -> Head:
    records = []
    for line in lines:
        try:
            records.append(json.loads(line))
        except ValueError, RecursionError:
            continue  # The full pass counts it as a bad row.
    records = [record for record in records if isinstance(record, dict)]
    if not records:
        raise Refusal(f"{source.name}, line 1: the line is not one whole JSON object.")
    if "session" in records[0] and isinstance(records[0].get("labels"), dict):
        return Head(source.name, "json", ("session_type", "labels"), [], source, is_labels=True)
    lists = (key for record in records for key, value in record.items() if isinstance(value, list))
    nested = next((key for key in lists if plain(key) == "events"), "")
    outer = _keys(records, nested)
    if nested:
        records = [
            record | event
            for record in records[:SAMPLE_ROWS]
            for event in (record[nested][:5] if isinstance(record.get(nested), list) else ())
            if isinstance(event, dict)
        ]
    columns = tuple(dict.fromkeys([*outer, *_keys(records, nested)]))
    if len(columns) > limits.COLUMNS:
        raise _too_wide(source, len(columns))
    rows = [["" if row.get(key) is None else str(row[key]) for key in columns] for row in records[:SAMPLE_ROWS]]
    # OTTO's numbers are read as such, which halves the time. In a flat log, text ids may follow numeric ones.
    types = tuple(
        "BIGINT" if nested and all(type(record.get(key)) is int for record in records) else "VARCHAR" for key in columns
    )
    return Head(source.name, "json", columns, rows, source, types=types, nested=nested, first_nested=len(outer))


def _keys(records: list[dict[str, object]], but: str) -> list[str]:
    """DuckDB takes no empty name, and no two that differ only in case."""
    keys: dict[str, str] = {}
    for key in dict.fromkeys(key for record in records for key in record):
        if key and key != but:
            keys.setdefault(key.lower(), key)
    return list(keys.values())


def _too_wide(source: Source, width: int) -> Refusal:
    return Refusal(f"{source.name} has {width:,} columns. The limit is {limits.COLUMNS:,}.")


def _csv_head(source: Source, lines: list[str], known_names: Collection[str]) -> Head:
    def known(row: list[str]) -> int:
        return len({plain(cell) for cell in row if cell.strip()}.intersection(known_names))

    def fit(delimiter: str) -> tuple[int, int, int]:
        rows = tables[delimiter]
        width, count = _usual_width(rows)
        return max(map(known, rows[:TITLE_ROWS]), default=0), count if width > 1 else 0, width

    try:
        tables = {d: list(csv.reader(lines, delimiter=d, skipinitialspace=True)) for d in DELIMITERS}
    except csv.Error as error:
        raise Refusal(f"{source.name} cannot be read as CSV: {error}.") from None
    delimiter = max(DELIMITERS, key=fit)
    rows = tables[delimiter]
    filled = [place for place, row in enumerate(rows) if not is_blank(row)]
    if not filled:
        return Head(source.name, "csv", (), [], source, has_header=False)
    width = _usual_width(rows)[0]
    if width > limits.COLUMNS:
        raise _too_wide(source, width)

    top = max(filled[:TITLE_ROWS], key=lambda place: known(rows[place]))
    # A row of data may hold one word such as `order`, and sorting a file can put its header below rows of data.
    has_header = known(rows[top]) > any(cell.strip().isdigit() for cell in rows[top])
    has_header = has_header and not any(_is_data(row, width) for row in rows[:top])
    if not has_header:
        top = next((place for place in filled if not _is_title(rows[place], width)), filled[0])
    skip = top + has_header
    body = [row for row in rows[skip:] if not is_blank(row)]
    columns = _header(rows[top], body) if has_header else (rows[top] + [""] * width)[:width]
    columns = [cell.strip() for cell in columns]
    return Head(
        source.name,
        "csv",
        tuple(columns),
        body,
        source,
        has_header,
        delimiter=delimiter,
        skip=skip,
        has_mixed_line_ends=len(set(re.findall(r"\r\n?|\n", re.sub(r'"[^"]*"', "", "".join(lines))))) > 1,
        open_row=_open_row(source, delimiter),
    )


def _open_row(source: Source, delimiter: str) -> tuple[str, ...]:
    """A cut zip or gzip fails its own checksum, so only a plain file is looked at."""
    if source.member or source.starts_with(GZIP):
        return ()
    with source.open() as file:
        file.seek(max(0, source.size - 4096))
        last = re.split(rb"[\r\n]", file.read())[-1]
    return tuple(last.decode(errors="replace").split(delimiter)) if last else ()


def _is_data(row: list[str], width: int) -> bool:
    cells = [cell for cell in row if cell.strip()]
    return 2 * len(cells) > width and sum(any(map(str.isdigit, cell)) for cell in cells) >= 2


def _usual_width(rows: list[list[str]]) -> tuple[int, int]:
    """The commonest number of cells, the greater where two tie, and how many rows have it."""
    widths = Counter(len(row) for row in rows if not is_blank(row))
    return max(widths.items(), key=lambda item: item[::-1], default=(0, 0))


def _is_title(row: list[str], width: int) -> bool:
    cells = [cell for cell in row if cell.strip()]
    return width > 1 and len(cells) == 1 and any(map(str.isalpha, cells[0]))


def _header(names: list[str], body: list[list[str]]) -> list[str]:
    width = _usual_width(body)[0]
    # R's write.table gives its row names no header cell.
    if len(body) > 1 and all(len(row) == len(names) + 1 for row in body) and any(row[-1] for row in body):
        numbers = [row[0] for row in body]
        if all(map(str.isdigit, numbers)) and len(set(numbers)) == len(numbers):
            return ["", *names]
    return names[:width] if body and is_blank(names[width:]) else names
