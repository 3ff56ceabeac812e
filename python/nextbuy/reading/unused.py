"""Columns without a role that hold behaviours or order states. Passing over one would invent purchases."""

import shlex
from collections import defaultdict
from collections.abc import Mapping, Sequence

from nextbuy.errors import Refusal
from nextbuy.quoting import read_parquet
from nextbuy.reading.cache import copy_to, fingerprint
from nextbuy.reading.matching import Match
from nextbuy.reading.options import Options
from nextbuy.reading.parse import Loaded
from nextbuy.reading.scans import refusing_unreadable, scan
from nextbuy.reading.store import Store
from nextbuy.reading.words import Word, is_purchase, known_words, status_spelling

# A column with more values in its first rows holds names, of which one may be any word.
FEW_VALUES = 20
KEPT_VALUES = 10_000
_HARM = {
    "behavior": ("behaviours", "every row would count alike"),
    "status": ("order states", "such orders would count as purchases"),
}


def refuse_unused_words(store: Store, files: Sequence[Loaded], options: Options, default_kind: str) -> None:
    """`default_kind` is what a row without a behaviour counts as."""
    behaviors: defaultdict[str, set[str]] = defaultdict(set)
    statuses: defaultdict[str, set[str]] = defaultdict(set)
    first: dict[str, Match] = {}
    for file in files:
        found = file.match
        for place, word, status in _words(store, file):
            column = found.head.columns[place] if found.head.has_header else str(place + 1)
            first.setdefault(column, found)
            # Beside a status that is used, only the rows that it lets through are at stake.
            if status and not is_purchase(status, options.kind_of):
                continue
            if "behavior" not in found.places:
                behaviors[column].add(word)
            if status or "status" not in found.places:
                statuses[column].add(status_spelling(word))

    mapped = {value: Word(kind, True) for value, kind in options.kind_of.items()}
    for role, columns in (("behavior", behaviors), ("status", statuses)):
        for column, values in columns.items():
            words = _behaviors_in(values, mapped, default_kind) if role == "behavior" else _statuses_in(values)
            if words and role not in options.columns:
                raise _refusal(first[column], column, role, words)


def _behaviors_in(values: set[str], mapped: Mapping[str, Word], default_kind: str) -> list[str]:
    """The known words, if one of them is telling, or if they are of several kinds and fill the column."""
    known = {**known_words("behavior"), **mapped}
    words = {value: known[value] for value in sorted(values) if value in known and not value.isdigit()}
    is_given_away = any(word.is_telling for word in words.values())
    if len(words) == len(values):
        kinds = {word.kind for word in words.values()}
        is_given_away = len(kinds) > 1 or (is_given_away and kinds != {default_kind})
    return list(words) if is_given_away else []


def _statuses_in(values: set[str]) -> list[str]:
    return [value for value, word in known_words("status").items() if word.is_telling and value in values]


def _words(store: Store, file: Loaded) -> list[tuple[int, str, str | None]]:
    """Each suspect column's place and values, by the row's status. A sorted file's first rows would not show them."""
    found, head = file.match, file.match.head
    places = [place for place in found.unused if _has_few_words(head.values(place))]
    if not places:
        return []
    entry = store.cache.entry(fingerprint(file.fingerprint, places), "words.parquet")
    if not entry.exists():
        status = f"c{found.places['status']}" if "status" in found.places else "null"
        words = ", ".join(f'c{place}::varchar as "{place}"' for place in places)
        sets = ", ".join(f'("{place}", status)' for place in places)
        select = f"""
            with cells as (select {words}, {status}::varchar as status from ({scan(head, found.places)})),
            counts as (select *, count(*) as rows from cells group by grouping sets ({sets}))
            select place::int as place, lower(trim(word)) as word, lower(trim(status)) as status
            from (unpivot counts on columns(* exclude (status, rows)) into name place value word)
            where trim(word) <> ''
            order by rows desc, place, word, status limit {KEPT_VALUES}
        """
        with store.cache.writing(entry) as aside, refusing_unreadable(head):
            copy_to(store.cursor, select, aside)
    return store.cursor.execute(f"from {read_parquet(entry)} order by all").fetchall()


def _has_few_words(values: Sequence[str]) -> bool:
    has_words = not values or any(not any(map(str.isdigit, value)) for value in values)
    return has_words and len(set(values)) <= FEW_VALUES


def _refusal(found: Match, column: str, role: str, words: Sequence[str]) -> Refusal:
    what, harm = _HARM[role]
    other = f" in place of {found.column_name(role)}" if role in found.places else ""
    keep = f"{role}={found.column_name(role) if other else ''}"
    return Refusal(
        f"{found.head.name}: the column {column!r} holds {what} ({', '.join(words[:5])}) but is not used, so {harm}. "
        f"Use it{other} with --column {shlex.quote(f'{role}={column}')}, or pass --column {shlex.quote(keep)} to "
        "leave it out."
    )
