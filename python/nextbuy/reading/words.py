"""The behaviours and order states that nextbuy knows, from the project's seeds."""

import csv
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from nextbuy.project import default_project

# The roles whose cell says yes or no: is the row undone?
MARKS = ("cancelled", "refunded")
UNDOING = "cancel|refund|return|(?:^|[^a])void"
# What databases and spreadsheets write for no date.
_NO_YEAR = "(0000|0001|1753|1899|1900|1969|1970|9999)"
NO = (
    r"[-0.,:/ $€£]*|false|f|n|no|nein|non|none|null|nan|nat|n/?a|\\n|(not?|non)[ _-].*|(not|un)(cancel|refund|return).*"
    rf"|{_NO_YEAR}[-/.]\d+[-/.]\d.*|\w+[-/. ]\w+,?[-/. ]{_NO_YEAR}( .*)?"
)
# A word, an amount or a date.
YES = rf"true|t|yes|y|x|ja|oui|s[ií]|.*({UNDOING}).*|[-($€£ ]*\d[\d., ]*[$€£)]?|\d+[-/. ]\w+[-/. ]\d.*|.*\b20\d\d\b.*"

_FILLER = "products?|items?|page|details?|list|event|add|added|remove|removed|to|from|begin|start|started"
_PHRASES = {
    "view": "view|viewed|click|clicked|seen",
    "cart": "cart|to basket|to bag",
    "buy": "purchased?|bought|ordered|placed order|order placed|checkout completed?|completed? (order|checkout)",
}


@dataclass(frozen=True)
class Word:
    kind: str
    is_telling: bool


@cache
def known_words(role: str) -> dict[str, Word]:
    """`role` is behavior or status."""
    with (default_project() / "seeds" / f"{role}_spellings.csv").open(encoding="utf-8", newline="") as file:
        return {row[role]: Word(row["kind"], row["is_telling"] == "true") for row in csv.DictReader(file)}


def spaced(text: str) -> str:
    """`ViewItem` and `view_item` are both `view item`."""
    return " ".join(re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", text))).lower()


def behavior_in(value: str) -> Word | None:
    """A known word, or a phrase made wholly of a tracker's words: `Viewed Product`, but not `Ocean View Print`."""
    if not value.isdigit() and (word := known_words("behavior").get(value.lower())):
        return word
    for kind, verbs in _PHRASES.items():
        if re.fullmatch(f"(({_FILLER}) )*({verbs})( ({_FILLER}))*", spaced(value)):
            return Word(kind, kind != "buy")
    return None


def status_spelling(value: str) -> str:
    """As the seed has it: WooCommerce's `wc-on-hold` is `on hold`."""
    return re.sub(r"[\s_-]+", " ", value.strip().lower()).removeprefix("wc ")


def is_purchase(status: str, kind_of: Mapping[str, str]) -> bool:
    """`kind_of` holds the user's own words."""
    known = known_words("status").get(status_spelling(status))
    return kind_of.get(status, known and known.kind) == "buy"
