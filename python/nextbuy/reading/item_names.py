"""Items' names from the log's own lines. They are only shown, so a doubt about one never stops a run."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from nextbuy.quoting import read_parquet
from nextbuy.reading.matching import Match, named_places
from nextbuy.reading.notes import Note
from nextbuy.reading.parse import Loaded
from nextbuy.reading.store import Store
from nextbuy.tasks.layout import bare_name
from nextbuy.tasks.layouts import LOGGED_NAME


def with_names(matches: Sequence[Match], mapped: Mapping[str, str]) -> tuple[list[Match], list[Note]]:
    """The matches with a field for the name in each log that has one. Roles and features choose their columns first."""
    given = mapped.get("name")
    if given == "":
        return list(matches), []
    in_item_file = any(found.layout.input == "items" and named_places(found.head, given or "") for found in matches)
    if in_item_file and bare_name(given or "") == "name":
        given = None  # The log's own `name` may be the customer's.
    matches = [_with_name(found, given) if _is_log_of_items(found) else found for found in matches]
    logs = [found for found in matches if _is_log_of_items(found)]
    if given and logs and not in_item_file and not any(_of_item(log, named_places(log.head, given)) for log in logs):
        message = f"--column name={given} is not used: no such column stands beside the item."
        return matches, [Note("name not used", 1, message)]
    return matches, []


def commonest_names(store: Store, files: Sequence[Loaded]) -> list[str]:
    """A SELECT of each item's most frequent name, so that a stray remark in the column does not win."""
    paths = [file.path for file in files if LOGGED_NAME in file.match.fields]
    if not paths:
        return []
    names = store.table(f"""
        select distinct on (item_key) item_key, {LOGGED_NAME.column} as name
        from {read_parquet(*paths)}
        where fault is null and item_key is not null and {LOGGED_NAME.column} not in ('', '(not set)')
        group by item_key, name
        order by item_key, count(*) desc, name
    """)
    return [f"from {names}"]


def _is_log_of_items(found: Match) -> bool:
    return found.layout.input == "events" and found.layout.mappable and "item" in found.places


def _with_name(found: Match, given: str | None) -> Match:
    usual = [
        place
        for tier in LOGGED_NAME.tiers
        for place in found.unused
        if found.head.has_header and _spellings(found, place) & tier
    ]
    places = _of_item(found, [*named_places(found.head, given or ""), *usual])
    if not places:
        return found
    layout = replace(found.layout, fields=(*found.layout.fields, LOGGED_NAME))
    return replace(found, layout=layout, places={**found.places, "name": places[0]})


def _spellings(found: Match, place: int) -> set[str]:
    """Beside `items.item_id`, `items.item_name` counts as `item_name`."""
    column, item = found.head.columns[place], found.head.columns[found.places["item"]]
    return {bare_name(column), bare_name(column.removeprefix(item.rpartition(".")[0] + "."))}


def _of_item(found: Match, places: Sequence[int]) -> list[int]:
    """Those that have one value for each item of a record."""
    head, items = found.head, found.head.list_of(found.places["item"])
    return [one for one in places if head.list_of(one) == items and not head.type_of(one).startswith(("MAP", "UNION"))]
