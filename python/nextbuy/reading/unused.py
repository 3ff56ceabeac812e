"""Columns without a role that say which rows are purchases, or whose. Passing over one would change the answer."""

import re
import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nextbuy.errors import Refusal
from nextbuy.quoting import literal, read_parquet
from nextbuy.reading.cache import copy_to, fingerprint
from nextbuy.reading.matching import Match
from nextbuy.reading.notes import Note
from nextbuy.reading.options import Options
from nextbuy.reading.parse import Loaded
from nextbuy.reading.scans import refusing_unreadable, scan
from nextbuy.reading.store import Store
from nextbuy.reading.words import (
    MARKS,
    NO,
    UNDOING,
    Word,
    behavior_in,
    is_purchase,
    known_words,
    spaced,
    status_spelling,
)

# A column with more values in its first rows holds names, of which one may be any word.
FEW_VALUES = 20
KEPT_VALUES = 10_000
LEAST_ORDERS = 5
_BEHAVIOR_NAME = "interaction|(user )?(interaction|activity|event|action) ?(type|kind|code|name)( id)?"
_QUANTITY_NAME = r"(?!.*(stock|inventory|available|hand)).*(qty|quantity|\bunits\b)"
# These say who may or often does return things, not that this row came back.
_NO_MARK_NAME = (
    r"returning|able\b|return\w* (customer|visit|user|buyer|shopper|client|guest)"
    r"|\b(policy|window|period|days|deadline|until|rate|eligible|allowed|can|free|url|path|address|prior|lifetime)\b"
)
_DESCRIBING_NAME = (
    "(?!.*(status|state|transaction|event|action))"
    ".*((customer|visitor|user|buyer|client|product|ticket) ?(type|group|segment)|name|title|brand|category)"
)
_UNDONE_STATE = (
    "((order|item|sales?|customer|payment) )?(refund(ed)?|return(ed)?|cancel(l?ed|lation)?|void(ed)?|storn(o|iert)"
    "|credit (note|memo))( order| item| sale)?|(cancell?ed|refunded|returned|voided) .*"
)
_HARM = {
    "behavior": "holds behaviours ({}) but is not used, so every row would count alike",
    "status": "holds order states ({}) but is not used, so such orders would count as purchases",
    "quantity": "holds negative quantities but is not used, so returns would count as purchases",
    "order": "groups rows of which only the first has a user but is not used, so the others would have none",
} | dict.fromkeys(MARKS, "marks rows as cancelled or refunded but is not used, so they would count as purchases")


@dataclass(frozen=True)
class Count:
    """The rows that have one value in a column, and that the columns in use treat alike."""

    value: str
    status: str | None
    behavior: str | None
    is_undone: bool
    rows: int


def refuse_unused_words(store: Store, files: Sequence[Loaded], options: Options, default_kind: str) -> list[Note]:
    """`default_kind` is what a row without a behaviour counts as. A mark that is named as a feature gets a note."""
    columns: defaultdict[str, list[Count]] = defaultdict(list)
    first: dict[str, Match] = {}
    for file in files:
        for place, count in _counts(store, file):
            column = _name(file.match, place)
            first.setdefault(column, file.match)
            columns[column].append(count)
    doubts = [
        (first[column], column, role, words)
        for column, counts in columns.items()
        for role, words in _roles_of(first[column], column, counts, options, default_kind)
    ]
    doubts += [(file.match, column, "order", []) for file in files for column in _order_columns(file.match)]
    notes = []
    for found, column, role, words in sorted(doubts, key=lambda doubt: doubt[2] != "behavior"):
        if role in options.columns:
            continue
        if role not in MARKS or column in (_name(found, place) for place in found.unused):
            raise _refusal(found, column, role, words)
        flag = f"--column {shlex.quote(f'{role}={column}')}"
        notes.append(
            Note(f"rows marked {column}", 1, f"Rows marked {column} count as purchases, unless you pass {flag}.")
        )
    return notes


def _roles_of(
    found: Match, column: str, counts: Sequence[Count], options: Options, default_kind: str
) -> Iterator[tuple[str, list[str]]]:
    """The roles that the column may have, each with the words that say so."""
    name = spaced(column)
    passed = [count for count in counts if not count.status or is_purchase(count.status, options.kind_of)]
    bought = [count for count in passed if not count.is_undone and _is_bought(count.behavior, options)]
    if _is_mark(name):
        if _marks_purchases(name, counts, bought):
            yield next((role for role in MARKS if role not in found.places), MARKS[0]), []
    elif _is_quantity(found, name):
        if any(count.value == "true" for count in bought):
            yield "quantity", []
    else:
        values = {count.value for count in passed if "behavior" not in found.places}
        if behaviors := _behaviors_in(name, values, options, default_kind):
            yield "behavior", behaviors
        # Beside a status that is used, a row without one may yet take its order's.
        states = {status_spelling(count.value) for count in bought if count.status or "status" not in found.places}
        if statuses := _statuses_in(states, not behaviors and not re.match(_DESCRIBING_NAME, name)):
            yield "status", statuses


def _is_bought(behavior: str | None, options: Options) -> bool:
    word = behavior_in(behavior or "")
    return options.kind_of.get(behavior or "", word.kind if word else "buy") == "buy"


def _is_mark(name: str) -> bool:
    return bool(re.search(UNDOING, name)) and not re.search(_NO_MARK_NAME, name)


def _is_quantity(found: Match, name: str) -> bool:
    return "quantity" not in found.places and bool(re.match(_QUANTITY_NAME, name))


