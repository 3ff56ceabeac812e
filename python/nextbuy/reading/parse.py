"""One file to one Parquet file, unless the cache has it."""

import json
import uuid
from dataclasses import asdict, dataclass
from pathlib import Path

import duckdb
import pyarrow as pa
from pyarrow import parquet

from nextbuy.errors import Refusal
from nextbuy.reading import bad_rows, limits
from nextbuy.reading.cache import Cache, copy_to, file_state, fingerprint
from nextbuy.reading.cells import NOT_WHOLE
from nextbuy.reading.matching import Match
from nextbuy.reading.query import Query
from nextbuy.reading.scans import reading
from nextbuy.reading.sql import read_parquet

_YEAR_1971_MS = 365 * 86_400_000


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


def parse(
    cursor: duckdb.DuckDBPyConnection, query: Query, hopeful: Query, cache: Cache, set_aside: bool | None
) -> Loaded:
    """`hopeful` is a quicker form of `query`, tried first. `set_aside` is None where leaving rows out is no option."""
    match, head = query.match, query.match.head
    state = file_state(head.source.origin) if head.source else uuid.uuid4()
    mark = fingerprint(state, head.name, head.skip, match.layout.input, query.steps, query.faults, set_aside)
    rows, aside, note = (cache.entry(mark, ending) for ending in ("parquet", "set_aside.parquet", "json"))
    reused = rows.exists() and aside.exists() and note.exists()
    if not reused:
        with cache.writing(note) as new_note, cache.writing(aside) as new_aside, cache.writing(rows) as new_rows:
            with reading(head):
                try:
                    summary, bad = _convert(cursor, hopeful, new_rows, set_aside)
                except duckdb.InvalidInputException as error:
                    if NOT_WHOLE not in str(error):
                        raise
                    summary, bad = _convert(cursor, query, new_rows, set_aside)
            _write_set_aside(match, bad, new_aside)
            new_note.write_text(json.dumps(asdict(summary)))
    columns = tuple(column for column in query.outputs if not column.endswith("_id"))
    return Loaded(match, columns, rows, aside, Summary(**json.loads(note.read_text())), mark, reused)


def _convert(
    cursor: duckdb.DuckDBPyConnection, query: Query, path: Path, set_aside: bool | None
) -> tuple[Summary, list[bad_rows.BadRow]]:
    match = query.match
    bad_rows.forget_rejects(cursor)
    copy_to(cursor, f"select {', '.join(query.outputs)}, {query.fault} as fault from ({query.rows()})", path)
    rejects = bad_rows.take_rejects(cursor, match)

    ids = [column for column in query.outputs if column.endswith("_id")]
    counts = ", ".join(f"count({column})" for column in ["*", "fault", *ids])
    rows, faults, *texts = cursor.execute(f"select {counts} from {read_parquet(path)}").fetchall()[0]
    total, bad = faults + len(rejects), []
    if total:
        # A file with no good row is misread, not flawed.
        may_set_aside = set_aside is not None and rows > faults and total <= limits.SET_ASIDE_ROWS
        keep = may_set_aside and set_aside
        bad = bad_rows.find_bad_rows(cursor, query, rejects, faults > 0, total if keep else 1)
        if not keep:
            raise bad_rows.refusal(match.head, bad[0], total, may_set_aside)

    good = read_parquet(path) + (" where fault is null" if faults else "")
    if "time" in match.places:
        _refuse_1970(cursor, match, good)
    behaviors = _count_behaviors(cursor, match, good) if "behavior" in query.outputs else {}
    text_ids = [column for column, count in zip(ids, texts, strict=True) if count]
    return Summary(rows - faults, total, faults > 0, text_ids, behaviors), bad


def _refuse_1970(cursor: duckdb.DuckDBPyConnection, match: Match, rows: str) -> None:
    latest = cursor.execute(f"select max(instant_ms) from {rows}").fetchall()[0][0]
    if latest is not None and latest < _YEAR_1971_MS:
        example = "".join(f", such as {value!r}," for value in match.head.values(match.places["time"])[:1])
        raise Refusal(
            f"{match.head.name}, column {match.column_name('time')}: the times{example} all fall in 1970. They may be "
            "day numbers, spreadsheet serials or offsets. Write them as dates or unix time, or choose another column "
            "with --column time=NAME."
        )


def _count_behaviors(cursor: duckdb.DuckDBPyConnection, match: Match, rows: str) -> dict[str, int]:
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
