"""The SQL that reads a column of times."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from nextbuy.quoting import literal, literals
from nextbuy.reading import time_formats as formats
from nextbuy.reading.cells import MISSING, UNUSUAL, Cell, Parsed, code, unreadable

# Its group is a date that starts with a day or a month.
NEEDS_ORDER = r"^\D*(\d\d?[-/.]\d\d?[-/.]\d+)"
IN_DOUBT = "has its day and month in doubt. Say which comes first with --set date_order=dmy, mdy or ymd"
_DAY_MS = 86_400_000
_YEAR_1000_MS, _YEAR_2000_MS, _YEAR_9999_MS = -30_610_224_000_000, 946_684_800_000, 253_370_764_800_000
_IS_REAL = f"between {_YEAR_1000_MS} and {_YEAR_9999_MS}"
_SERIAL_OF_1970 = 25_569
_NONE = "null::bigint"


@dataclass(frozen=True)
class Zones:
    days: str
    unmarked: str


def present(values: Iterable[str]) -> list[str]:
    return [value for value in values if value not in MISSING]


def is_temporal(sql_type: str) -> bool:
    return sql_type.startswith(("TIMESTAMP", "DATE"))


def are_times(cell: Cell, values: Sequence[str]) -> bool:
    return is_temporal(cell.type) or formats.are_numbers(values) or any(map(formats.date_formats, values))


def parse_unix(cell: Cell, column: str) -> Parsed:
    number = f"{column}_number"
    faults = {unreadable(cell, column): "is not a unix time, as the other rows have"} | _rounded(cell)
    return Parsed({number: cell.double, column: _unix_ms(number)}, (column,), faults)


def parse_clock(cell: Cell) -> Parsed:
    """`time_of_day_ms`, from a column beside the date. A spreadsheet may give it as a part of a day."""
    part = f"case when {cell.double} >= 0 and {cell.double} < 1 then {_days_ms(cell.double)} end"
    ms = f"coalesce({_read_clock(_tidy(cell.text), formats.CLOCKS)}, {part})"
    return Parsed({"time_of_day_ms": ms}, (), {unreadable(cell, "time_of_day_ms"): "is not a time of day"})


def parse_time(
    cell: Cell, values: Sequence[str], order: str | None, zones: Zones, *, has_clock: bool, optimistic: bool
) -> Parsed:
    """`instant_ms` and `local_ms`, by way of `marked_ms` for a time that names its zone, and else `clock_ms`.

    The column's first `values` say what to try first. If `optimistic`, any other spelling is the error UNUSUAL.
    """
    steps, usual_clock, usual_marked = _usual(cell, values, order)
    steps |= {"usual_clock_ms": usual_clock, "usual_marked_ms": usual_marked}
    # strptime takes the 25 of 1/6/25 for the year 25.
    is_read = f"coalesce(usual_clock_ms, usual_marked_ms) {_IS_REAL}"
    bad = unreadable(cell, "instant_ms")
    faults = _rounded(cell) if formats.are_numbers(values) else {}
    if is_temporal(cell.type):
        steps |= {"clock_ms": "usual_clock_ms", "marked_ms": "usual_marked_ms"}
    elif optimistic and (usual_clock, usual_marked) != (_NONE, _NONE):
        clock = f"case when {is_read} then usual_clock_ms when ({code(cell.text)}) is not null then error('{UNUSUAL}')"
        steps |= {"clock_ms": f"{clock} end", "marked_ms": "usual_marked_ms"}
    else:
        steps |= _any_spelling(cell, order, is_read)
        if not order:
            faults[f"case when {bad} then regexp_matches({cell.text}, {literal(NEEDS_ORDER)}) end"] = IN_DOUBT
    expected = f"with date_order={order}" if order else "in a known format, such as 2024-03-31 18:05:00"
    faults[bad] = f"is not a time {expected}"

    clock = "clock_ms"
    if has_clock:
        clock = "joined_ms"
        date = f"coalesce(clock_ms, case when marked_ms % {_DAY_MS} = 0 then marked_ms end)"
        steps[clock] = f"coalesce({date} // {_DAY_MS} * {_DAY_MS} + time_of_day_ms, clock_ms)"
    steps["instant_ms"] = (
        f"case when {clock} {_IS_REAL} then {_to_instant(clock, zones.unmarked)} "
        f"when marked_ms {_IS_REAL} then marked_ms end"
    )
    local = _to_local("instant_ms", zones.days)
    steps["local_ms"] = f"coalesce({clock}, {local})" if zones.days == zones.unmarked else local
    return Parsed(steps, ("instant_ms", "local_ms"), faults)


def read_date(text: str, orders: Collection[str | None]) -> str:
    """The date's midnight, by any format that needs one of the `orders`."""
    patterns = {date: formats.pattern(date) for date, order in formats.DATES.items() if order in orders}
    return _read_first(text, patterns)