def _marks_purchases(name: str, counts: Sequence[Count], bought: Sequence[Count]) -> bool:
    """What stands on every row marks none. An amount may be a part, so there the status need only explain most."""
    marked = sum(count.rows for count in counts if count.value == "true")
    missed = sum(count.rows for count in bought if count.value == "true" and not re.search(UNDOING, count.status or ""))
    return marked < sum(count.rows for count in counts) and missed > (
        marked / 2 if re.search("amount|total", name) else 0
    )


def _behaviors_in(name: str, values: set[str], options: Options, default_kind: str) -> list[str]:
    """The known words, if one of them is telling, or if they are of several kinds and fill the column."""
    if len(values) > 1 and re.fullmatch(_BEHAVIOR_NAME, name):
        return sorted(values)
    mapped = {value: Word(kind, True) for value, kind in options.kind_of.items() if not value.isdigit()}
    words = {value: word for value in sorted(values) if (word := mapped.get(value.lower()) or behavior_in(value))}
    is_given_away = any(word.is_telling for word in words.values())
    kinds = {word.kind for word in words.values()}
    if re.match(_DESCRIBING_NAME, name):
        is_given_away = is_given_away and len(kinds) > 1
    elif len(words) == len(values):
        is_given_away = len(kinds) > 1 or (is_given_away and kinds != {default_kind})
    return list(words) if is_given_away else []


def _statuses_in(values: set[str], takes_phrases: bool) -> list[str]:
    telling = {value for value, word in known_words("status").items() if word.is_telling}
    return sorted(
        value for value in values if value in telling or (takes_phrases and re.fullmatch(_UNDONE_STATE, value))
    )


def _order_columns(found: Match) -> Iterator[str]:
    """Those by which most rows that lack a user follow one that has it."""
    if found.layout.name != "own" or "order" in found.places or "user" not in found.places:
        return
    rows = [row for row in found.head.rows if len(row) == len(found.head.columns)]
    has_user = [bool(row[found.places["user"]].strip()) for row in rows]
    for place in found.without_role:
        groups = defaultdict(list)
        for row, is_named in zip(rows, has_user, strict=True):
            groups[row[place]].append(is_named)
        followers = [len(group) - 1 for group in groups.values() if group[0] and len(group) > 1]
        is_on_first_rows = not any(any(group[1:]) for group in groups.values())
        if is_on_first_rows and len(followers) >= LEAST_ORDERS and 2 * sum(followers) > has_user.count(False):
            yield _name(found, place)


def _name(found: Match, place: int) -> str:
    return found.head.columns[place] if found.head.has_header else str(place + 1)


def _counts(store: Store, file: Loaded) -> list[tuple[int, Count]]:
    """Each suspect column's place, with its `Count`s. A sorted file's first rows would not show them."""
    found, head = file.match, file.match.head
    cells = {place: cell for place in found.without_role if (cell := _suspect_cell(found, place))}
    if not cells:
        return []
    used = defaultdict(lambda: "null::varchar", {role: f"c{place}::varchar" for role, place in found.places.items()})
    is_undone = " or ".join([_is_negative(used["quantity"]), *(_is_marked(used[role]) for role in MARKS)])
    columns = ", ".join(f'({cell})::varchar as "{place}"' for place, cell in cells.items())
    columns += f", {used['status']} as status, {used['behavior']} as behavior, {is_undone} as is_undone"
    entry = store.cache.entry(fingerprint(file.fingerprint, columns), "words.parquet")
    if not entry.exists():
        sets = ", ".join(f'("{place}", status, behavior, is_undone)' for place in cells)
        select = f"""
            with cells as (select {columns} from ({scan(head, found.places)})),
            counts as (select *, count(*) as rows from cells group by grouping sets ({sets}))
            select place::int, trim(word), lower(trim(status)), lower(trim(behavior)), is_undone, rows
            from (unpivot counts on columns(* exclude (status, behavior, is_undone, rows)) into name place value word)
            where trim(word) <> ''
            order by rows desc, place, word, status, behavior, is_undone limit {KEPT_VALUES}
        """
        with store.cache.writing(entry) as aside, refusing_unreadable(head):
            copy_to(store.cursor, select, aside)
    counted = store.cursor.execute(f"from {read_parquet(entry)} order by all").fetchall()
    return [(place, Count(*count)) for place, *count in counted]


def _suspect_cell(found: Match, place: int) -> str | None:
    """What to count of the column, if anything."""
    name, cell, values = spaced(_name(found, place)), f"c{place}::varchar", set(found.head.values(place))
    if _is_mark(name):
        return _is_marked(cell)
    if _is_quantity(found, name):
        return _is_negative(cell)
    has_words = not values or any(not any(map(str.isdigit, value)) for value in values)
    kinds = {word.kind for word in map(behavior_in, values) if word and (word.is_telling or word.kind == "buy")}
    is_suspect = (has_words and len(values) <= FEW_VALUES) or len(kinds) > 1 or re.fullmatch(_BEHAVIOR_NAME, name)
    return cell if is_suspect else None


def _is_marked(cell: str) -> str:
    return f"coalesce(not regexp_full_match(lower(trim({cell})), {literal(NO)}), false)"


def _is_negative(cell: str) -> str:
    return f"coalesce(regexp_matches({cell}, '^ *-.*[1-9]'), false)"


def _refusal(found: Match, column: str, role: str, words: Sequence[str]) -> Refusal:
    harm = _HARM[role].format(", ".join(dict.fromkeys(word.lower() for word in words[:5])))
    other = f" in place of {found.column_name(role)}" if role in found.places else ""
    keep = f"{role}={found.column_name(role) if other else ''}"
    return Refusal(
        f"{found.head.name}: the column {column!r} {harm}. "
        f"Use it{other} with --column {shlex.quote(f'{role}={column}')}, or pass --column {shlex.quote(keep)} to "
        "leave it out."
    )
