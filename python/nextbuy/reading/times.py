"""Times: one fixed list of formats, and the SQL that reads a column by it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from nextbuy.reading.cells import MISSING, Cell, Parsed, unreadable
from nextbuy.reading.sql import literal, literals

# Each date format, with the date_order that it needs. A time is a date, a clock and a zone.
DATES: dict[str, str | None] = {
    **dict.fromkeys(("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y年%m月%d日")),
    **dict.fromkeys(("%d %b %Y", "%d-%b-%Y", "%d-%b-%y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y")),
    **{
        separator.join(parts): order
        for separator in "/-."
        for order, parts in (
            ("dmy", ("%d", "%m", "%Y")),
            ("mdy", ("%m", "%d", "%Y")),
            ("dmy", ("%d", "%m", "%y")),
            ("mdy", ("%m", "%d", "%y")),
            ("ymd", ("%y", "%m", "%d")),
        )
    },
}
CLOCKS = (
    *(joint + clock for joint in " T" for clock in ("%H:%M:%S", "%H:%M:%S.%n", "%H:%M", "%H")),
    " %I:%M:%S %p",
    " %I:%M %p",
    "",
)
ZONES = ("%z", " %z", "Z", " UTC")
# Times that are all digits, and are no unix time of this age.
COMPACT = {"%Y%m%d": r"(19|20)\d{6}", "%Y%m%d%H%M%S": r"(19|20)\d{12}", "%Y%m%d%H": r"20[0-2]\d[01]\d[0-3]\d[0-2]\d"}

_DIRECTIVES = {
    "%Y": r"\d{4}",
    "%y": r"\d\d",
    "%b": "[A-Za-z]{3}",
    "%B": "[A-Za-z]{3,9}",
    "%p": "[AaPp][Mm]",
    "%n": r"\d{1,9}",
    "%z": r"[-+]\d\d(?::?\d\d)?",
}
_NUMBER = r"-?\d+([.,]\d+)?([eE]\+?\d+)?"
_DAY_MS = 86_400_000
_YEAR_1000_MS, _YEAR_2000_MS, _YEAR_9999_MS = -30_610_224_000_000, 946_684_800_000, 253_370_764_800_000


@dataclass(frozen=True)
class Zones:
    days: str
    unmarked: str


@dataclass(frozen=True)
class Spelling:
    date: str
    clock: str = ""
    zone: str = ""


@cache
def pattern(format: str) -> str:
    pieces = re.findall("%.|.", format)
    return "".join(_DIRECTIVES.get(piece, r"\d\d?") if piece[0] == "%" else re.escape(piece) for piece in pieces)


@cache
def _spellings_of_shape(shape: str) -> list[Spelling]:
    return [
        Spelling(date, clock, zone)
        for date in DATES
        if (start := re.match(pattern(date) + r"(?!\d)", shape))
        for clock in CLOCKS
        for zone in (("", *ZONES) if clock else ("",))
        if re.fullmatch(pattern(clock + zone), shape[start.end() :])
    ]


def present(values: Iterable[str]) -> list[str]:
    return [value for value in values if value not in MISSING]


def spellings(values: Sequence[str]) -> list[Spelling]:
    """The formats that the values could have, commonest first. There are none for unix times."""
    for format, digits in COMPACT.items():
        if values and sum(bool(re.fullmatch(digits, value)) for value in values) > 0.9 * len(values):
            return [Spelling(format)]
    if are_numbers(values):
        return []
    found = Counter(spelling for value in values for spelling in _spellings_of_shape(re.sub(r"\d", "0", value)))
    return [spelling for spelling, _ in found.most_common()]


def are_numbers(values: Sequence[str]) -> bool:
    return 2 * sum(bool(re.fullmatch(_NUMBER, value)) for value in values) > len(values)


def is_temporal(sql_type: str) -> bool:
    return sql_type.startswith(("TIMESTAMP", "DATE"))


def parse_unix(cell: Cell, column: str) -> Parsed:
    """Seconds, milliseconds, microseconds or nanoseconds, told apart by size."""
    number = f"{column}_number"
    ms = (
        f"case when abs({number}) < 1e11 then {number} * 1e3 when abs({number}) < 1e14 then {number} "
        f"when abs({number}) < 1e17 then floor({number} / 1e3) else floor({number} / 1e6) end"
    )
    steps = {
        number: cell.double,
        column: f"case when abs({number}) < 1e19 then ({ms})::bigint end",
    }
    faults = {unreadable(cell, column): "is not a unix time, as the other rows have"}
    if cell.type == "VARCHAR":
        rounded = rf"regexp_full_match({cell.text}, ' *\d([.,]\d{{0,6}})?[eE]\+\d+ *')"
        problem = "is a time rounded like a number. Export the column with all its digits"
        faults[f"case when {cell.text} like '%+%' then {rounded} end"] = problem
    return Parsed(steps, (column,), faults)


def parse_clock(cell: Cell) -> Parsed:
    """`time_of_day_ms`, from a column that stands beside the date."""
    formats = literals(clock.strip() for clock in CLOCKS if clock.startswith(" ") and ":" in clock)
    ms = f"epoch_ms(try_strptime({_tidy(cell.text)}, [{formats}])::timestamp::time)"
    return Parsed({"time_of_day_ms": ms}, (), {unreadable(cell, "time_of_day_ms"): "is not a time of day"})


def _tidy(text: str) -> str:
    return rf"trim(regexp_replace({text}, '[\s\pZ]+', ' ', 'g'))"


def parse_time(cell: Cell, values: Sequence[str], order: str | None, zones: Zones, has_clock: bool) -> Parsed:
    """`instant_ms` and `local_ms`. The first `values` of the column say which formats to try first."""
    none = "null::bigint"
    expected = f"with date_order={order}" if order else "in a known format, such as 2024-03-31 18:05:00"
    faults = {unreadable(cell, "instant_ms"): f"is not a time {expected}"}
    if is_temporal(cell.type):
        is_marked = "TIME ZONE" in cell.type or "TZ" in cell.type
        ms = f"epoch_ms({cell.name}::{'timestamptz' if is_marked else 'timestamp'})"
        steps = {"marked_ms": ms if is_marked else none, "clock_ms": none if is_marked else ms}
    elif are_numbers(values) and not spellings(values):
        unix = parse_unix(cell, "marked_ms")
        steps, faults = unix.steps | {"clock_ms": none}, unix.faults
    else:
        steps = _text_steps(cell, [s for s in spellings(values) if DATES.get(s.date) in (None, order)])

    is_real = f"between {_YEAR_1000_MS} and {_YEAR_9999_MS}"
    clock = "clock_ms"
    if has_clock:
        clock = "joined_ms"
        steps[clock] = f"coalesce(clock_ms // {_DAY_MS} * {_DAY_MS} + time_of_day_ms, clock_ms)"
    steps["instant_ms"] = (
        f"case when {clock} {is_real} then {_to_instant(clock, zones.unmarked)} "
        f"when marked_ms {is_real} then marked_ms end"
    )
    local = _to_local("instant_ms", zones.days)
    steps["local_ms"] = f"coalesce({clock}, {local})" if zones.days == zones.unmarked else local
    return Parsed(steps, ("instant_ms", "local_ms"), faults)


def _text_steps(cell: Cell, usual: Sequence[Spelling]) -> dict[str, str]:
    """A format that fails costs ten times one that fits, so those of the first rows go first."""
    dates = dict.fromkeys([*(spelling.date for spelling in usual if spelling.date in DATES), "%Y-%m-%d"])

    def read(text: str, formats: Sequence[str]) -> str:
        sql_type = "timestamptz" if "%z" in formats[0] else "timestamp"
        return f"epoch_ms(try_strptime({text}, [{literals(formats)}])::{sql_type})"

    def any_of(zones: Sequence[str]) -> str:
        formats = [date + clock + zone for date in dates for clock in CLOCKS for zone in zones if clock or not zone]
        return read(f"trim({cell.text})", formats)

    def usual_of(is_marked: bool) -> list[str]:
        return [read(cell.text, [s.date + s.clock + s.zone]) for s in usual if bool(s.zone) == is_marked]

    has_zone = rf"regexp_matches({cell.text}, '\d[ T][\d:.]+( [AP]M)? ?(Z|UTC|[-+][\d:]+) *$')"
    clock = [*usual_of(False), f"case when not {has_zone} then {any_of([''])} end"]
    marked = [*usual_of(True), f"case when {has_zone} then coalesce({any_of(ZONES[:2])}, {any_of(ZONES[2:])}) end"]
    steps = {"clock_ms": f"coalesce({', '.join(clock)})", "marked_ms": f"coalesce({', '.join(marked)})"}
    first, second = ("marked_ms", "clock_ms") if usual and usual[0].zone else ("clock_ms", "marked_ms")
    return {first: steps[first], second: f"case when {first} is null then {steps[second]} end"}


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
