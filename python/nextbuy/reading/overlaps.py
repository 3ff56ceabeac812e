"""Rows that two exports share. Only the periods that more than one export covers are searched."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from nextbuy.quoting import exact_path
from nextbuy.reading.parse import Loaded
from nextbuy.reading.store import Store, replacing

COPY = "already in another file"
Period = tuple[int, int]
_ALWAYS = (-(2**62), 2**62)
# What Spark, Hive and DuckDB call the files of one table.
_SHARD = re.compile(r"part[-_]\d{5}|part[-_.]\d+\.parquet|data_\d+\.parquet|\d{6}_\d+", re.IGNORECASE)
# A folder of this kind may hold a snapshot, which repeats the one before.
_SNAPSHOT = re.compile(r"(?:=\d{4}-?\d\d-?\d\d|=(?:19|20)\d\d[-_]?\d\d|(?:snapshot|export)\w*=)[^/]*/", re.IGNORECASE)
_MINUTE_MS, _DAY_MS = 60_000, 86_400_000
_LINE = ("user_key", "item_key", "behavior")
_DETAILS = ("order_key", "session_key", "quantity", "sequence")
_IMPRESSION = ("user_key", "item_key", "instant_ms", "position")


@dataclass(frozen=True)
class Export:
    """Files that were written together, so that equal rows in them are repeats and not copies."""

    files: list[Loaded]
    period: Period


def find_exports(store: Store, files: Sequence[Loaded]) -> list[Export]:
    """The one that ends last comes last."""
    groups = defaultdict(list)
    for file in files:
        groups[_export_name(file)].append(file)
    exports = [Export(group, _period(store, group) if len(groups) > 1 else _ALWAYS) for group in groups.values()]
    return sorted(exports, key=lambda export: export.period[1])


def _export_name(file: Loaded) -> str:
    layout, name = file.match.layout, file.match.head.name
    if layout.name.startswith("otto") or (not layout.name.startswith("own") and re.search("part|chunk", name, re.I)):
        return ""
    if partitioned := re.match(r"(.*?)[^/=]+=[^/]*/", name):
        return partitioned[1] + "".join(_SNAPSHOT.findall(name))
    path = PurePosixPath(name)
    return str(path.parent) if _SHARD.match(path.name) else name


def _period(store: Store, files: Sequence[Loaded]) -> Period:
    """From the Parquet footers, so that no row is read. Lines take their times from their orders."""
    if any(file.match.layout.name == "own_lines" for file in files):
        return _ALWAYS
    first, last = store.cursor.execute(f"""
        select min(stats_min_value::bigint), max(stats_max_value::bigint)
        from parquet_metadata([{", ".join(exact_path(file.path) for file in files)}])
        where path_in_schema = 'instant_ms'
    """).fetchall()[0]
    return (_ALWAYS[0], _ALWAYS[0] - 1) if first is None else (first, last)


def _shared_periods(exports: Sequence[Export], step: int = 1) -> list[Period]:
    """Each export is taken to cover whole `step`s."""
    shared: list[Period] = []
    covered = _ALWAYS[0] - step - 1
    for start, stop in sorted(export.period for export in exports if export.period[0] <= export.period[1]):
        first, last = start - start % step, stop - stop % step + step - 1
        if first <= (end := min(last, covered)):
            if shared and first <= shared[-1][1]:
                first, earlier_end = shared.pop()
                end = max(end, earlier_end)
            shared.append((first, end))
        covered = max(covered, last)
    return shared


def mark_copied_events(store: Store, rows: str, exports: Sequence[Export]) -> str:
    matches = [file.match for export in exports for file in export.files]
    if not matches[0].layout.name.startswith("own"):
        # The Alibaba logs give only the hour, so their rows repeat by chance however the log is split.
        key = [*_LINE, "instant_ms", *_DETAILS]
        return _mark(store, rows, _shared_periods(exports), key, "export", "status", 0.4)
    has_orders = all("order" in found.places for found in matches)
    if not (periods := _shared_periods(exports, _DAY_MS if has_orders else _MINUTE_MS)):
        return rows
    steps = f"select if(bool_and(instant_ms % {_MINUTE_MS} = 0), {_MINUTE_MS}, 1) as step from {rows} group by export"
    # A spreadsheet drops the seconds.
    (step,) = store.row(f"select coalesce(max(step), 1) from ({steps})")
    key = [f"instant_ms // {step}", *_DETAILS]
    if has_orders:
        # An order's line is the same line, whatever a later export has made of its time or quantity.
        key = ["order_key", f"local_ms // {_DAY_MS}", *(f"if(order_key is null, {part}, null)" for part in key)]
        key.append("coalesce(quantity < 0, false)")
    return _mark(store, rows, periods, [*_LINE, *key], "export", "status, instant_ms, quantity")


def mark_copied_impressions(store: Store, rows: str, exports: Sequence[Export]) -> str:
    """A labelled row outranks one without a label. With an id, it does so within one file too."""
    matches = [file.match for export in exports for file in export.files]
    periods = _shared_periods(exports)
    if not all("impression" in found.places for found in matches):
        return _mark(store, rows, periods, _IMPRESSION, "export", "clicked desc, impression_key")
    if matches[0].layout.name == "own":
        spans = f"select min(instant_ms) as first, max(instant_ms) as last from {rows} group by clicked is null"
        periods += store.rows(f"select max(first), min(last) from ({spans}) having count(*) = 2")
    return _mark(store, rows, periods, (*_IMPRESSION, "impression_key"), "export, clicked is null", "clicked desc")


def _mark(
    store: Store, rows: str, periods: Sequence[Period], key: Sequence[str], source: str, order: str, share: float = 0
) -> str:
    """The nth of some equal rows stays if no later source has an nth, and if copies are `share` of the periods."""
    is_shared = " or ".join(f"instant_ms between {first} and {last}" for first, last in periods if first <= last)
    if not is_shared:
        return rows
    columns = ", ".join(key)
    is_labelled = "clicked is not null desc, " if "position" in key else ""
    marked = store.table(f"""
        with numbered as (
            select *, row_number() over (partition by {columns}, {source} order by {order}) as nth
            from {rows} where {is_shared}
        )
        select * exclude (nth) replace (
            case
                when row_number() over (partition by {columns}, nth order by {is_labelled}export desc) > 1 then '{COPY}'
                else left_out
            end as left_out
        )
        from numbered
    """)
    copies, total = store.row(f"select count_if(left_out = '{COPY}'), count(*) from {marked}")
    return replacing(rows, is_shared, marked) if copies and copies >= share * total else rows
