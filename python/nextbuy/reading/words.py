"""The behaviours and order states that nextbuy knows, from the project's seeds."""

import csv
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from nextbuy.project import default_project


@dataclass(frozen=True)
class Word:
    kind: str
    is_telling: bool


@cache
def known_words(role: str) -> dict[str, Word]:
    """`role` is behavior or status."""
    with (default_project() / "seeds" / f"{role}_spellings.csv").open(encoding="utf-8", newline="") as file:
        return {row[role]: Word(row["kind"], row["is_telling"] == "true") for row in csv.DictReader(file)}


def status_spelling(value: str) -> str:
    """As the seed has it: WooCommerce's `wc-on-hold` is `on hold`."""
    return re.sub(r"[\s_-]+", " ", value.strip().lower()).removeprefix("wc ")


def is_purchase(status: str, kind_of: Mapping[str, str]) -> bool:
    """`kind_of` holds the user's own words."""
    known = known_words("status").get(status_spelling(status))
    return kind_of.get(status, known and known.kind) == "buy"
