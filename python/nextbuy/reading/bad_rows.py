"""Where the bad rows are, and why. This second, slower look is taken only once a file is known to have one."""

import csv
import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

from nextbuy.errors import Refusal
from nextbuy.reading import limits
from nextbuy.reading.csv_heads import is_blank
from nextbuy.reading.head import Head
from nextbuy.reading.matching import Match
from nextbuy.reading.query import Fault, Query
from nextbuy.reading.sources import Source
from nextbuy.reading.text import lines_of, not_text, open_text, printable, too_long
from nextbuy.warehouse import Connection

KEPT_CHARACTERS = 1_000


@dataclass(frozen=True)
class BadRow:
    line: int
    reason: str
    text: str


def forget_rejects(cursor: Connection) -> None:
    cursor.execute("drop table if exists temp.reject_errors; drop table if exists temp.reject_scans")


def has_quoted_rejects(cursor: Connection) -> bool:
    """DuckDB cuts the text of a long record short, so its quote may not show."""
    is_quoted = """contains(csv_line, '"') or error_type::varchar in ('UNQUOTED VALUE', 'LINE SIZE OVER MAXIMUM')"""
    return bool(cursor.execute(f"from temp.reject_errors where {is_quoted} limit 1").fetchall())


def open_quote(line: int, text: str) -> BadRow:
    text = printable(text)
    return BadRow(line, _quote_problem(text), text[:KEPT_CHARACTERS])


def take_rejects(cursor: Connection, match: Match, source: Source | None) -> dict[int, BadRow]:
    """The records not split into columns since `forget_rejects`, by their number in the file."""
    head = match.head
    if head.format != "csv" or not source:
        return {}
    cells, first = cursor.execute("select count(*), min(line) from temp.reject_errors").fetchall()[0]
    if cells >= limits.MISSING_CELLS:
        raise Refusal(
            f"{head.name}, line {first} and on: too many lines to count do not have the {head.width} columns "
            "of the first ones. Give each line the same columns."
        )
    rejects = cursor.execute(
        "select line, list(error_type::varchar), min(csv_line) from temp.reject_errors group by line order by line"
    ).fetchall()
    found = {}
    for line, errors, text in rejects:
        text = (text or "").strip("\r\n")
        if "INVALID ENCODING" in errors:
            raise not_text(source, line, text)
        if "LINE SIZE OVER MAXIMUM" in errors:
            raise too_long(head.name, line, limits.LINE_BYTES)
        if text.replace(head.delimiter, "").replace('""', "").strip():
            found[line] = BadRow(line, _shape_problem(match, errors, text), text[:KEPT_CHARACTERS])
    return found


def find_bad_rows(
    cursor: Connection, query: Query, rejects: dict[int, BadRow], has_faults: bool, limit: int
) -> list[BadRow]:
    """The first `limit` bad rows, in the file's order."""
    head = query.match.head
    faulty: dict[int, list[BadRow]] = {}
    if has_faults:
        cells = ", ".join(f"c{place}::varchar" for place in range(len(head.columns)))
        rows = cursor.execute(
            f"select record, {query.fault} as fault, [{cells}] from ({query.rows(numbered=True)}) "
            f"where fault is not null {'order by record' if head.format == 'parquet' else ''} limit {limit}"
        ).fetchall()
        for record, fault, values in rows:
            reason = _value_problem(query.match, query.faults[fault], values)
            text = head.delimiter.join(value or "" for value in values)
            faulty.setdefault(record, []).append(BadRow(record, reason, text[:KEPT_CHARACTERS]))
    if head.unit == "row":
        return [row for rows in faulty.values() for row in rows]

    found: list[BadRow] = []
    wanted = min(limit, len(rejects) + sum(map(len, faulty.values())))
    records = count(1)
    for number, line, is_row, text in _csv_records(head) if head.format == "csv" else _json_records(head):
        if number in rejects:
            found.append(replace(rejects[number], line=line))
        elif is_row:
            found += [replace(row, line=line, text=text or row.text) for row in faulty.get(next(records), ())]
        if len(found) >= wanted:
            return found[:limit]
    # Python and DuckDB split a file with unbalanced quotes differently. DuckDB's count is then the best there is.
    return [*rejects.values(), *(row for rows in faulty.values() for row in rows)][:limit]


def refusal(head: Head, first: BadRow, total: int, may_set_aside: bool, itemless: list[str]) -> Refusal:
    message = f"{head.name}, {head.unit} {first.line}: {first.reason}."
    if total > 1:
        message += f" It is the first of {total:,} bad rows."
    if itemless:
        flags = " ".join(f"--behavior {shlex.quote(f'ignore={behavior}')}" for behavior in itemless)
        return Refusal(f"{message} Some behaviours never have an item. Leave them out with {flags}.")
    if may_set_aside and total <= limits.SET_ASIDE_ROWS:
        message += " Correct the file, or leave such rows out with --set bad_rows=set_aside."
    return Refusal(message)


def _csv_records(head: Head) -> Iterator[tuple[int, int, bool, str]]:
    """Each record's number and first line, which differ after a quoted line break, and whether it is a row."""
    assert head.source
    with open_text(head.source) as file:
        reader = csv.reader(lines_of(file), delimiter=head.delimiter, skipinitialspace=True)
        line = 1
        try:
            for number, row in enumerate(reader, 1):
                yield number, line, number > head.skip and not is_blank(row), ""
                line = reader.line_num + 1
        except csv.Error:
            return


def _json_records(head: Head) -> Iterator[tuple[int, int, bool, str]]:
    assert head.source
    with open_text(head.source, "\n") as file:
        for line, text in enumerate(lines_of(file), 1):
            if not text.isascii() and printable(text) != text:
                raise not_text(head.source, line, text)
            yield line, line, not text.isspace(), text[:KEPT_CHARACTERS].strip()


def _quote_problem(text: str) -> str:
    return f"a quote is not closed, or has text after it, in {text[:80]!r}"


def _shape_problem(match: Match, errors: list[str], text: str) -> str:
    width = match.head.width
    if "UNQUOTED VALUE" in errors:
        return _quote_problem(text)
    found = len(next(csv.reader([re.sub(r"[\r\n]", " ", text)], delimiter=match.head.delimiter)))
    if found > width:
        return f"the line has {found} columns where the others have {width}: {text[:80]!r}"
    lost = [role for role, place in match.places.items() if found <= place < width]
    what = f"has no {', '.join(lost)}" if lost else "is cut short"
    return f"the line {what} (it has {found} of {width} columns): {text[:80]!r}"


def _value_problem(match: Match, fault: Fault, values: list[str | None]) -> str:
    if match.head.format == "json" and not any(values[: match.head.width]):
        return "the line is cut short, or is not one JSON object"
    column = match.column_name(fault.role)
    value = values[match.places[fault.role]]
    if fault.problem:
        return f"in column {column}, {(value or '')[:60]!r} {fault.problem}"
    return f"the row has no {fault.role} (column {column} is {repr(value) if value else 'empty'})"
