"""A source as text, in the encoding that the user names."""

import csv
import io
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import IO

from nextbuy.errors import Refusal
from nextbuy.reading import limits
from nextbuy.reading.sources import Source

SAMPLE_CHARACTERS = 2_000_000
_BOM = "\ufeff"


@contextmanager
def open_text(source: Source, newline: str | None = "") -> Iterator[IO[str]]:
    """Bytes that are not of the encoding stay in the text as surrogates, so that their line can be named."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_BYTES))
    with source.open(unzip=True) as file:
        try:
            yield io.TextIOWrapper(file, encoding=source.encoding, errors="surrogateescape", newline=newline)
        except UnicodeError as error:
            raise _wrong_encoding(source, source.name, getattr(error, "reason", str(error))) from None


def lines_of(file: IO[str]) -> Iterator[str]:
    return chain([file.readline().removeprefix(_BOM)], file)


def first_lines(source: Source, count: int, limit: int) -> list[str]:
    lines: list[str] = []
    size = 0
    with open_text(source) as file:
        while len(lines) < count and size < SAMPLE_CHARACTERS and (line := file.readline(limit + 1)):
            # UTF-16 without a byte-order mark is valid UTF-8, with a NUL beside every letter.
            if re.search("[\0\udc80-\udcff]", line):
                raise not_text(source, len(lines) + 1, line)
            if len(line) > limit:
                raise too_long(source.name, len(lines) + 1, limit)
            lines.append(line if lines else line.removeprefix(_BOM))
            size += len(line)
    return lines


def as_utf8(source: Source) -> Source:
    """A copy with Unix line ends. DuckDB reads mixed ones only in its lax mode, which also drops surplus cells."""
    path = source.scratch_file("utf-8")
    if not path.exists():
        with open_text(source, None) as file, path.open("w", encoding="utf-8", errors="surrogateescape") as copy:
            copy.write(file.read(1).removeprefix(_BOM))
            shutil.copyfileobj(file, copy, 1 << 20)
    return source.read_from(path)


def printable(text: str) -> str:
    return text.encode(errors="surrogateescape").decode(errors="replace")


def not_text(source: Source, line: int, text: str) -> Refusal:
    shown = printable(text).replace("\0", "").strip()[:80]
    return _wrong_encoding(source, f"{source.name}, line {line}", repr(shown))


def too_long(name: str, line: int, limit: int) -> Refusal:
    return Refusal(f"{name}, line {line}: the line is longer than the limit of {limit // 10**6} MB.")


def too_wide(source: Source, width: int) -> Refusal:
    return Refusal(f"{source.name} has {width:,} columns. The limit is {limits.COLUMNS:,}.")


def _wrong_encoding(source: Source, place: str, detail: str) -> Refusal:
    return Refusal(
        f"{place}: the text is not {source.encoding.upper()} ({detail}). Name the encoding of your text files with "
        "--set encoding=NAME, such as cp1252, latin-1, utf-16 or gbk, or save them all as UTF-8."
    )