def _usual(cell: Cell, values: Sequence[str], order: str | None) -> tuple[dict[str, str], str, str]:
    """Steps, and the time without and with a zone, as the first rows write it."""
    if is_temporal(cell.type):
        if "TIME ZONE" in cell.type or "TZ" in cell.type:
            return {}, _NONE, f"epoch_ms({cell.name}::timestamptz)"
        return {}, f"epoch_ms({cell.name}::timestamp)", _NONE
    spellings = [found for found in formats.spellings(values) if formats.DATES.get(found.date) in (None, order)]
    if not spellings and formats.are_numbers(values):
        steps = {"time_number": cell.double}
        if formats.are_serials(values):
            return steps, _serial_ms("time_number"), _NONE
        return steps, _NONE, _unix_ms("time_number")

    def read(is_marked: bool) -> str:
        # A format that fails costs ten times one that fits, so the commonest goes first.
        whole = [found.date + found.clock + found.zone for found in spellings if bool(found.zone) == is_marked]
        return f"coalesce({', '.join(_read(cell.text, [format]) for format in whole)})" if whole else _NONE

    return {}, read(False), read(True)


def _any_spelling(cell: Cell, order: str | None, is_read: str) -> dict[str, str]:
    """A time that is not of the usual spellings is taken apart into its date, clock and zone."""
    date, clock, zone = (f"time_parts['{part}']" for part in ("date", "clock", "zone"))
    parts = f"regexp_extract({_tidy(cell.text)}, {literal(formats.PARTS)}, ['date', 'clock', 'zone'])"
    day = f"coalesce({read_date(date, [None, order])}, {_read_first(date, formats.COMPACT)})"
    clock_ms = f"case when {clock} = '' then 0 else {_read_clock(clock, [*formats.CLOCKS, '%H', '%I %p'])} end"
    offset = f"coalesce(nullif(regexp_extract({zone}, '[-+].*'), ''), '+00')"
    unix = rf"case when regexp_full_match({date}, '1(\d{{3}}){{3,6}}(\.\d+)?') then {_unix_ms(cell.double)} end"
    return {
        "time_parts": f"case when {is_read} then null else {parts} end",
        "odd_ms": f"case when time_parts is not null then coalesce({day} + {clock_ms}, {_serial_ms(cell.double)}) end",
        "clock_ms": f"case when time_parts is null then usual_clock_ms when {zone} = '' then odd_ms end",
        "marked_ms": f"case when time_parts is null then usual_marked_ms when {zone} = '' then {unix} "
        f"else odd_ms + {_read(f"'1970-01-01 ' || {offset}", ['%Y-%m-%d %z'])} end",
    }


def _tidy(text: str) -> str:
    return rf"trim(regexp_replace({text}, '[\s\pZ]+', ' ', 'g'))"


def _read(text: str, tried: Sequence[str]) -> str:
    sql_type = "timestamptz" if "%z" in tried[0] else "timestamp"
    return f"epoch_ms(try_strptime({text}, [{literals(tried)}])::{sql_type})"


def _read_first(text: str, patterns: dict[str, str]) -> str:
    cases = (
        f"case when regexp_full_match({text}, {literal(pattern)}) then {_read(text, [format])} end"
        for format, pattern in patterns.items()
    )
    return f"coalesce({', '.join(cases)})"


def _read_clock(text: str, clocks: Sequence[str]) -> str:
    spaced = rf"regexp_replace({text}, ' ?([AP]M)$', ' \1', 'i')"
    return _read(f"'1970-01-01 ' || {spaced}", [f"%Y-%m-%d {clock}" for clock in clocks])


def _unix_ms(number: str) -> str:
    """Seconds, milliseconds, microseconds or nanoseconds, told apart by size."""
    ms = (
        f"case when abs({number}) < 1e11 then {number} * 1e3 when abs({number}) < 1e14 then {number} "
        f"when abs({number}) < 1e17 then floor({number} / 1e3) else floor({number} / 1e6) end"
    )
    return f"case when abs({number}) < 1e19 then ({ms})::bigint end"


def _serial_ms(number: str) -> str:
    is_serial = f"{number} >= {formats.FIRST_SERIAL} and {number} < {formats.LAST_SERIAL}"
    return f"case when {is_serial} then {_days_ms(f'({number} - {_SERIAL_OF_1970})')} end"


def _days_ms(days: str) -> str:
    return f"round({days} * {_DAY_MS // 1000})::bigint * 1000"


def _rounded(cell: Cell) -> dict[str, str]:
    if cell.type != "VARCHAR":
        return {}
    rounded = rf"regexp_full_match({cell.text}, ' *\d([.,]\d{{0,6}})?[eE]\+\d+ *')"
    problem = "is a time rounded like a number. Export the column with all its digits"
    return {f"case when {cell.text} like '%+%' then {rounded} end": problem}


@cache
def _steady_offset_ms(zone: str) -> int | None:
    """The zone's offset if it has not changed since 2000. Adding it is far quicker than a look-up per row."""
    weeks = (datetime(1999, 12, 30) + timedelta(weeks=week) for week in range(52 * 40))
    offsets = {ZoneInfo(zone).utcoffset(week) or timedelta() for week in weeks}
    return offsets.pop() // timedelta(milliseconds=1) if len(offsets) == 1 else None


def _shift(ms: str, zone: str, sign: int, looked_up: str) -> str:
    offset = _steady_offset_ms(zone)
    if offset is None:
        return looked_up
    return f"case when {ms} >= {_YEAR_2000_MS} then {ms} + {sign * offset} else {looked_up} end"


def _to_instant(ms: str, zone: str) -> str:
    return _shift(ms, zone, -1, f"epoch_ms(timezone({literal(zone)}, epoch_ms({ms})))")


def _to_local(ms: str, zone: str) -> str:
    return _shift(ms, zone, 1, f"epoch_ms(timezone({literal(zone)}, timezone('UTC', epoch_ms({ms}))))")
