"""Which files of a folder are the task's input, and whether they belong together."""

import calendar
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from nextbuy.errors import Refusal
from nextbuy.reading import pairing
from nextbuy.reading.heads import read_head
from nextbuy.reading.matching import AMOUNTS, Match, WrongLayout, known_names, match
from nextbuy.reading.sources import EXTENSIONS, Source
from nextbuy.tasks.layout import Layout
from nextbuy.warehouse import Connection

LOGS = ("events", "impressions", "orders")
_UNRELATED = re.compile(r"^(readme|licen[sc]e|sample\.|truth\.|(test|val|valid)_labels\.)|submi(t|ssion)", re.I)
_MONTHS = "|".join(name.lower() for name in (*calendar.month_name[1:], *calendar.month_abbr[1:]))
# What differs between the parts of one log. `v2` and `(2)` mark another copy, so they stay.
_PART_MARK = re.compile(
    rf"(?<![a-z])part[-_]\d+-[0-9a-f-]{{36}}.*|part[-_]?[a-z](?![a-z])|(?<![a-z])({_MONTHS})(?![a-z])|"
    r"(?P<kept>(?<![a-z])v\d+|\(\d+\))|[0-9a-f]{32}|\d+"
)
_PARTITION = re.compile("=[^/]*/")
_ENDINGS = re.compile(rf"(\.({EXTENSIONS}|snappy|gz|zip))+(?=/|$)")


def related(path: Path, sources: Sequence[Source]) -> list[Source]:
    """Without the read-me and the answers that come with a download, unless the user named that very file."""
    return [
        source
        for source in sources
        if (source.path == path and not source.member) or not _UNRELATED.search(source.file_name)
    ]


def select(
    cursor: Connection,
    path: Path,
    sources: Sequence[Source],
    layouts: Sequence[Layout],
    mapped: Mapping[str, str],
    needs_labels: bool = True,
) -> list[Match]:
    names = known_names(layouts, mapped)
    matches, refused, others = [], [], []
    for source in sources:
        head = None
        try:
            head = read_head(cursor, source, names)
            matches.append(match(head, layouts, mapped))
        except Refusal as error:
            refused.append((source, error))
            if head and isinstance(error, WrongLayout):
                others.append(head)

    inputs = {layout.input for layout in layouts}
    if "events" in inputs:
        matches += pairing.orders_and_lines(matches, others, mapped)
    elif "impressions" in inputs:
        # First, so that without an id column the rows to predict are numbered as in their own file.
        matches = pairing.unlabelled(matches, others, mapped, needs_labels) + matches
    used = {found.head.name for found in matches}
    refused = [(source, refusal) for source, refusal in refused if source.name not in used]
    matches = _without_uncut_twin(matches)

    for source, refusal in refused:
        if _belongs(source, refusal, matches, layouts):
            raise refusal
    wanted = [layout.input for layout in layouts if layout.input in LOGS] or [layouts[0].input]
    if not matches or (refused and not any(found.layout.input in wanted for found in matches)):
        raise _likeliest(path, [refusal for _, refusal in refused])

    groups = defaultdict(list)
    for found in matches:
        groups[found.layout.input, found.part, "clicked" in found.places].append(found)
    for (input, *_), group in groups.items():
        _refuse_rivals(input, group)
    return matches


def _without_uncut_twin(matches: list[Match]) -> list[Match]:
    """OTTO's testset.py leaves the whole test sessions, which hold the answers, beside the cut ones."""
    twins = {_stem(found.head.name) + "_full" for found in matches if found.layout.name == "otto"}
    return [found for found in matches if found.layout.name != "otto_whole" or _stem(found.head.name) not in twins]


def require_log(path: Path, wanted: str, matches: Sequence[Match]) -> None:
    logs = {found.layout.input: found for found in matches if found.layout.input in LOGS}
    if len(logs) > 1:
        raise _rivals("log", *logs.values())
    has_lines = any(found.layout.input == "lines" and found.part == "prior" for found in matches)
    if "orders" in logs and not has_lines:
        raise Refusal(f"{path} has orders but no order_products__prior file. Give the folder that holds both.")
    if not logs:
        found = ", ".join(found.head.name for found in matches[:5])
        raise Refusal(f"{path} has no {wanted}, only {found}. Give the folder that holds all the files.")


def _belongs(source: Source, refusal: Refusal, matches: Sequence[Match], layouts: Sequence[Layout]) -> bool:
    """Whether a file that cannot be read is part of the data, so that passing over it would lose rows."""
    in_use = {found.layout.name for found in matches}
    nearly = refusal.layout if isinstance(refusal, WrongLayout) and refusal.roles_found >= 3 else None
    return (
        source.file_name.lower().endswith(".zip")
        or any(_family(source.name) == _family(found.head.name) for found in matches)
        or any(layout.is_named(source.file_name) for layout in layouts if layout.name in in_use)
        or (nearly is not None and nearly.name in in_use)
    )


def _likeliest(path: Path, refusals: Sequence[Refusal]) -> Refusal:
    if not refusals:
        return Refusal(
            f"{path} holds no data file. nextbuy reads CSV, TSV, JSON Lines and Parquet, also in zip or gzip."
        )
    # A file that is broken outright is likelier to be the log than one that shares a single column with it.
    return max(refusals, key=lambda refusal: refusal.roles_found if isinstance(refusal, WrongLayout) else 1.5)


def _stem(name: str) -> str:
    return _ENDINGS.sub("", name.lower())


@cache
def _family(name: str) -> str:
    return _PART_MARK.sub(lambda mark: mark["kept"] or "#", _PARTITION.sub("=/", _stem(name)))


def _refuse_rivals(input: str, group: Sequence[Match]) -> None:
    """Several files are one input only as numbered or dated parts, no two of them the same."""
    what = "log" if input in ("events", "impressions") else f"{input.removeprefix('own_')} file"
    first = group[0]
    seen: dict[object, Match] = {}
    for found in group:
        head = found.head
        if _family(head.name) != _family(first.head.name):
            raise _rivals(what, first, found)
        content = (head.source and head.source.size, str(head.rows), *_PARTITION.findall(head.name))
        for mark in (_stem(head.name), content if head.rows else head.name):
            if seen.setdefault(mark, found) is not found:
                raise _rivals(what, seen[mark], found)
        if head.rows and first.head.rows and (odd := (found.places.keys() ^ first.places.keys()) - set(AMOUNTS)):
            raise Refusal(
                f"{first.head.name} and {head.name} are parts of one {what}, but only one of them has a column for "
                f"{', '.join(sorted(odd))}. Give them the same columns."
            )


def _rivals(what: str, first: Match, second: Match) -> Refusal:
    return Refusal(
        f"{first.head.name} and {second.head.name} could both be the {what}. Give the one to use, or move the other "
        "away. Parts of one log hold different rows, and their names differ only in a number or a date."
    )
