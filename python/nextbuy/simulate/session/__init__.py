"""A stand-in for OTTO's log: four weeks of whole sessions, and the starts of the next week's."""

from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nextbuy.simulate.session.shop import Shop, open_shop
from nextbuy.simulate.session.visits import CLICK, Events, simulate_sessions
from nextbuy.simulate.tools import Columns, Floats, Integers, csv_writer, spread

SAMPLE_SCALE = 0.0004
DEMO_SCALE = 0.003

TRAIN_SESSIONS, TEST_SESSIONS = 12_900_000, 1_670_000
ITEMS = 1_980_000  # about 1.86M of them get an event
MIN_ITEMS = 2_400
TRAIN_DAYS, TEST_DAYS = 28, 7
FIRST_MS = 1_659_304_800_000
CHUNK_SESSIONS = 100_000
TYPES = pa.array(["clicks", "carts", "orders"])


def write(data: Path, truth: Path, scale: float, seed: int) -> None:
    rng = np.random.default_rng(seed)
    shop = open_shop(rng, max(MIN_ITEMS, round(ITEMS * scale)))
    train_starts = TRAIN_DAYS * np.sort(rng.random(max(1, round(TRAIN_SESSIONS * scale)))) ** 1.6
    test_starts = TRAIN_DAYS + TEST_DAYS * np.sort(rng.random(max(1, round(TEST_SESSIONS * scale))))

    with (data / "train.jsonl").open("wb") as file:
        for sessions, events in _chunks(rng, shop, train_starts, TRAIN_DAYS, first_session=0):
            _write_lines(file, sessions, events, events.lengths)

    with (data / "test.jsonl").open("wb") as file, csv_writer(truth) as append_truth:
        for sessions, events in _chunks(rng, shop, test_starts, TRAIN_DAYS + TEST_DAYS, len(train_starts)):
            visible = rng.integers(1, events.lengths)
            _write_lines(file, sessions, events, visible)
            append_truth(_labels(sessions, events, visible))


def _chunks(
    rng: np.random.Generator, shop: Shop, starts: Floats, end_day: int, first_session: int
) -> Iterator[tuple[Integers, Events]]:
    for offset in range(0, len(starts), CHUNK_SESSIONS):
        chunk = starts[offset : offset + CHUNK_SESSIONS]
        yield first_session + offset + np.arange(len(chunk)), simulate_sessions(rng, shop, chunk, end_day)


def _text(numbers: Integers) -> pa.Array:
    return pa.array(numbers).cast(pa.string())


def _join_runs(texts: pa.Array, lengths: Integers, separator: str) -> pa.Array:
    return pc.binary_join(pa.ListArray.from_arrays(np.append(0, np.cumsum(lengths)), texts), separator)


def _write_lines(file: BinaryIO, sessions: Integers, events: Events, visible: Integers) -> None:
    """Append one JSON line per session, with its first `visible` events."""
    session, place = spread(events.lengths)
    shown = place < visible[session]
    aid, ts, kind = _text(events.item[shown]), _text(FIRST_MS + events.ms[shown]), TYPES.take(events.kind[shown])
    objects = pc.binary_join_element_wise('{"aid":', aid, ',"ts":', ts, ',"type":"', kind, '"}', "")
    lists = _join_runs(objects, visible, ",")
    lines = pc.binary_join_element_wise('{"session":', _text(sessions), ',"events":[', lists, "]}\n", "")
    file.write(_join_runs(lines, np.array([len(lines)]), "")[0].as_buffer())


def _labels(sessions: Integers, events: Events, visible: Integers) -> Columns:
    """The truth file's rows: the first hidden click, and every hidden cart and order."""
    session, place = spread(events.lengths)
    hidden = place >= visible[session]
    clicks = np.flatnonzero(hidden & (events.kind == CLICK))
    labelled = hidden & (events.kind != CLICK)
    labelled[clicks[np.unique(session[clicks], return_index=True)[1]]] = True
    rows = sessions[session[labelled]] * len(TYPES) + events.kind[labelled]
    rows, items = np.unique(np.stack([rows, events.item[labelled]]), axis=1)
    rows, lengths = np.unique(rows, return_counts=True)
    return {
        "session_type": pc.binary_join_element_wise(_text(rows // len(TYPES)), TYPES.take(rows % len(TYPES)), "_"),
        "labels": _join_runs(_text(items), lengths, " "),
    }
