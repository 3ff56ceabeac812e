"""Whether 03/04/2024 is in March or April, decided once for all the files of a log."""

from collections import Counter
from collections.abc import Sequence

import duckdb

from nextbuy.errors import Refusal
from nextbuy.reading import times
from nextbuy.reading.matching import Match
from nextbuy.reading.scans import reading, scan
from nextbuy.reading.sql import literal, literals


def find_date_order(cursor: duckdb.DuckDBPyConnection, matches: Sequence[Match], given: str | None) -> str | None:
    """The order that reads more of the dates than any other. None if no date needs one."""
    read: Counter[str] = Counter()
    doubt = None
    for match in matches:
        formats = _formats_by_order(match)
        if not formats:
            continue
        if given:
            return given
        place = match.places["time"]
        values = times.present(match.head.values(place))
        # The first rows usually settle it, which spares a pass over the file.
        for relation in (f"(select unnest([{literals(values)}]) as c{place})", None):
            with reading(match.head):
                counts = _count_readable(cursor, relation or f"({scan(match.head)})", f"c{place}", formats)
            best = (read + counts).most_common(2)
            if len(best) == 1 or (best and best[0][1] > best[1][1]):
                return best[0][0]
        read += counts
        doubt = doubt or (match, values[0], list(formats))
    if doubt is None:
        return None
    match, value, orders = doubt
    flags = " or ".join(f"--set date_order={order}" for order in orders)
    raise Refusal(
        f"{match.head.name}, {match.head.first_place}, column {match.column_name('time')}: day and month are in "
        f"doubt in {value!r}, and no other date settles it. Say which comes first with {flags}."
    )


def _formats_by_order(match: Match) -> dict[str, list[str]]:
    formats: dict[str, list[str]] = {}
    values = times.present(match.head.values(match.places["time"])) if "time" in match.places else []
    spellings = times.spellings(values)
    # One stray date among ISO ones is a bad row, not a doubt.
    if spellings and times.DATES.get(spellings[0].date):
        for spelling in spellings:
            if order := times.DATES.get(spelling.date):
                formats.setdefault(order, []).append(spelling.date)
    return formats


def _count_readable(
    cursor: duckdb.DuckDBPyConnection, relation: str, column: str, formats: dict[str, list[str]]
) -> Counter[str]:
    date = literal(r"\d\d?[-/.]\d\d?[-/.]\d+")
    counts = ", ".join(f"count(try_strptime(day, [{literals(dates)}]))" for dates in formats.values())
    query = f"select {counts} from (select distinct regexp_extract({column}, {date}) as day from {relation})"
    return Counter(dict(zip(formats, cursor.execute(query).fetchall()[0], strict=True)))
