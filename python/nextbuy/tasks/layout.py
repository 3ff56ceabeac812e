"""What a layout is: the declaration of one kind of file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

Kind = Literal[
    "id",
    "time",
    "clock",
    "unix",
    "behavior",
    "word",
    "choice",
    "integer",
    "ordinal",
    "number",
    "amount",
    "code",
    "text",
    "feature",
]


def bare_name(name: str) -> str:
    """A column name without case, padding or separators, so that `User ID` is `user_id`."""
    return re.sub(r"[\W_]", "", name).lower()


@dataclass(frozen=True)
class Field:
    """One column of a file, and the column of the view that it becomes."""

    role: str
    column: str
    kind: Kind
    # Header names. Those after a `|` count only where the file has none from before it.
    names: str
    # `column`: the file must have it. `value`: so must every row.
    needs: Literal["nothing", "column", "value"] = "nothing"
    choices: Mapping[str, str] = field(default_factory=dict)
    # A pattern whose group is the value, where a cell holds two.
    piece: str = ""

    @property
    def tiers(self) -> list[set[str]]:
        return [set(map(bare_name, tier.split())) for tier in self.names.split("|")]

    @property
    def optional(self) -> Field:
        return replace(self, needs="nothing")

    @property
    def filled(self) -> Field:
        return replace(self, needs="value")


@dataclass(frozen=True)
class Layout:
    name: str
    input: str
    fields: tuple[Field, ...]
    # A pattern for the data set's own file names. Such a file is never passed over as unrelated.
    file: str = ""
    # Whether only a file of that name has this layout.
    by_name_only: bool = False
    # A file with a header must have one of these among its names or first values. An own log may have the same roles.
    hallmarks: tuple[str, ...] = ()
    # Patterns, by role, that most of the first rows must match.
    signs: Mapping[str, str] = field(default_factory=dict)
    # The roles in order, for a file with no header.
    order: tuple[str, ...] = ()
    # Roles of which the file must have at least one.
    either: tuple[str, ...] = ()
    timezone: str = "UTC"
    # Further columns, as SQL over the parsed ones.
    derived: Mapping[str, str] = field(default_factory=dict)
    # The first of these parts is assumed unless the file's name has another.
    parts: tuple[str, ...] = ()
    # The column that takes the row's number, where the file has nothing for it.
    numbered: str = ""
    # The role whose cell is a list of ids with spaces between. Each id becomes a row.
    listed: str = ""
    # Whether --column applies.
    mappable: bool = False

    def is_named(self, file_name: str) -> bool:
        return bool(self.file and re.search(self.file, file_name, re.IGNORECASE))
