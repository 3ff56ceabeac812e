"""Which layout a file has, and where each of its roles is."""

import difflib
import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from nextbuy.errors import Refusal
from nextbuy.reading.head import Head
from nextbuy.reading.words import MARKS, known_words, status_spelling
from nextbuy.tasks.layout import Field, Layout, bare_name

AMOUNTS = ("price", "revenue")
_TIME_OF_DAY = r"([01]?\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d+)?)?\s?([AP]M)?"
# A spreadsheet writes a date as its midnight.
_HAS_TIME_OF_DAY = r"[ T](?!0?0:00(:00(\.0+)?)?$)\d\d?(:|$)|^\d{9,}|^\d+[.,]\d*[1-9]\d*$"
_DURATION = "duration|length|spent|elapsed|dwell|watch|play|wait"


class WrongLayout(Refusal):
    """The file does not have the layout. In a folder, it may simply be unrelated."""

    def __init__(self, message: str, layout: Layout | None = None, roles_found: int = 0) -> None:
        super().__init__(message)
        self.layout = layout
        self.roles_found = roles_found


@dataclass(frozen=True)
class Match:
    head: Head
    layout: Layout
    # Each role's place among the file's columns.
    places: Mapping[str, int]

    @property
    def fields(self) -> list[Field]:
        return [field for field in self.layout.fields if field.role in self.places]

    @property
    def unused(self) -> list[int]:
        return [place for place in range(len(self.head.columns)) if place not in self.places.values()]

    @property
    def without_role(self) -> list[int]:
        """The unused columns, and those that are only features or names."""
        taken = {self.places[field.role] for field in self.fields if field.kind != "feature" and field.role != "name"}
        return [place for place in range(len(self.head.columns)) if place not in taken]

    @property
    def part(self) -> str | None:
        """By the file's name, or else by the nearest folder that names a part."""
        for name in reversed(self.head.name.split("/")):
            for word in reversed(re.findall("[a-z]+", name.lower())):
                if word in self.layout.parts:
                    return word
        return self.layout.parts[0] if self.layout.parts else None

    def column_name(self, role: str) -> str:
        place = self.places[role]
        return self.head.columns[place] if self.head.has_header else f"{place + 1} ({role})"


def known_names(layouts: Iterable[Layout], mapped: Mapping[str, str]) -> set[str]:
    names = {name for layout in layouts for field in layout.fields for tier in field.tiers for name in tier}
    return names | set(map(bare_name, without_numbers(mapped).values()))


def without_numbers(mapped: Mapping[str, str]) -> dict[str, str]:
    """A column's number is its place in a whole log, and says nothing about another file."""
    return {role: name for role, name in mapped.items() if not name.isdigit()}


def match(head: Head, layouts: Sequence[Layout], mapped: Mapping[str, str]) -> Match:
    if not head.columns:
        raise WrongLayout(f"{head.name} is empty.")
    errors, doubtful = [], []
    for layout in layouts:
        is_named = layout.is_named(head.file_name)
        if layout.by_name_only and not is_named:
            continue
        given = mapped if layout.mappable else {}
        is_numbered = any(name.isdigit() for name in given.values())
        try:
            if not head.has_header and not is_numbered:
                return Match(head, layout, _by_order(head, layout, is_named or len(layouts) == 1))
            if _has_hallmark(head, layout):
                found = Match(head, layout, _by_name(head, layout, given))
                if _shows_signs(head, layout, found.places):
                    return _with_times_on_first_rows(_with_row_numbers(found))
                doubtful.append(found)
        except WrongLayout as error:
            errors.append((error.roles_found, is_named, layout.name == "own", error))
    # Its values are then refused one by one, which says more than a missing column would.
    if doubtful:
        return doubtful[0]
    raise max(errors, key=lambda ranked: ranked[:3])[3]


def _has_hallmark(head: Head, layout: Layout) -> bool:
    cells = [*head.columns, *(cell for row in head.rows for cell in row if len(cell) < 5)]
    return not layout.hallmarks or bool(set(map(bare_name, layout.hallmarks)) & set(map(bare_name, set(cells))))


