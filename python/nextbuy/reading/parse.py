"""One file to one Parquet file, unless the cache has it."""

import json
import uuid
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

import duckdb
import pyarrow as pa
from pyarrow import parquet

from nextbuy.errors import Refusal
from nextbuy.quoting import read_parquet
from nextbuy.reading import bad_rows, limits, quotes, times
from nextbuy.reading.cache import Cache, copy_to, file_state, fingerprint
from nextbuy.reading.cells import UNUSUAL
from nextbuy.reading.date_order import late_date_order
from nextbuy.reading.matching import Match
from nextbuy.reading.query import Query
from nextbuy.reading.scans import refusing_unreadable
from nextbuy.tasks.layouts import LOGGED_NAME
from nextbuy.warehouse import Connection

_YEAR_1971_MS = 365 * 86_400_000
_NAMED_BEHAVIORS = 50


@dataclass(frozen=True)
class Summary:
    rows_loaded: int
    rows_set_aside: int
    # Bad rows stay in the Parquet file, marked, because taking them out would mean writing it twice.
    has_faults: bool
    text_id_columns: list[str]
    behaviors: dict[str, int]


@dataclass(frozen=True)
class Loaded:
    match: Match
    columns: tuple[str, ...]
    path: Path
    set_aside: Path
    summary: Summary
    fingerprint: str
    reused: bool


def parse(cursor: Connection, query: Query, optimistic: Query, cache: Cache, set_aside: bool | None) -> Loaded:
    """`optimistic` is a quicker form of `query`, tried first. `set_aside` is None where no row may be left out."""
    match, head = query.match, query.match.head
    state = file_state(head.source.origin) if head.source else uuid.uuid4()
    form = head.name, head.skip, head.columns, head.folder_values, head.source and head.source.encoding
    mark = fingerprint(state, form, match.layout.input, query.steps, query.faults, set_aside)
    rows, aside, note = (cache.entry(mark, ending) for ending in ("parquet", "set_aside.parquet", "json"))
    reused = rows.exists() and aside.exists() and note.exists()
    if not reused:
        with cache.writing(note) as new_note, cache.writing(aside) as new_aside, cache.writing(rows) as new_rows:
            with refusing_unreadable(head):
                summary, bad = _convert(cursor, query, optimistic, new_rows, set_aside)
            _write_set_aside(match, bad, new_aside)
            new_note.write_text(json.dumps(asdict(summary)))
    # Ids' texts and items' names are gathered from the file once, and do not travel with each row.
    columns = tuple(column for column in query.outputs if not column.endswith("_id") and column != LOGGED_NAME.column)
    return Loaded(match, columns, rows, aside, Summary(**json.loads(note.read_text())), mark, reused)


def _write(cursor: Connection, queries: Sequence[Query], path: Path, condition: str = "true") -> Query:
    """Write the rows by the first of the `queries` that meets nothing unusual, and return that one."""
    query, *others = queries
    bad_rows.forget_rejects(cursor)
    select = f"select {', '.join(query.outputs)}, {query.fault} as fault from ({query.rows()}) where {condition}"
    try:
        copy_to(cursor, select, path)
    except duckdb.InvalidInputException as error:
        if UNUSUAL not in str(error) or not others:
            raise
        return _write(cursor, others, path, condition)
    return query


def _write_all_rows(
    cursor: Connection, query: Query, optimistic: Query, path: Path
) -> tuple[Query, list[bad_rows.BadRow]]:
    """Return the query used, and the lines with an open quote. Quotes get a second look only if one is in doubt."""
    head = query.match.head
    if head.format != "csv":
        return _write(cursor, [optimistic, query], path), []
    # DuckDB gives up on some open quotes and on a late change of line ends. Any other error comes again below.
    with suppress(duckdb.InvalidInputException):
        used = _write(cursor, [optimistic, query], path, quotes.quote_guard_sql(head))
        if not bad_rows.has_quoted_rejects(cursor):
            return used, []
    head, broken = quotes.settle_quotes(head)
    used = _write(cursor, [optimistic.of(head), query.of(head)], path)
    return used, [bad_rows.open_quote(line, text) for line, text in broken.items()]


