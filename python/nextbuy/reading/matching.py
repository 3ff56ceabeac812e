"""Which layout a file has, and where each of its roles is."""

import difflib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from nextbuy.errors import Refusal
from nextbuy.reading.heads import Head
from nextbuy.reading.layout import Field, Layout, plain


class Misfit(Refusal):
    """The file has none of the layouts. In a folder, it may simply be unrelated."""

    def __init__(self, message: str, roles_found: int = 0) -> None:
        super().__init__(message)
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
    return names | {plain(name) for name in mapped.values() if not name.isdigit()}


def match(head: Head, layouts: Sequence[Layout], mapped: Mapping[str, str]) -> Match:
    if not head.columns:
        raise Misfit(f"{head.name} is empty.")
    misfits = []
    for layout in layouts:
        is_named = layout.is_named(head.file_name)
        if layout.by_name_only and not is_named:
            continue
        given = mapped if layout.mappable else {}
        try:
            if head.has_header or any(name.isdigit() for name in given.values()):
                places = _by_name(head, layout, given)
            else:
                places = _by_order(head, layout, is_named or len(layouts) == 1)
        except Misfit as misfit:
            misfits.append((misfit.roles_found, is_named, layout.name == "own", misfit))
            continue
        if _shows_signs(head, layout, places) or (
            is_named and not (head.has_header and layout.fields[0].role == "user")
        ):
            return Match(head, layout, places)
    raise max(misfits, key=lambda misfit: misfit[:3])[3]


def _by_order(head: Head, layout: Layout, is_expected: bool) -> dict[str, int]:
    places = {role: place for place, role in enumerate(layout.order)}
    # An index column in front would shift the others, so spare columns need the signs to vouch for the order.
    spare = len(head.columns) - len(places)
    if places and spare >= 0:
        if layout.signs and _shows_signs(head, layout, places):
            return places
        if is_expected and not layout.signs and not spare:
            return places
    wanted = ", ".join(field.names.split()[0] for field in layout.fields if field.needs != "nothing")
    fix = "Add a header line"
    if layout.mappable:
        fix += ", or name the columns with --column ROLE=NAME (or ROLE=NUMBER, counting from 1)"
    raise Misfit(f"{head.name} has no header with {wanted}. Its first row is: {_listed(head.columns)}. {fix}.")


def _shows_signs(head: Head, layout: Layout, places: Mapping[str, int]) -> bool:
    for role, pattern in layout.signs.items():
        if role not in places:
            return False
        values = head.values(places[role])
        if 2 * sum(bool(re.fullmatch(pattern, value, re.IGNORECASE)) for value in values) < len(values):
            return False
    return True


def _by_name(head: Head, layout: Layout, mapped: Mapping[str, str]) -> dict[str, int]:
    given = {field.role: _given(head, mapped[field.role]) for field in layout.fields if field.role in mapped}
    taken = {place for found in given.values() for place in found}
    # --column describes the log. A file beside it may call the same thing by its usual name.
    is_log = layout.input in ("events", "impressions")
    candidates = {
        field.role: given[field.role]
        if field.role in given and (is_log or given[field.role])
        else _usual(head, field, taken)
        for field in layout.fields
    }
    places = {role: found[0] for role, found in candidates.items() if found}
    needed = {field.role: field for field in layout.fields if field.needs != "nothing"}
    columns = f"The columns found are: {_listed(head.columns)}."
    progress = len(places.keys() & (needed.keys() | set(layout.either)))

    for role in given:
        if is_log and mapped[role] and role not in places:
            raise Misfit(f"{head.name} has no column {mapped[role]!r} (--column {role}=...). {columns}", progress)
    missing = [field for role, field in needed.items() if role not in places]
    if missing:
        names = " and ".join(f"`{_usual_name(field)}`" for field in missing)
        flags = " ".join(f"--column {field.role}=NAME" for field in missing)
        fix = f"Say which to use with {flags}." if layout.mappable else "Correct the header."
        raise Misfit(f"{head.name}: {names} {'is' if len(missing) == 1 else 'are'} missing. {columns} {fix}", progress)
    if layout.either and not places.keys() & set(layout.either):
        flags = " or ".join(f"--column {role}=NAME" for role in layout.either)
        raise Misfit(f"{head.name} has no {' or '.join(layout.either)} column. {columns} Use {flags}.", progress)

    for role, found in candidates.items():
        if len(found) > 1:
            names = " and ".join(f"{head.columns[place]!r} (column {place + 1})" for place in found)
            fix = f"Choose with --column {role}=NAME or {role}=NUMBER." if layout.mappable else "Remove one."
            raise Refusal(f"{head.name}: {names} could each be the {role}. {fix}")
    if layout.input == "events" and "behavior" not in places and "behavior" not in mapped:
        _refuse_misspelt_behavior(head, places)
    return places


def _usual_name(field: Field) -> str:
    return "time" if field.names.startswith("timestamp ") else field.names.split()[0]


def _given(head: Head, name: str) -> list[int]:
    if not name:
        return []
    columns = list(enumerate(head.columns if head.has_header else ()))
    return (
        [place for place, column in columns if column == name]
        or [place for place, column in columns if plain(column) == plain(name) != ""]
        or [place for place in range(len(head.columns)) if str(place + 1) == name]
    )


def _usual(head: Head, field: Field, taken: set[int]) -> list[int]:
    columns = list(enumerate(head.columns if head.has_header else ()))
    for tier in field.tiers:
        if found := [place for place, column in columns if plain(column) in tier and place not in taken]:
            return found
    return []


def _refuse_misspelt_behavior(head: Head, places: Mapping[str, int]) -> None:
    """Passing over such a column would turn every view into a purchase."""
    for place, column in enumerate(head.columns):
        if place not in places.values() and difflib.get_close_matches(
            plain(column), ["behavior", "behaviortype"], 1, 0.8
        ):
            raise Refusal(
                f"{head.name}: is {column!r} the behaviour? If so, pass --column behavior={column}. "
                "If the log has no behaviours, pass --column behavior= with no name."
            )


def _listed(cells: Sequence[str]) -> str:
    return ", ".join(cell[:40] for cell in cells[:50]) + (", ..." if len(cells) > 50 else "")
