"""The SELECT behind each view."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from nextbuy import warehouse
from nextbuy.errors import Refusal
from nextbuy.quoting import identifier, literal, literals, read_parquet
from nextbuy.reading import limits
from nextbuy.reading.parse import Loaded
from nextbuy.reading.store import Store
from nextbuy.reading.words import status_spelling
from nextbuy.warehouse import Connection


def create_view(
    connection: Connection, schema: str, name: str, columns: Mapping[str, str], selects: Sequence[str]
) -> None:
    """A view of all the `selects`, with nulls for the columns that one lacks."""
    view = f"{identifier(schema)}.{identifier(name)}"
    typed = ", ".join(f"{column}::{kind} as {column}" for column, kind in columns.items())
    connection.execute(f"create schema if not exists {identifier(schema)}")
    connection.execute(f"create or replace view {view} as select {typed} from ({union(columns, selects)})")
    connection.execute(f"comment on view {view} is {literal(warehouse.MARK)}")


def union(columns: Mapping[str, str], selects: Sequence[str]) -> str:
    nothing = ", ".join(f"null::{kind} as {column}" for column, kind in columns.items())
    return " union all by name ".join(f"({select})" for select in [f"select {nothing} where false", *selects])


def good_rows(files: Sequence[Loaded], *more: str) -> list[str]:
    """Files of the same shape share one scan, so that a year of daily files plans as fast as one."""
    groups = defaultdict(list)
    for file in files:
        groups[file.columns, file.summary.has_faults].append(file.path)
    return [
        f"select {', '.join([*columns, *more])} from {read_parquet(*paths)}"
        + (" where fault is null" if has_faults else "")
        for (columns, has_faults), paths in groups.items()
    ]


def set_aside_rows(files: Sequence[Loaded]) -> list[str]:
    paths = [file.set_aside for file in files if file.summary.rows_set_aside]
    return [f"from {read_parquet(*paths)}"] if paths else []


def behavior_counts(files: Sequence[Loaded], kind_of: Mapping[str, str]) -> list[str]:
    counts = sum((Counter(file.summary.behaviors) for file in files), Counter[str]())
    rows = ", ".join(
        f"({literal(behavior)}, {events}, {_text(kind_of.get(behavior))})"
        for behavior, events in sorted(counts.items())
    )
    return [f"from (values {rows}) as counted (behavior, events, kind)"] if rows else []


def status_counts(store: Store, events: str, kind_of: Mapping[str, str]) -> list[str]:
    """The commonest statuses, by behaviour. A column with more than these is refused for the unknown ones."""
    counts = store.rows(f"""
        select status, behavior, count(*) as events from {events} where status is not null and left_out is null
        group by all order by events desc, status, behavior limit {10 * limits.BEHAVIORS}
    """)
    rows = ", ".join(
        f"({literals([status, status_spelling(status)])}, {_text(behavior)}, {events}, {_text(kind_of.get(status))})"
        for status, behavior, events in counts
    )
    return [f"from (values {rows}) as counted (status, spelling, behavior, events, kind)"] if rows else []


def _text(value: str | None) -> str:
    return "null::text" if value is None else literal(value)


def text_ids(store: Store, files: Sequence[Loaded]) -> list[str]:
    """Every id that is not its own key, once."""
    paths = defaultdict(list)
    for file in files:
        for column in file.summary.text_id_columns:
            paths[column].append(file.path)
    if not paths:
        return []
    pairs = " union all ".join(
        f"select {column.removesuffix('_id')}_key as key, {column} as id from {read_parquet(*group)} "
        f"where {column} is not null and fault is null"
        for column, group in paths.items()
    )
    ids = store.table(f"select distinct key, id from ({pairs})")
    for (key,) in store.rows(f"select key from {ids} group by key having count(*) > 1 limit 1"):
        first, second = store.row(f"select min(id), max(id) from {ids} where key = {key}")
        raise Refusal(
            f"The ids {first!r} and {second!r} hash to the same key and would be taken for one. Rename either of them."
        )
    return [f"from {ids}"]
