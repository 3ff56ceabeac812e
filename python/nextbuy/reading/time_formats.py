"""The one list of ways to write a time, and which of them a column's first values have."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

# Each date format, with the date_order that it needs. A time is a date, a clock and a zone.
DATES: dict[str, str | None] = {
    **dict.fromkeys(("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y年%m月%d日", "%d-%b-%Y", "%d-%b-%y", "%d/%b/%Y")),
    **dict.fromkeys(("%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y", "%b %d %Y", "%B %d %Y")),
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
CLOCKS = ("%H:%M:%S", "%H:%M:%S.%n", "%H:%M", "%I:%M:%S %p", "%I:%M:%S.%n %p", "%I:%M %p")
# Times that are all digits, and are no unix time of this age.
COMPACT = {"%Y%m%d": r"(19|20)\d{6}", "%Y%m%d%H%M%S": r"(19|20)\d{12}", "%Y%m%d%H": r"20[0-2]\d[01]\d[0-3]\d[0-2]\d"}
# A spreadsheet's day numbers for 1990 and 2040. Counters and offsets start far below.
FIRST_SERIAL, LAST_SERIAL = 32_874, 51_136
# Any time, once its spaces are single and plain. The groups are the date, the clock and the zone.
PARTS = (
    r"(?i)^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(.*?)"
    r"(?:(?:,? |T|,? at )(\d\d?(?::[\d:.]+)?(?: ?[AP]M)?) ?(Z|UTC|GMT|(?:UTC|GMT)?[-+]\d\d(?::?\d\d)?)?)?$"
)

_JOINED_CLOCKS = (*(joint + clock for joint in (" ", "T", ", ") for clock in (*CLOCKS, "%H")), "")
_ZONES = ("%z", " %z", "Z", " UTC")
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


@dataclass(frozen=True)
class Spelling:
    date: str
    clock: str = ""
    zone: str = ""


@cache
def pattern(format: str) -> str:
    pieces = re.findall("%.|.", format)
    return "".join(_DIRECTIVES.get(piece, r"\d\d?") if piece[0] == "%" else re.escape(piece) for piece in pieces)


def spellings(values: Sequence[str]) -> list[Spelling]:
    """The whole formats that the values could have, commonest first. There are none for unix times."""
    for format, digits in COMPACT.items():
        if values and sum(bool(re.fullmatch(digits, value)) for value in values) > 0.9 * len(values):
            return [Spelling(format)]
    if are_numbers(values):
        return []
    found = Counter(spelling for value in values for spelling in _spellings_of_shape(_shape(value)))
    return [spelling for spelling, _ in found.most_common()]


def date_formats(value: str) -> list[str]:
    return _date_formats_of_shape(_shape(" ".join(value.split())))


def are_numbers(values: Sequence[str]) -> bool:
    return 2 * sum(bool(re.fullmatch(_NUMBER, value)) for value in values) > len(values)


def are_serials(values: Sequence[str]) -> bool:
    numbers = [float(value.replace(",", ".")) for value in values if re.fullmatch(_NUMBER, value)]
    return sum(FIRST_SERIAL <= number < LAST_SERIAL for number in numbers) > 0.9 * len(numbers)


def _shape(value: str) -> str:
    return re.sub(r"\d", "0", value[:100])


@cache
def _date_formats_of_shape(shape: str) -> list[str]:
    parts = re.match(PARTS, shape)
    return [date for date in DATES if parts and re.fullmatch(pattern(date), parts[1])]


@cache
def _spellings_of_shape(shape: str) -> list[Spelling]:
    return [
        Spelling(date, clock, zone)
        for date in DATES
        if (start := re.match(pattern(date) + r"(?!\d)", shape))
        for clock in _JOINED_CLOCKS
        for zone in (("", *_ZONES) if clock else ("",))
        if re.fullmatch(pattern(clock + zone), shape[start.end() :])
    ]
