"""Arrow batches that are sorted into groups."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

type Transform = Callable[[pa.RecordBatch], pa.RecordBatch]


def group_starts(rows: pa.RecordBatch | pa.Table, groups: Sequence[str]) -> np.ndarray:
    """The first row of each run of equal values in the given columns, which hold no nulls."""
    starts = np.zeros(rows.num_rows, dtype=bool)
    starts[:1] = True
    for name in groups:
        column = rows.column(name)
        starts[1:] |= pc.not_equal(column[1:], column[:-1]).to_numpy(zero_copy_only=False)
    return np.flatnonzero(starts)


def whole_groups(batches: Iterable[pa.RecordBatch], groups: Sequence[str]) -> Iterator[pa.RecordBatch]:
    """Cut sorted batches anew, so that no group lies in two."""
    held: list[pa.RecordBatch] = []
    for batch in batches:
        if not batch.num_rows:
            continue
        rows = pa.concat_batches([*held, batch])
        last = int(group_starts(rows, groups)[-1])
        if last:
            yield rows.slice(0, last)
        held = [rows.slice(last)]
    yield from held
