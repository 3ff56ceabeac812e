"""What the reader made of the files, in sentences for the task's checks."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from nextbuy.quoting import literal
from nextbuy.reading.matching import Match, listed
from nextbuy.reading.overlaps import COPY


class Note(NamedTuple):
    name: str
    amount: int
    message: str


def notes(matches: Sequence[Match], passed_over: Sequence[str], copies: int, more: Sequence[Note]) -> list[str]:
    """SELECTs of a name, a count and a sentence."""
    alike = defaultdict(list)
    for found in matches:
        if not found.layout.input.startswith(("excluded", "unavailable")):
            roles = ", ".join(
                f"{'feature' if field.kind == 'feature' else field.role} = {_column(found, found.places[field.role])}"
                for field in found.fields
            )
            alike[found.layout.input, roles].append(found)

    rows = []
    for (input, roles), group in alike.items():
        name = group[0].head.name
        files = name + (f" and {len(group) - 1} more" if len(group) > 1 else "")
        rows.append((f"columns of {name} ({input})", len(group[0].places), f"Columns of {files}: {roles}."))
        if unused := list(dict.fromkeys(_column(found, place) for found in group for place in found.unused)):
            rows.append((f"columns of {name} ({input}) not used", len(unused), f"Not used there: {listed(unused)}."))
    if passed_over:
        message = f"Files passed over: {listed(passed_over, width=200)}."
        rows.append(("files passed over", len(passed_over), message))
    if copies:
        rows.append((COPY, copies, f"{copies} rows set aside: they come again in another file, or with their label."))
    return [
        f"select {literal(_printable(name))} as check_name, {amount} as amount, "
        f"{literal(_printable(message))} as message"
        for name, amount, message in [*rows, *more]
    ]


def _column(found: Match, place: int) -> str:
    return (found.head.has_header and found.head.columns[place]) or f"column {place + 1}"


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
