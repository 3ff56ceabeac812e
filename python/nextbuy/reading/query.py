"""The one SELECT that takes a file from text to typed columns."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from nextbuy.errors import Refusal
from nextbuy.quoting import literal, literals
from nextbuy.reading import cells, nesting, times
from nextbuy.reading.amount_cells import parse_amount
from nextbuy.reading.cells import Cell, Parsed
from nextbuy.reading.head import Head
from nextbuy.reading.matching import Match
from nextbuy.reading.options import Options
from nextbuy.reading.scans import scan
from nextbuy.tasks.layout import Field

_WHOLE = re.compile(r"0|[1-9]\d{0,17}")
_NUMBER_TYPES = {"integer": "int", "ordinal": "bigint", "number": "double"}


@dataclass(frozen=True)
class Fault:
    condition: str
    role: str
    # What to say of the value. Empty where there is no value.
    problem: str = ""


@dataclass(frozen=True)
class Query:
    match: Match
    steps: dict[str, str]
    outputs: list[str]
    faults: list[Fault]
    numbered: bool
    # The same query for a date order that was found only while reading.
    with_date_order: Callable[[str], Query]

    def of(self, head: Head) -> Query:
        return replace(self, match=replace(self.match, head=head))

    @property
    def fault(self) -> str:
        """The place in `faults` of the first that a row has."""
        branches = " ".join(f"when {fault.condition} then {place}" for place, fault in enumerate(self.faults))
        return f"case {branches} end" if branches else "null::int"

    def rows(self, *, numbered: bool = False) -> str:
        """The scan's columns and every step."""
        sql = scan(self.match.head, self.match.places, numbered=numbered or self.numbered)
        if role := self.match.layout.listed:
            cell = f"c{self.match.places[role]}"
            ids = rf"regexp_split_to_array(trim(coalesce({cell}::varchar, '')), '\s+')"
            spread = f"unnest({ids}) as {cell}, generate_subscripts({ids}, 1) as place"
            sql = f"select * exclude ({cell}), {spread} from ({sql})"
        for name, expression in self.steps.items():
            sql = f"select *, {expression} as {name} from ({sql})"
        return sql


def build_query(
    match: Match, options: Options, date_order: str | None, rows_before: int, optimistic: bool = False
) -> Query:
    """An `optimistic` query takes all ids and times to be written like the first ones, and fails if it was wrong."""
    layout, head = match.layout, match.head
    days = options.timezone or layout.timezone
    zones = times.Zones(days, options.source_timezone or days)
    spread = nesting.row_list(head, match.places)
    steps: dict[str, str] = {}
    outputs: list[str] = []
    faults: list[Fault] = []
    for field in match.fields:
        if field.kind == "clock":
            continue
        place = match.places[field.role]
        sql_type = "VARCHAR" if field.role == layout.listed else head.type_of(place)
        cell = Cell(f"c{place}", sql_type, _decimal_marks(head, place))
        if field.kind == "time" and "clock" in match.places:
            clock = times.parse_clock(Cell(f"c{match.places['clock']}", head.type_of(match.places["clock"])))
            steps |= clock.steps
            faults += [Fault(condition, "clock", problem) for condition, problem in clock.faults.items()]
        if field.piece:
            piece = f"{field.column}_piece"
            steps[piece] = f"regexp_extract({cell.text}, {literal(f'^{field.piece}$')}, 1)"
            faults.append(Fault(f"{piece} = ''", field.role, "is not of the form 42_clicks"))
            cell = Cell(piece)
        if field.kind == "amount":
            parsed = parse_amount(cell, field.column, field.role in options.columns)
        else:
            parsed = _parse(match, field, cell, date_order, zones, optimistic)
        steps |= parsed.steps
        outputs += parsed.outputs
        faults += [Fault(condition, field.role, problem) for condition, problem in parsed.faults.items()]
        if field.needs == "value" or field.kind == "behavior" or field.column == layout.numbered == "impression_key":
            faults.append(Fault(_lacks_value(match, field, options), field.role))
    faults += _cut_time(match)

    extra = dict(layout.derived)
    if match.part:
        extra["part"] = literal(match.part)
    if layout.listed:
        extra["position"] = "place"
    numbered = bool(layout.numbered) and layout.numbered not in outputs
    if numbered and layout.numbered == "sequence" and nesting.is_events(spread):
        extra[layout.numbered] = "place"
    elif numbered:
        extra[layout.numbered] = f"{'row_number() over ()' if spread else 'record'} + {rows_before}"
    return Query(
        match,
        steps | extra,
        [*outputs, *extra],
        faults,
        numbered and not spread,
        lambda order: build_query(match, options, order, rows_before),
    )


