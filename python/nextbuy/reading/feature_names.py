"""Which column of which file each --feature means."""

import hashlib
import re
import shlex
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from nextbuy.errors import Refusal
from nextbuy.reading.matching import Match, listed, named_places
from nextbuy.tasks.layout import Field

# What `items:price` may start with, and the inputs whose files have such columns.
_FILES = {"events": "log", "own_orders": "log", "impressions": "log", "items": "items", "user_file": "users"}
_FORM = re.compile(r"(?:(log|items|users):)?(.*?)(?::(number|category))?", re.DOTALL)


@dataclass(frozen=True)
class Feature:
    # As the file's header has it.
    name: str
    # Of the view.
    column: str
    input: str
    # `number` or `category`, where the user said which.
    kind: str | None

    @property
    def cell(self) -> str:
        """The column of its text in the parsed files, where a name that ends in `_id` would be an id's."""
        return f"{self.column}__text"


def with_features(matches: Sequence[Match], given: Sequence[str]) -> tuple[list[Match], list[Feature]]:
    """The matches with a field for each feature that they hold."""
    matches = list(matches)
    features: dict[str, Feature] = {}
    for text in given:
        feature, places = _find(matches, text)
        if features.setdefault(feature.column, feature) != feature:
            first = features[feature.column].name
            raise Refusal(f"--feature {first} and {text} would both be {feature.column}. Give one, or rename a column.")
        for index, place in places.items():
            matches[index] = _with_field(matches[index], feature, place)
    return matches, sorted(features.values(), key=lambda feature: feature.column)


def column_of(name: str) -> str:
    """A name that is safe in SQL. A digest stands for the letters that ASCII lacks."""
    letters = "".join(one for one in unicodedata.normalize("NFKD", name.lower()) if not unicodedata.combining(one))
    words = re.findall("[a-z0-9]+", letters)
    if not words or re.search(r"[^\Wa-z0-9_]", letters):
        words.append(hashlib.sha256(letters.encode()).hexdigest()[:6])
    return "_".join(["feature", *words])


def _find(matches: Sequence[Match], text: str) -> tuple[Feature, dict[int, int]]:
    """The feature, and its place in each of the `matches` that has it, by their index."""
    parts = _FORM.fullmatch(text)
    assert parts
    where, name, kind = parts.groups()
    files = {n: found for n, found in enumerate(matches) if found.layout.input in _FILES}
    files = {n: found for n, found in files.items() if where in (None, _FILES[found.layout.input])}
    inputs: defaultdict[str, dict[int, int]] = defaultdict(dict)
    for index, found in files.items():
        places = named_places(found.head, name) if not name.isdigit() or _FILES[found.layout.input] == "log" else []
        if len(places) > 1:
            raise Refusal(f"{found.head.name} has {len(places)} columns named {name!r} (--feature). Rename one.")
        if places:
            inputs[found.layout.input][index] = places[0]
    if not inputs:
        columns = listed(list(dict.fromkeys(column for found in files.values() for column in found.head.columns)))
        raise Refusal(
            f"--feature {text}: no column {name!r} is in the log, the --items file or the --users file."
            + (f" The columns found are: {columns}." if columns else "")
        )
    if len(inputs) > 1:
        names = " and ".join(files[min(found)].head.name for found in inputs.values())
        choices = dict.fromkeys(shlex.quote(f"{_FILES[input]}:{text}") for input in inputs)
        fix = f"Choose with --feature {' or '.join(choices)}." if len(choices) > 1 else "Rename one."
        raise Refusal(f"--feature {text}: {names} each have such a column. {fix}")
    ((input, found_at),) = inputs.items()
    head = files[min(found_at)].head
    for index, found in files.items():
        if found.layout.input == input and found.head.rows and index not in found_at:
            raise Refusal(f"--feature {text}: {head.name} has such a column, but {found.head.name} has not.")
    name = head.columns[found_at[min(found_at)]] if head.has_header else name
    return Feature(name, column_of(name), "events" if input == "own_orders" else input, kind), found_at


def _with_field(found: Match, feature: Feature, place: int) -> Match:
    if feature.column in found.places:
        return found
    fields = (*found.layout.fields, Field(feature.column, feature.cell, "feature", ""))
    return replace(found, layout=replace(found.layout, fields=fields), places={**found.places, feature.column: place})
