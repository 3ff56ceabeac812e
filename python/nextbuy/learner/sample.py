"""The bounded, weighted sample that a model is fitted on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from nextbuy.learner.encoding import MAX_CATEGORIES, Encoding, identifiers
from nextbuy.tables import Table, group_starts

ROLES = ("train", "validate", "test")
TUNING = "role <> 'test'"
# Past this, more negatives cost time and teach little.
NEGATIVES_PER_POSITIVE = 15
MIN_NEGATIVES = 20_000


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


def draw_sample(table: Table, encoding: Encoding, label: str, group: Sequence[str], max_rows: int) -> Sample:
    """Rates come from the train and validate folds alone, so that no test label reaches the backtest model."""
    rows = f"this where role <> 'predict' and {label} is not null"
    tuning_rows, all_rows = _one_row(table, f"select count(case when {TUNING} then 1 end), count(*) from {rows}")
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
    keys_in_order = list(dict.fromkeys([*group, "fold_id", *_keys(table.schema)]))
    columns = ", ".join(map(table.quote, dict.fromkeys([*keys_in_order, *encoding.features, *encoding.priors])))
    place = " ".join(f"when '{role}' then {place}" for place, role in enumerate(ROLES))
    query = f"""
        select case role {place} end as role_place, cast({label} as int) as label, cast({chance} as float) as draw,
            {columns}
        from {rows}"""

    # Only the keys are sorted. Each batch is then put straight in its place, which spares a wide sort in SQL.
    order = ["role_place", *keys_in_order]
    batches = list(table.read(query))
    heads = pa.Table.from_batches([batch.select([*order, "label", "draw"]) for batch in batches]) if size else None
    matrix = np.empty((size, len(encoding.features)), dtype=np.float32)
    priors = np.empty((size, len(encoding.priors)), dtype=np.float32)
    if heads is None:
        return Sample(matrix, priors, *(np.empty(0) for _ in range(4)))
    sorting = pa.compute.sort_indices(heads, [(name, "ascending") for name in order]).to_numpy()
    heads, places, done = heads.take(sorting), np.argsort(sorting), 0
    while batches:
        batch = batches.pop(0)
        here = places[done : done + batch.num_rows]
        matrix[here], priors[here] = encoding.matrix(batch), encoding.prior_terms(batch)
        done += batch.num_rows
    pa.default_memory_pool().release_unused()

    labels = heads["label"].to_numpy()
    starts_group = np.zeros(size, dtype=bool)
    starts_group[group_starts(heads, ["role_place", *group])] = True
    chances = heads["draw"].to_numpy()
    weights = chances.max() / chances
    return Sample(matrix, priors, labels, weights, heads["role_place"].to_numpy(), starts_group)


def _chance_to_keep(table: Table, rows: str, label: str, priors: Iterable[str], max_rows: int) -> str:
    """SQL for a classifier's row. Positives come first, then the negatives that the prior most mistakes for one."""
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