def _has_dates_in_doubt(cursor: Connection, query: Query, path: Path) -> bool:
    places = [place for place, fault in enumerate(query.faults) if fault.problem == times.IN_DOUBT]
    return any(cursor.execute(f"from {read_parquet(path)} where fault = {n} limit 1").fetchall() for n in places)


def _convert(
    cursor: Connection, query: Query, optimistic: Query, path: Path, set_aside: bool | None
) -> tuple[Summary, list[bad_rows.BadRow]]:
    source = query.match.head.source
    query, open_quotes = _write_all_rows(cursor, query, optimistic, path)
    match, head = query.match, query.match.head
    rejects = bad_rows.take_rejects(cursor, match, source)
    if _has_dates_in_doubt(cursor, query, path) and (order := late_date_order(cursor, match)):
        query = _write(cursor, [query.with_date_order(order).of(head)], path)

    ids = [column for column in query.outputs if column.endswith("_id")]
    counts = ", ".join(f"count({column})" for column in ["*", "fault", *ids])
    rows, faults, *texts = cursor.execute(f"select {counts} from {read_parquet(path)}").fetchall()[0]
    total, bad = faults + len(rejects) + len(open_quotes), []
    if total:
        # A file with no good row is misread, not flawed.
        may_set_aside = set_aside is not None and rows > faults and total <= limits.SET_ASIDE_ROWS
        keep = may_set_aside and set_aside
        bad = bad_rows.find_bad_rows(cursor, query, rejects, faults > 0, total if keep else 1)
        bad = sorted([*bad, *open_quotes], key=lambda row: row.line)
        if not keep:
            raise bad_rows.refusal(head, bad[0], total, may_set_aside, _itemless_behaviors(cursor, query, path))

    good = read_parquet(path) + (" where fault is null" if faults else "")
    if "time" in match.places:
        _refuse_1970(cursor, match, good)
    behaviors = _count_behaviors(cursor, match, good) if "behavior" in query.outputs else {}
    text_ids = [column for column, count in zip(ids, texts, strict=True) if count]
    return Summary(rows - faults, total, faults > 0, text_ids, behaviors), bad


def _itemless_behaviors(cursor: Connection, query: Query, path: Path) -> list[str]:
    """Such as page_view, where other behaviours do have items."""
    if not {"behavior", "item_key"} <= set(query.outputs):
        return []
    found = cursor.execute(f"""
        select behavior from {read_parquet(path)} where behavior is not null group by behavior
        having count(item_key) = 0 and count(fault) > 0 and (select count(item_key) from {read_parquet(path)}) > 0
        order by behavior limit {_NAMED_BEHAVIORS}
    """)
    return [behavior for (behavior,) in found.fetchall()]


def _refuse_1970(cursor: Connection, match: Match, rows: str) -> None:
    latest = cursor.execute(f"select max(instant_ms) from {rows}").fetchall()[0][0]
    if latest is not None and latest < _YEAR_1971_MS:
        example = "".join(f", such as {value!r}," for value in match.head.values(match.places["time"])[:1])
        raise Refusal(
            f"{match.head.name}, column {match.column_name('time')}: the times{example} all fall in 1970. They may be "
            "day counters or offsets. Write them as dates or unix time, or choose another column "
            "with --column time=NAME."
        )


def _count_behaviors(cursor: Connection, match: Match, rows: str) -> dict[str, int]:
    query = f"select behavior, count(*) from {rows} group by behavior limit {limits.BEHAVIORS + 1}"
    counts = dict(sorted(cursor.execute(query).fetchall()))
    if len(counts) > limits.BEHAVIORS:
        raise Refusal(
            f"{match.head.name}, column {match.column_name('behavior')}: over {limits.BEHAVIORS:,} different "
            "values are too many to be behaviours. Choose another column with --column behavior=NAME."
        )
    return counts


def _write_set_aside(match: Match, rows: list[bad_rows.BadRow], path: Path) -> None:
    columns = {
        "input": pa.array([match.layout.input] * len(rows), pa.string()),
        "file": pa.array([match.head.name] * len(rows), pa.string()),
        "line": pa.array([row.line for row in rows], pa.int64()),
        "reason": pa.array([row.reason for row in rows], pa.string()),
        "text": pa.array([row.text for row in rows], pa.string()),
    }
    with path.open("wb") as file:
        parquet.write_table(pa.table(columns), file)
