"""What goes with what: EASE (Steck, 2019), an item-to-item regression that is solved in closed form for each fold.

`sellers` is as the macro `ranked_sellers` gives it. The items on its shelf may be suggested.
`owned` has what users have bought: fold_id, user_key, item_key, weight, is_fitted and is_wanted. The rows that are
fitted come to this process, so SQL bounds them. A row of weight 0 asks for the item's affinity and adds nothing.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from scipy import linalg, sparse
from threadpoolctl import threadpool_limits

from nextbuy.batches import group_starts
from nextbuy.tables import Table

SCHEMA = pa.schema(
    {
        "fold_id": pa.int32(),
        "user_key": pa.int64(),
        "item_key": pa.int64(),
        "affinity": pa.float32(),
        "affinity_rank": pa.int32(),
    }
)
# The ridge penalty, in times the buyers of an average item. Backtests are flat from 3 to 15.
PENALTY = 5.0
USERS_AT_ONCE = 2_000
FOLDS_AT_ONCE = 3


@dataclass(frozen=True)
class Neighbours:
    items: np.ndarray  # sorted keys
    trend: np.ndarray
    is_best_seller: np.ndarray
    weights: np.ndarray  # what having the row's item says for the column's


def affinities(owned: Table, sellers: Table, suggestions: int, threads: int | None = None) -> object:
    """For each wanted user: their own items, the best sellers, and the first `suggestions` items that are new to them.

    Only the last have an affinity_rank. It goes by affinity times trend, so that what no longer sells falls back.
    """
    if not (folds := _folds(owned, "is_wanted") & _folds(sellers, "is_on_shelf")):
        return owned.result(SCHEMA.empty_table())
    # A fold to a thread: the threads of one solve wait for each other by spinning, which is ruinous on a busy machine.
    workers = min(FOLDS_AT_ONCE, threads or os.process_cpu_count() or 1)
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(workers) as pool:
        fitted = dict(zip(folds, pool.map(lambda fold: _fit(owned, sellers, fold), folds), strict=True))

    def transform(batch: pa.RecordBatch) -> pa.RecordBatch:
        users = group_starts(batch, ["fold_id", "user_key"])
        starts = np.union1d(group_starts(batch, ["fold_id"]), users[::USERS_AT_ONCE])
        parts = (batch[start:end] for start, end in zip(starts, [*starts[1:], batch.num_rows], strict=True))
        return pa.concat_batches([_suggest(fitted[part["fold_id"][0].as_py()], part, suggestions) for part in parts])

    wanted = f"is_wanted and fold_id in ({', '.join(map(str, folds))})"
    query = f"select fold_id, user_key, item_key, cast(weight as float) as weight from this where {wanted}"
    return owned.map(query, transform, SCHEMA, groups=["fold_id", "user_key"])


def _folds(table: Table, condition: str) -> set[int]:
    return set(table.read(f"select distinct fold_id from this where {condition}").read_all()["fold_id"].to_pylist())


def _fit(owned: Table, sellers: Table, fold: int) -> Neighbours:
    columns = "item_key, cast(trend as float) as trend, is_best_seller"
    shelf = sellers.read(f"select {columns} from this where fold_id = {fold} and is_on_shelf").read_all()
    items, trend, is_best_seller = (column.to_numpy() for column in shelf.sort_by("item_key").columns)
    query = f"select user_key, item_key, cast(weight as float) as weight from this where fold_id = {fold} and is_fitted"
    _, bought = _matrix(owned.read(query).read_all(), items)
    return Neighbours(items, trend, is_best_seller, item_weights(bought.astype(np.float64)))


def item_weights(bought: sparse.csr_array) -> np.ndarray:
    """Each column of `bought`, users by items, regressed on all the others."""
    users, items = bought.shape
    penalty = PENALTY * max(1.0, bought.power(2).sum() / items)
    # Both give the inverse of the penalised items-by-items products, up to a factor that cancels.
    if 0 < 2 * users < items:
        inverse = np.eye(items) - bought.T @ (_penalised_inverse(bought @ bought.T, penalty) @ bought)
    else:
        inverse = _penalised_inverse(bought.T @ bought, penalty)
    inverse /= -inverse.diagonal()
    np.fill_diagonal(inverse, 0)
    # The last digits depend on the processor.
    return np.ascontiguousarray(inverse.round(6), dtype=np.float32)


def _penalised_inverse(products: sparse.sparray, penalty: float) -> np.ndarray:
    dense = products.toarray()
    dense[np.diag_indices_from(dense)] += penalty
    return linalg.inv(dense, overwrite_a=True, check_finite=False, assume_a="pos")


def _matrix(rows: pa.Table | pa.RecordBatch, items: np.ndarray) -> tuple[np.ndarray, sparse.csr_array]:
    """The users, and their weights for the items on the shelf."""
    keys, weights = rows["item_key"].to_numpy(), rows["weight"].to_numpy()
    users, places = np.unique(rows["user_key"].to_numpy(), return_inverse=True)
    columns = np.searchsorted(items, keys).clip(max=len(items) - 1)
    known = items[columns] == keys
    return users, sparse.csr_array((weights[known], (places[known], columns[known])), shape=(len(users), len(items)))


def _suggest(neighbours: Neighbours, rows: pa.RecordBatch, suggestions: int) -> pa.RecordBatch:
    users, bought = _matrix(rows, neighbours.items)
    affinity = bought @ neighbours.weights
    appeal = affinity * neighbours.trend
    appeal[bought.nonzero()] = 0

    # Items that tie for the last place are all sorted, so that the smallest key wins on every machine.
    last = -min(suggestions, len(neighbours.items))
    user, item = np.nonzero((appeal >= np.partition(appeal, last, axis=1)[:, [last]]) & (appeal > 0))
    order = np.lexsort((item, -appeal[user, item], user))
    ranks = np.zeros(appeal.shape, dtype=np.int32)
    ranks[user[order], item[order]] = np.arange(len(user)) - np.searchsorted(user, user) + 1
    ranks[ranks > suggestions] = 0

    is_kept = (ranks > 0) | neighbours.is_best_seller
    is_kept[bought.tocoo().coords] = True
    user, item = np.nonzero(is_kept)
    fold, rank = np.full(len(user), rows["fold_id"][0].as_py()), ranks[user, item]
    columns = [fold, users[user], neighbours.items[item], affinity[user, item], pa.array(rank, mask=rank == 0)]
    return pa.record_batch(columns, names=SCHEMA.names).cast(SCHEMA)
