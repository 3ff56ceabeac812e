"""Files that are no log by themselves: orders and their lines, and impressions without labels."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from nextbuy.errors import Refusal
from nextbuy.reading.head import Head
from nextbuy.reading.matching import Match, WrongLayout, match, without_numbers
from nextbuy.reading.words import MARKS
from nextbuy.tasks.layout import Layout, bare_name
from nextbuy.tasks.layouts import OWN_LINES, OWN_ORDERS, UNLABELLED


def orders_and_lines(matches: Sequence[Match], others: Sequence[Head], mapped: Mapping[str, str]) -> list[Match]:
    """Those of the `others` that make a log together, or that give the log in `matches` its statuses."""
    if any(found.layout.input in ("orders", "lines") for found in matches):
        return []
    mapped = without_numbers(mapped)
    only_the_id = [replace(layout, fields=layout.fields[:1]) for layout in OWN_ORDERS]
    heads = [found.head for found in _matching(others, only_the_id, mapped)[0]]
    lines = _matching(heads, [OWN_LINES], mapped)[0]
    orders, errors = _matching(_without(heads, lines), OWN_ORDERS, mapped)
    logs = [found for found in matches if found.layout.input == "events"]
    if lines and orders:
        _refuse_absent_columns([*lines, *orders], mapped)
        return [*lines, *orders]
    if logs:
        lacks_status = all("order" in log.places and "status" not in log.places for log in logs)
        return [found for found in orders if lacks_status and found.places.keys() & {"status", *MARKS}]
    if orders:
        errors = _matching(_without(heads, orders), [OWN_LINES], mapped)[1]
    if errors and (lines or orders):
        raise max(errors, key=lambda error: error.roles_found if isinstance(error, WrongLayout) else math.inf)
    return []


def unlabelled(
    matches: Sequence[Match], others: Sequence[Head], mapped: Mapping[str, str], needs_labels: bool
) -> list[Match]:
    """Those of the `others` that lack only the click. A column of their own may be the click under another name."""
    labelled = [found for found in matches if found.layout.input == "impressions"]
    if (needs_labels and not labelled) or any(found.layout.name != "own" for found in labelled):
        return []
    names = {bare_name(column) for found in labelled for column in found.head.columns}
    return [
        found
        for found in _matching(others, [UNLABELLED], mapped)[0]
        if not labelled or all(bare_name(found.head.columns[place]) in names | {""} for place in found.unused)
    ]


def _without(heads: Sequence[Head], matches: Sequence[Match]) -> list[Head]:
    names = {found.head.name for found in matches}
    return [head for head in heads if head.name not in names]


def _matching(
    heads: Sequence[Head], layouts: Sequence[Layout], mapped: Mapping[str, str]
) -> tuple[list[Match], list[Refusal]]:
    matches, errors = [], []
    for head in heads:
        try:
            matches.append(match(head, layouts, mapped))
        except Refusal as error:
            errors.append(error)
    return matches, errors


def _refuse_absent_columns(matches: Sequence[Match], mapped: Mapping[str, str]) -> None:
    """--column may mean either file, but must mean one."""
    roles = {field.role for found in matches for field in found.layout.fields} - {"category"}
    for role, name in mapped.items():
        used = {bare_name(found.column_name(role)) for found in matches if role in found.places}
        if name and role in roles and bare_name(name) not in used:
            first, last = matches[0].head.name, matches[-1].head.name
            raise Refusal(f"Neither {first} nor {last} has a column {name!r} for --column {role}={name}.")
