"""The bounded, weighted sample that a model is fitted on."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from nextbuy.batches import group_starts
from nextbuy.errors import Refusal
from nextbuy.learner.encoding import MAX_CATEGORIES, Encoding, identifiers
from nextbuy.tables import Table

ROLES = ("train", "validate", "test")
TUNING = "role <> 'test'"
# Past this, more negatives cost time and teach little.
NEGATIVES_PER_POSITIVE = 15
MIN_NEGATIVES = 20_000
# What a fit costs at its peak. A value is in the matrix and binned; a row has keys, a weight, scores and gradients.
BYTES_PER_VALUE, BYTES_PER_ROW = 6, 150
# dbt and its libraries take this much. The macro `prepare_engine` gives half of the rest to DuckDB.
DBT_MEGABYTES = 500
# Columns put in order at a time: each step needs a copy of them.
SORTED_COLUMNS = 8


@dataclass(frozen=True)
class Sample:
    """Rows in the order of ROLES, so that each role is a slice and needs no copy."""

    matrix: np.ndarray
    priors: np.ndarray
    labels: np.ndarray
    weights: np.ndarray
    roles: np.ndarray
    starts_group: np.ndarray

    def of_role(self, role: str) -> Sample:
        rows = slice(*np.searchsorted(self.roles, [ROLES.index(role), ROLES.index(role) + 1]))
        return Sample(*(column[rows] for column in vars(self).values()))

    @property
    def positives(self) -> int:
        return int(np.count_nonzero(self.labels))

    @property
    def group_sizes(self) -> np.ndarray:
        return np.diff(np.flatnonzero(self.starts_group), append=len(self.labels))


def common_values(table: Table, column: str) -> list[str]:
    name = table.quote(column)
    query = f"""
        select {name} from this where role = 'train' and {name} is not null
        group by {name} order by count(*) desc, {name} limit {MAX_CATEGORIES}"""
    return sorted(table.read(query).read_all().column(0).to_pylist())


def draw_sample(
    table: Table, encoding: Encoding, label: str, group: Sequence[str], max_rows: int, megabytes: float = math.inf
) -> Sample:
    """Rates come from the train and validate folds alone, so that no test label reaches the backtest model."""
    rows = f"this where role <> 'predict' and {label} is not null"
    tuning_rows, all_rows, unfit_rows = _one_row(
        table,
        f"""select count(case when {TUNING} then 1 end), count(*),
            count(case when cast({label} as double) not between 0 and 1e30 then 1 end) from {rows}""",
    )
    if unfit_rows:
        raise Refusal(f"{label} is negative or not finite in {unfit_rows:,} rows. A label must be 0 or more, or null.")
    max_rows = max_rows * tuning_rows // max(all_rows, 1)
    if group:
        # A group with no positive teaches a ranker nothing.
        keys = ", ".join(group)
        hit = f"select distinct {keys} from {rows} and {label} > 0"
        rows = f"(select * from {rows}) as labelled inner join ({hit}) as hit using ({keys}) where true"
        chance = f"least(1, {max_rows / max(_one_row(table, f'select count(*) from {rows} and {TUNING}')[0], 1):e})"
    else:
        chance = _chance_to_keep(table, f"{rows} and {TUNING}", label, map(table.quote, encoding.priors), max_rows)
    rows += f" and draw < {chance}"

    (size,) = _one_row(table, f"select count(*) from {rows}")
    _require_room(size, len(encoding.features) + len(encoding.priors), megabytes)
    keys_in_order = list(dict.fromkeys([*group, "fold_id", *_keys(table.schema)]))
    columns = ", ".join(map(table.quote, dict.fromkeys([*keys_in_order, *encoding.features, *encoding.priors])))
    place = " ".join(f"when '{role}' then {place}" for place, role in enumerate(ROLES))
    query = f"""
        select case role {place} end as role_place, cast({label} as float) as label, cast({chance} as float) as draw,
            {columns}
        from {rows}"""

    # Only the keys are sorted, and the matrix follows in place, which spares a wide sort in SQL and a second copy.
    order = ["role_place", *keys_in_order]
    matrix = np.empty((size, len(encoding.features)), dtype=np.float32)
    priors = np.empty((size, len(encoding.priors)), dtype=np.float32)
    if not size:
        return Sample(matrix, priors, *(np.empty(0) for _ in range(4)))
    narrow, done = [], 0
    for batch in table.read(query):
        here = slice(done, done + batch.num_rows)
        matrix[here], priors[here] = encoding.matrix(batch), encoding.prior_terms(batch)
        # A copy, because a column would keep its whole batch alive.
        narrow.append(batch.select([*order, "label", "draw"]).take(np.arange(batch.num_rows)))
        done = here.stop
    heads = pa.Table.from_batches(narrow)
    sorting = pa.compute.sort_indices(heads, [(name, "ascending") for name in order]).to_numpy()
    heads, priors = heads.take(sorting), priors[sorting]
    for first in range(0, matrix.shape[1], SORTED_COLUMNS):
        block = matrix[:, first : first + SORTED_COLUMNS]
        block[:] = block[sorting]
    pa.default_memory_pool().release_unused()

    labels = heads["label"].to_numpy()
    starts_group = np.zeros(size, dtype=bool)
    starts_group[group_starts(heads, ["role_place", *group])] = True
    chances = heads["draw"].to_numpy()
    weights = chances.max() / chances
    return Sample(matrix, priors, labels, weights, heads["role_place"].to_numpy(), starts_group)


def _require_room(rows: int, columns: int, megabytes: float) -> None:
    row_megabytes = 2 * (columns * BYTES_PER_VALUE + BYTES_PER_ROW) / 1e6
    if (needed := DBT_MEGABYTES + rows * row_megabytes) > megabytes:
        fitting = int(0.95 * (megabytes - DBT_MEGABYTES) / row_megabytes) // 100 * 100
        raise Refusal(
            f"The training sample of {rows:,} rows does not fit in {megabytes:.0f}MB of memory. Give it "
            f"--memory {math.ceil(needed / 100) * 100}MB, or fit on fewer rows with --set sample_rows={fitting}, "
            "which changes the model."
        )


def _chance_to_keep(table: Table, rows: str, label: str, priors: Iterable[str], max_rows: int) -> str:
    """SQL for a row outside a ranker. Positives come first, then the negatives that the prior most mistakes for one."""
    logit = " + ".join(f"coalesce(cast({name} as double), 0)" for name in priors) or "0"
    hardness = f"cast(ceil(10000 / (1 + exp(-greatest(-20, least(20, {logit}))))) as bigint)"
    positives, total, all_hardness = _one_row(
        table,
        f"""select count(case when {label} > 0 then 1 end), count(*),
            cast(sum(case when {label} = 0 then {hardness} end) as bigint) from {rows}""",
    )
    keep_positive = min(1.0, max(max_rows / 3 / max(positives, 1), max_rows / max(total, 1)))
    room = min(max_rows - positives * keep_positive, max(MIN_NEGATIVES, NEGATIVES_PER_POSITIVE * positives))
    if room >= total - positives:
        return f"case when {label} > 0 then {keep_positive:e} else 1 end"
    # Half of the room is shared out evenly, which bounds the weights where the prior is wrong.
    keep_negative = f"{room / 2 / (total - positives):e} + {room / 2 / all_hardness:e} * {hardness}"
    return f"case when {label} > 0 then {keep_positive:e} else least(1, {keep_negative}) end"


def _keys(schema: pa.Schema) -> list[str]:
    return [name for name in identifiers(schema) if name.endswith("_key")]


def _one_row(table: Table, query: str) -> list[int]:
    return [column[0].as_py() for column in table.read(query).read_all().columns]
