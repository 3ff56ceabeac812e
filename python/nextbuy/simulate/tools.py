"""What the simulators share: weighted draws, runs of rows, and CSV written in chunks."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import csv

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
Columns = Mapping[str, Any]


def draw(rng: np.random.Generator, weights: Floats, size: int) -> Integers:
    """Indices into `weights`, each as likely as its weight."""
    edges = np.cumsum(weights)
    return np.searchsorted(edges, rng.random(size) * edges[-1], side="right")


def spread(counts: Integers) -> tuple[Integers, Integers]:
    """For runs of the given lengths laid end to end: each row's run, and its place in that run."""
    run = np.repeat(np.arange(len(counts)), counts)
    return run, np.arange(len(run)) - (np.cumsum(counts) - counts)[run]


def sigmoid(logit: Floats) -> Floats:
    return 1 / (1 + np.exp(-logit))


@contextmanager
def csv_writer(path: Path) -> Iterator[Callable[[Columns], None]]:
    """Yield a function that appends columns to an unquoted CSV file, after one header line."""
    options = csv.WriteOptions(include_header=False, quoting_style="none")
    with path.open("wb") as file:

        def append(columns: Columns) -> None:
            if file.tell() == 0:
                file.write((",".join(columns) + "\n").encode())
            csv.write_csv(pa.table(dict(columns)), file, options)

        yield append