def _by_order(head: Head, layout: Layout, is_expected: bool) -> dict[str, int]:
    places = {role: place for place, role in enumerate(layout.order)}
    spare = len(head.columns) - len(places)
    if len(places) > 1 and not any(map(str.isdigit, "".join(head.columns))) and re.search(r"\d", str(head.rows[1:2])):
        is_expected = False  # The first row is a header with unknown names.
    # An index column in front would shift the others, so only the signs can vouch for a file with spare columns.
    if places and ((is_expected and not spare) or (layout.signs and spare >= 0 and _shows_signs(head, layout, places))):
        return places
    wanted = ", ".join(_usual_name(field) for field in layout.fields if field.needs != "nothing")
    fix = "Add a header line"
    if layout.mappable:
        fix += ", or name the columns with --column ROLE=NAME (or ROLE=NUMBER, counting from 1)"
    raise WrongLayout(f"{head.name} has no header with {wanted}. Its first row is: {listed(head.columns)}. {fix}.")


def _shows_signs(head: Head, layout: Layout, places: Mapping[str, int]) -> bool:
    for role, pattern in layout.signs.items():
        if role not in places:
            return False
        values = head.values(places[role])
        shown = sum(bool(re.fullmatch(pattern, value, re.IGNORECASE)) for value in values)
        if (head.rows and not values) or 2 * shown < len(values):
            return False
    return True


def _by_name(head: Head, layout: Layout, mapped: Mapping[str, str]) -> dict[str, int]:
    given = {field.role: named_places(head, mapped[field.role]) for field in layout.fields if field.role in mapped}
    taken = {place for found in given.values() for place in found}
    # --column describes the log, and a file beside it may use the usual names. The category may be in either.
    binding = {role for role in given if layout.input in ("events", "impressions") and layout.name != "own_lines"}
    binding |= {role for role in given if not mapped[role] and layout.name in ("own_lines", "own_orders")}
    if layout.name == "own_lines" and bare_name(mapped.get("order", "")) == "id":
        given["order"] = _usual(head, layout.fields[0], set()) or given["order"]  # Their own `id` numbers the lines.
    if mapped.get("category"):
        binding.discard("category")
    candidates = {
        field.role: given.get(field.role) or ([] if field.role in binding else _usual(head, field, taken))
        for field in layout.fields
    }
    if "clock" in candidates and "clock" not in mapped:
        candidates["clock"] = _clocks(head, candidates)
    if "status" in candidates and "status" not in mapped:
        candidates["status"] = [place for place in candidates["status"] if _is_status(head, place, candidates)]
    for role in AMOUNTS:
        if role in candidates and role not in mapped and not _is_one_per_row(head, candidates, role):
            candidates[role] = []
    places = {role: found[0] for role, found in candidates.items() if found}
    if lack := _lack(head, layout, places, {role: mapped[role] for role in sorted(binding) if mapped[role]}):
        needed = {field.role for field in layout.fields if field.needs != "nothing"} | set(layout.either)
        raise WrongLayout(lack, layout, len(needed & places.keys()))
    for role, found in candidates.items():
        if len(found) > 1:
            names = " and ".join(f"{head.columns[place]!r} (column {place + 1})" for place in found)
            fix = f"Choose with --column {role}=NAME or {role}=NUMBER." if layout.mappable else "Remove one."
            raise Refusal(f"{head.name}: {names} could each be the {role}. {fix}")
    if layout.input == "events" and "behavior" not in places and "behavior" not in mapped:
        _refuse_misspelt_behavior(head, places)
    return places


def _lack(head: Head, layout: Layout, places: Mapping[str, int], mapped: Mapping[str, str]) -> str | None:
    columns = f"The columns found are: {listed(head.columns)}."
    for role, name in mapped.items():
        if role not in places:
            return f"{head.name} has no column {name!r} (--column {role}={name}). {columns}"
    missing = {field.role: field for field in layout.fields if field.needs != "nothing" and field.role not in places}
    if missing:
        names = " and ".join(f"`{_usual_name(field)}`" for field in missing.values())
        flags = " ".join(f"--column {role}=NAME" for role in missing)
        fix = f"Say which to use with {flags}." if layout.mappable else "Correct the header."
        return f"{head.name}: {names} {'is' if len(missing) == 1 else 'are'} missing. {columns} {fix}"
    if layout.either and not places.keys() & set(layout.either):
        flags = " or ".join(f"--column {role}=NAME" for role in layout.either)
        return f"{head.name} has no {' or '.join(layout.either)} column. {columns} Use {flags}."
    return None


def refuse_unused_category(matches: Sequence[Match], mapped: Mapping[str, str]) -> None:
    name = mapped.get("category")
    heads = [found.head for found in matches if found.layout.mappable and found.layout.input in ("events", "items")]
    if name and heads and not any(named_places(head, name) for head in heads):
        raise Refusal(
            f"{heads[0].name} has no column {name!r} (--column category={name}). "
            f"The columns found are: {listed(heads[0].columns)}."
        )


