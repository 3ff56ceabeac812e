"""The one SELECT that takes a file from text to typed columns."""

from dataclasses import dataclass

from nextbuy.errors import Refusal
from nextbuy.reading import cells, times
from nextbuy.reading.cells import Cell, Parsed
from nextbuy.reading.layout import Field
from nextbuy.reading.matching import Match
from nextbuy.reading.options import Options
from nextbuy.reading.scans import scan
from nextbuy.reading.sql import literal, literals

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

    @property
    def fault(self) -> str:
        """The place in `faults` of the first that a row has."""
        branches = " ".join(f"when {fault.condition} then {place}" for place, fault in enumerate(self.faults))
        return f"case {branches} end" if branches else "null::int"

    def rows(self, *, numbered: bool = False) -> str:
        """The scan's columns and every step."""
        sql = scan(self.match.head, numbered=numbered or self.numbered)
        if role := self.match.layout.listed:
            cell = f"c{self.match.places[role]}"
            ids = rf"regexp_split_to_array(trim(coalesce({cell}::varchar, '')), '\s+')"
            sql = f"select * exclude ({cell}), unnest({ids}) as {cell}, generate_subscripts({ids}, 1) as place from ({sql})"
        for name, expression in self.steps.items():
            sql = f"select *, {expression} as {name} from ({sql})"
        return sql


def build_query(match: Match, options: Options, date_order: str | None, rows_before: int) -> Query:
    layout, head = match.layout, match.head
    days = options.timezone or layout.timezone
    zones = times.Zones(days, options.source_timezone or days)
    steps: dict[str, str] = {}
    outputs: list[str] = []
    faults: list[Fault] = []
    for field in match.fields:
        place = match.places[field.role]
        sql_type = "VARCHAR" if field.role == layout.listed else head.type_of(place)
        cell = Cell(f"c{place}", sql_type, decimal_comma=head.delimiter == ";")
        if field.piece:
            piece = f"{field.column}_piece"
            steps[piece] = f"regexp_extract({cell.text}, {literal(f'^{field.piece}$')}, 1)"
            faults.append(Fault(f"{piece} = ''", field.role, "is not of the form 42_clicks"))
            cell = Cell(piece)
        parsed = _parse(match, field, cell, date_order, zones)
        steps |= parsed.steps
        outputs += parsed.outputs
        faults += [Fault(condition, field.role, problem) for condition, problem in parsed.faults.items()]
        if field.needs == "value" or field.kind == "behavior" or field.column == layout.numbered == "impression_key":
            faults.append(Fault(_lacks_value(match, field, options), field.role))

    extra = dict(layout.derived)
    if match.part:
        extra["part"] = literal(match.part)
    if layout.listed:
        extra["position"] = "place"
    numbered = bool(layout.numbered) and layout.numbered not in outputs
    if numbered:
        extra[layout.numbered] = "place" if head.nested else f"record + {rows_before}"
    return Query(match, steps | extra, [*outputs, *extra], faults, numbered and not head.nested)


def _lacks_value(match: Match, field: Field, options: Options) -> str:
    ignored = [value for value, kind in options.kind_of.items() if kind == "ignore"]
    if field.role == "item" and ignored and "behavior" in match.places:
        # Sign-ins and searches have no item.
        return f"item_key is null and behavior not in ({literals(sorted(ignored))})"
    return f"{field.column} is null"


def _parse(match: Match, field: Field, cell: Cell, date_order: str | None, zones: times.Zones) -> Parsed:
    values = times.present(match.head.values(match.places[field.role]))
    if field.kind == "id":
        return cells.parse_id(cell, field.column)
    if field.kind == "time":
        if values and not (times.is_temporal(cell.type) or times.are_numbers(values) or times.spellings(values)):
            raise Refusal(
                f"{match.head.name}, {match.head.first_place}, column {match.column_name('time')}: {values[0][:60]!r} "
                "is not a time in a known format. Write times like 2024-03-31 18:05:00 or as unix time, or choose "
                "another column with --column time=NAME."
            )
        return times.parse_time(cell, values, date_order, zones)
    if field.kind == "unix":
        return times.parse_unix(cell, field.column)
    if field.kind in _NUMBER_TYPES:
        return cells.parse_number(cell, field.column, _NUMBER_TYPES[field.kind])
    if field.kind in ("behavior", "choice"):
        usual = sorted({value for value in values if value.isascii() and value.isalnum() and value == value.lower()})
        if field.kind == "choice":
            return cells.parse_choice(cell, field, usual[:8])
        return cells.parse_word(cell, field.column, usual[:8])
    return Parsed({field.column: cell.text if field.kind == "text" else cells.code(cell.text)}, (field.column,))
