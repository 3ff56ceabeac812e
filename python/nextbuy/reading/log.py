"""From a log's parsed files to its rows: orders completed, and copies and placeholders marked in `left_out`."""

from collections.abc import Mapping, Sequence

from nextbuy.quoting import literal
from nextbuy.reading import amounts, orders, overlaps, views
from nextbuy.reading.matching import AMOUNTS
from nextbuy.reading.overlaps import Export
from nextbuy.reading.parse import Loaded
from nextbuy.reading.placeholders import without_placeholders
from nextbuy.reading.store import Store
from nextbuy.reading.words import MARKS
from nextbuy.tasks.inputs import COLUMNS
from nextbuy.tasks.layouts import NO_ITEM
from nextbuy.tasks.task import Task

_WORKING_COLUMNS = {
    "left_out": "text",
    "cancelled": "text",
    "refunded": "text",
    "row_in_file": "bigint",
    "export": "int",
}


def events(
    store: Store,
    task: Task,
    files: Sequence[Loaded],
    order_files: Sequence[Loaded],
    ids: Sequence[str],
    kind_of: Mapping[str, str],
) -> str:
    exports = overlaps.find_exports(store, files)
    roles = _roles(files)
    rows = orders.read_marks(store, _rows(exports, COLUMNS["events"]), files)
    if order_files:
        heads = _rows(overlaps.find_exports(store, order_files), COLUMNS["events"])
        heads = orders.with_cancellations(orders.read_marks(store, heads, order_files))
        rows = orders.join_orders(store, rows, heads, (files[0], order_files[0]), kind_of)
        roles |= _roles(order_files)
    else:
        # The order 0 of every view must not pass one visitor's id on to the next.
        rows = without_placeholders(store, rows, ids, roles & {"order"}, needs_user=True)
        rows = orders.fill_from_first_rows(store, rows, roles)
    if roles & set(MARKS):
        rows = orders.with_cancellations(rows)
    rows = overlaps.mark_copied_events(store, rows, exports)
    if files[0].match.layout.name.startswith("otto"):
        return rows
    if roles & set(AMOUNTS):
        rows = amounts.completed(rows)
    if not task.needs_items:
        rows = f"(select * replace (coalesce(item_key, {NO_ITEM}) as item_key) from {rows})"
        roles.discard("item")
    return without_placeholders(store, rows, ids, roles - {"order"}, needs_user=task.needs_users)


def impressions(store: Store, files: Sequence[Loaded], ids: Sequence[str]) -> tuple[str, int]:
    """The rows without their copies, as an impression is answered and counted once, and how many those were."""
    exports = overlaps.find_exports(store, files)
    read = _rows(exports, COLUMNS["impressions"])
    rows, copies = overlaps.mark_copied_impressions(store, read, exports), 0
    if rows != read:
        (copies,) = store.row(f"select count(left_out) from {rows}")
        rows = f"(from {rows} where left_out is null)"
    return without_placeholders(store, rows, ids, _roles(files), needs_user=True), copies


def _roles(files: Sequence[Loaded]) -> set[str]:
    return {role for file in files for role in file.match.places}


def _rows(exports: Sequence[Export], columns: Mapping[str, str]) -> str:
    """`export` is the place of the row's export among them."""
    files = [file for export in exports for file in export.files]
    export = "0"
    if len(exports) > 1:
        places = (f"{literal(file.path.name)}: {n}" for n, export in enumerate(exports) for file in export.files)
        export = f"map {{{', '.join(places)}}}[parse_filename(filename)]"
    selects = views.good_rows(files, f"{export} as export")
    return f"({views.union({**columns, **_WORKING_COLUMNS}, selects)})"