def _decimal_marks(head: Head, place: int) -> str:
    if head.delimiter == ",":
        return "."
    return "," if any("," in value for value in head.values(place)) else ".,"


def _cut_time(match: Match) -> list[Fault]:
    """What is left of a time that was cut, such as 2014-12-1, may itself be a valid time."""
    head, last = match.head, match.head.width - 1
    if match.places.get("time") != last or len(head.open_row) != last + 1:
        return []
    before = head.values(last)[:-1]
    # Only padded times, ISO or unix, have one length to fall short of.
    is_padded = all(re.fullmatch(r"\d{4}-\d\d-\d\d([ T]\d\d.*)?|\d{10,}", value) for value in before)
    if not is_padded or len(set(map(len, before))) != 1 or len(head.open_row[last].strip()) >= len(before[0]):
        return []
    is_last = " and ".join(f"c{place} = {literal(cell)}" for place, cell in enumerate(head.open_row) if cell)
    return [Fault(is_last or "false", "time", "is cut short, and the file ends there")]


def _refuse_grouped_digits(match: Match, role: str, values: list[str]) -> None:
    """Read as text, such ids would match neither another file's nor the shop's own."""
    marks = ",.\xa0\u202f" if match.head.delimiter == ";" else ",\xa0\u202f"
    grouped = [value for value in values if not value.isdigit()]
    if grouped and all(re.fullmatch(rf"[1-9]\d{{0,2}}([{marks}]\d{{3}})+", value) for value in grouped):
        raise Refusal(
            f"{match.head.name}, column {match.column_name(role)}: {grouped[0]!r} is an id written with thousands "
            "separators. Export the column as text, or with no number format."
        )


def _product_names(field: Field) -> tuple[str, ...]:
    """Words for no value that may be what a product is called. Among a submission's products, None is no reorder."""
    if field.column != "item_key":
        return ()
    return ("NA",) if field.role == "products" else ("NA", "None")


def _lacks_value(match: Match, field: Field, options: Options) -> str:
    ignored = [value for value, kind in options.kind_of.items() if kind == "ignore"]
    if field.role == "item" and ignored and "behavior" in match.places:
        # Sign-ins and searches have no item.
        return f"item_key is null and behavior not in ({literals(sorted(ignored))})"
    return f"{field.column} is null"


def _parse(
    match: Match, field: Field, cell: Cell, date_order: str | None, zones: times.Zones, optimistic: bool
) -> Parsed:
    values = times.present(match.head.values(match.places[field.role]))
    if field.kind == "id":
        _refuse_grouped_digits(match, field.role, values)
        if optimistic and all(map(_WHOLE.fullmatch, values)):
            return cells.parse_whole_id(cell, field.column)
        return cells.parse_id(cell, field.column, _product_names(field))
    if field.kind == "time":
        if values and not times.are_times(cell, values):
            raise Refusal(
                f"{match.head.name}, {match.head.first_place}, column {match.column_name('time')}: {values[0][:60]!r} "
                "is not a time in a known format. Write times like 2024-03-31 18:05:00 or as unix time, or choose "
                "another column with --column time=NAME."
            )
        return times.parse_time(
            cell, values, date_order, zones, has_clock="clock" in match.places, optimistic=optimistic
        )
    if field.kind == "unix":
        return times.parse_unix(cell, field.column)
    if field.kind in _NUMBER_TYPES:
        return cells.parse_number(cell, field.column, _NUMBER_TYPES[field.kind])
    if field.kind in ("behavior", "word", "choice"):
        usual = sorted({value for value in values if value.isascii() and value.isalnum() and value == value.lower()})
        if field.kind == "choice":
            return cells.parse_choice(cell, field, usual[:8])
        return cells.parse_word(cell, field.column, usual[:8])
    return Parsed({field.column: cell.text if field.kind == "text" else cells.code(cell.text)}, (field.column,))
