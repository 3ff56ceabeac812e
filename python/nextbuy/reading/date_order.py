"""Whether 03/04/2024 is in March or April, decided once for all the files of a log."""

from collections import Counter
from collections.abc import Sequence

from nextbuy.errors import Refusal
from nextbuy.quoting import literal, literals
from nextbuy.reading import times
from nextbuy.reading.matching import Match
from nextbuy.reading.options import DATE_ORDERS
from nextbuy.reading.scans import refusing_unreadable, scan
from nextbuy.reading.time_formats import DATES, date_formats
from nextbuy.warehouse import Connection


def find_date_order(cursor: Connection, matches: Sequence[Match], given: str | None) -> str | None:
    """The order that reads more of the dates than any other. None if the first rows need none."""
    if given:
        return given
    read: Counter[str] = Counter()
    doubt = None
    for match in matches:
        values = times.present(match.head.values(match.places["time"])) if "time" in match.places else []
        dates = [value for value in values if _orders(value)]
        # A few such dates among others are left to `late_date_order`, where a doubt makes only them bad rows.
        if 2 * len(dates) <= len(values):
            continue
        # The first rows usually settle it, which spares a pass over the file.
        if order := _best(read + _count_readable(cursor, f"select unnest([{literals(dates)}])")):
            return order
        read += _count_in_file(cursor, match)
        if order := _best(read):
            return order
        doubt = doubt or (match, dates[0])
    if doubt is None:
        return None
    match, value = doubt
    flags = " or ".join(f"--set date_order={order}" for order in _orders(value))
    raise Refusal(
        f"{match.head.name}, {match.head.first_place}, column {match.column_name('time')}: day and month are in "
        f"doubt in {value!r}, and no other date settles it. Say which comes first with {flags}."
    )


def late_date_order(cursor: Connection, match: Match) -> str | None:
    """For a file in which such dates turned up although its first rows needed no order."""
    return _best(_count_in_file(cursor, match))


def _orders(value: str) -> list[str]:
    return list(dict.fromkeys(order for date in date_formats(value) if (order := DATES[date])))


def _best(read: Counter[str]) -> str | None:
    best = read.most_common(2)
    return best[0][0] if len(best) == 1 or (best and best[0][1] > best[1][1]) else None


def _count_in_file(cursor: Connection, match: Match) -> Counter[str]:
    with refusing_unreadable(match.head):
        return _count_readable(cursor, f"select c{match.places['time']} from ({scan(match.head, match.places)})")


def _count_readable(cursor: Connection, select: str) -> Counter[str]:
    """For each order, how many different days it reads."""
    counts = ", ".join(f"count({times.read_date('day', [order])})" for order in DATE_ORDERS)
    day = f"regexp_extract(time::varchar, {literal(times.NEEDS_ORDER)}, 1)"
    found = cursor.execute(f"select {counts} from (select distinct {day} as day from ({select}) as dates (time))")
    return +Counter(dict(zip(DATE_ORDERS, found.fetchall()[0], strict=True)))
