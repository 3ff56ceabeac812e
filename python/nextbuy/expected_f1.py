"""For each order, the set of products with the highest expected F1.

With independent products the best set is the k likeliest, for some k (Ye et al., ICML 2012). Product i adds
p_i * E[2 / (k + 1 + S)] to that set's expected F1, where S counts the other products bought. Since 1 / m is the
integral of t^(m - 1) over [0, 1],

    E[F1 of the top k] = 2 * integral of  t^k * G(t) * sum over i <= k of p_i / g_i(t),

where g_i(t) = 1 - p_i + p_i * t and G is the product of all g_i. The integrand is a polynomial of degree at most 2n,
so Gauss-Legendre quadrature on n + 1 nodes is exact. That is O(n^2) per order, in sums of positive terms only.

`None` is the truth when nothing is reordered. Its chance comes from a model of its own, and the other outcomes share
the rest in the proportions that independence gives them.
"""

from functools import cache
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.special import roots_legendre

from nextbuy.batches import group_starts
from nextbuy.tables import table

Floats = NDArray[np.float64]

ORDER = ["fold_id", "user_key"]
SCHEMA = pa.schema(
    {
        "fold_id": pa.int32(),
        "user_key": pa.int64(),
        "basket_size": pa.int32(),
        "with_none": pa.bool_(),
        "none_score": pa.float64(),
        "expected_f1": pa.float64(),
    }
)
# Working arrays of this many numbers stay in the processor's cache.
BLOCK = 1 << 16


def choose_baskets(session: Any, chances: Any) -> Any:
    """The dbt Python model: `best_baskets` over a table of any size."""
    return table(session, chances).map(
        "select fold_id, user_key, score, none_score from this", best_baskets, SCHEMA, groups=ORDER
    )


def best_baskets(candidates: pa.RecordBatch) -> pa.RecordBatch:
    """Choose for whole orders, given rows of fold_id, user_key, score and none_score (null: by independence).

    Returns one row per order, in which `basket_size` is how many of the likeliest products to take.
    Of equally good choices the smallest wins.
    """
    rows = candidates.sort_by([*((key, "ascending") for key in ORDER), ("score", "descending")])
    starts = group_starts(rows, ORDER)
    counts = np.diff(starts, append=len(rows))
    scores = rows["score"].to_numpy().astype(np.float64)
    none_scores = rows["none_score"].take(starts).to_numpy(zero_copy_only=False).astype(np.float64)
    none_scores = np.where(np.isnan(none_scores), np.multiply.reduceat(1 - scores, starts), none_scores)

    choice, value = np.zeros(len(starts), np.int32), np.zeros(len(starts))
    # Orders of about the same size are worked together, padded with products of chance 0.
    widths = -(-counts // 8) * 8
    for width in np.unique(widths).tolist():
        orders, places = np.flatnonzero(widths == width), np.arange(width)
        step = max(1, BLOCK // width**2)
        for block in np.split(orders, range(step, len(orders), step)):
            chances = scores.take(starts[block, None] + places, mode="clip") * (places < counts[block, None])
            options = expected_f1(chances, none_scores[block]).reshape(len(block), -1)
            choice[block], value[block] = options.argmax(axis=1), options.max(axis=1)

    size, with_none = np.divmod(choice, 2)
    keys = [rows[key].take(starts) for key in ORDER]
    return pa.record_batch([*keys, size, (with_none == 1) | (size == 0), none_scores, value], names=SCHEMA.names)


def expected_f1(chances: Floats, none_chances: Floats) -> Floats:
    """Expected F1 by order, number of leading products taken (0 to n), and whether `None` is added (0 or 1)."""
    orders, n = chances.shape
    nodes, weights = _quadrature(n + 1)
    p = chances[:, :, None]
    factors = 1 - p * (1 - nodes)
    integrand = np.cumsum(p / factors, axis=1) * np.cumprod(np.broadcast_to(nodes, (n, n + 1)), axis=0)
    # Adding `None` lengthens the answer by one, which is one more power of t.
    measure = factors.prod(axis=1)[:, :, None] * np.stack([weights, weights * nodes], axis=1)

    any_reorder = 1 - (1 - chances).prod(axis=1)
    rescale = np.divide(1 - none_chances, any_reorder, out=np.zeros(orders), where=any_reorder > 0)
    result = np.zeros((orders, n + 1, 2))
    result[:, 1:] = 2 * rescale[:, None, None] * (integrand @ measure)
    result[:, :, 1] += 2 * none_chances[:, None] / (np.arange(n + 1) + 2)
    return result


@cache
def _quadrature(size: int) -> tuple[Floats, Floats]:
    nodes, weights = roots_legendre(size)
    return (nodes + 1) / 2, weights / 2