def _usual_name(field: Field) -> str:
    return field.names.split()[0]


def named_places(head: Head, name: str) -> list[int]:
    if not name:
        return []
    columns = list(enumerate(head.columns if head.has_header else ()))
    return (
        [place for place, column in columns if column == name]
        or [place for place, column in columns if bare_name(column) == bare_name(name) != ""]
        or [place for place in range(len(head.columns)) if str(place + 1) == name]
    )


def _usual(head: Head, field: Field, taken: set[int]) -> list[int]:
    columns = list(enumerate(head.columns if head.has_header else ()))
    clocks = {place for place, _ in columns if field.kind == "time" and _is_time_of_day(head, place)}
    for barred, tier in itertools.product((taken | clocks, taken), field.tiers):
        if found := [place for place, column in columns if bare_name(column) in tier and place not in barred]:
            return found
    return []


def usual_places(found: Match, role: str) -> list[int]:
    """The unused columns that have a usual name of the role."""
    fields = [field for field in found.layout.fields if field.role == role]
    return [place for field in fields for place in _usual(found.head, field, set(found.places.values()))]


def _is_one_per_row(head: Head, candidates: Mapping[str, list[int]], role: str) -> bool:
    if len(candidates[role]) != 1:
        return False
    (place,) = candidates[role]
    rows = [head.list_of(other) for other in (*candidates["item"][:1], *candidates["time"][:1])]
    return head.list_of(place) in ((), *rows) and not head.type_of(place).startswith(("MAP", "UNION"))


def _clocks(head: Head, candidates: Mapping[str, list[int]]) -> list[int]:
    """The columns that could give the time of day, if the time is only a date."""
    dates = [value for place in candidates["time"][:1] for value in head.values(place)]
    if not dates or any(re.search(_HAS_TIME_OF_DAY, date) for date in dates):
        return []
    taken = {place for role, found in candidates.items() if role != "clock" for place in found}
    clocks = [
        place
        for place, column in enumerate(head.columns)
        if place not in taken and _is_time_of_day(head, place) and not re.search(_DURATION, column, re.IGNORECASE)
    ]
    return [place for place in clocks if place in candidates["clock"]] or clocks


def _is_time_of_day(head: Head, place: int) -> bool:
    values = head.values(place)
    return 2 * sum(bool(re.fullmatch(_TIME_OF_DAY, value, re.IGNORECASE)) for value in values) > len(values)


def _is_status(head: Head, place: int, candidates: Mapping[str, list[int]]) -> bool:
    """A `state` may be a province, and an event's `status` a server's answer, so there the values decide."""
    name = bare_name(head.columns[place])
    if name != "state" and (name != "status" or not candidates["behavior"]):
        return True
    values = head.values(place)
    return 2 * sum(len(value) > 2 and status_spelling(value) in known_words("status") for value in values) > len(values)


def _with_row_numbers(found: Match) -> Match:
    """Where a state is on some rows only, their order tells whether it is the line's or the whole order's."""
    places = [found.places[role] for role in ("status", *MARKS) if role in found.places]
    if found.layout.name != "own" or all(len(found.head.values(place)) == len(found.head.rows) for place in places):
        return found
    return replace(found, layout=replace(found.layout, numbered="row_in_file"))


def _with_times_on_first_rows(found: Match) -> Match:
    """Where an order has its time on some rows only, rows may lack one, and are numbered to find the one above."""
    if found.layout.name != "own" or "order" not in found.places:
        return found
    places = found.places["order"], found.places["time"]
    cells = [[row[place].strip() for place in places] for row in found.head.rows if len(row) > max(places)]
    if not {order for order, time in cells if order and time} & {order for order, time in cells if not time}:
        return found
    fields = tuple(field.optional if field.role == "time" else field for field in found.layout.fields)
    return replace(found, layout=replace(found.layout, fields=fields, numbered="row_in_file"))


def _refuse_misspelt_behavior(head: Head, places: Mapping[str, int]) -> None:
    """Passing over such a column would turn every view into a purchase."""
    for place, column in enumerate(head.columns):
        if place not in places.values() and difflib.get_close_matches(
            bare_name(column), ["behavior", "behaviortype"], 1, 0.8
        ):
            raise Refusal(
                f"{head.name}: is {column!r} the behaviour? If so, pass --column behavior={column}. "
                "If the log has no behaviours, pass --column behavior= with no name."
            )


def listed(cells: Sequence[str], width: int = 40) -> str:
    return ", ".join(cell[:width] for cell in cells[:200]) + (", ..." if len(cells) > 200 else "")
