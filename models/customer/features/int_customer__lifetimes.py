"""The parameters of BG/NBD and Gamma-Gamma (Fader, Hardie and Lee, 2005) at each cutoff, by maximum likelihood.

The two engines share no log-gamma function and no optimiser. What follows from the parameters is in customer_features.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow as pa
from scipy.optimize import minimize
from scipy.special import betaln, gammaln

from nextbuy.tables import table

# Seven parameters gain nothing from more customers than this.
SAMPLE = """
    select cutoff_day, orders, days_since_first_order, days_since_order, priced_orders, coalesce(spend, 0) as spend
    from this
    inner join (select cutoff_day, max(place) / count(*) as spacing from this group by cutoff_day) as sizes
        using (cutoff_day)
    where place <= 20000 * spacing
"""
PARAMETERS = ("rate_shape", "rate_days", "quit_a", "quit_b", "spend_p", "spend_q", "spend_gamma")
SCHEMA = pa.schema({"cutoff_day": pa.int32()} | dict.fromkeys(PARAMETERS, pa.float64()))


def model(dbt: Any, session: Any) -> Any:
    histories = table(session, dbt.ref("nextbuy", "int_customer__histories"))
    columns = [column.to_numpy() for column in histories.read(SAMPLE).read_all().columns]
    rows = []
    for cutoff in np.unique(columns[0]):
        orders, age, idle, priced, spend = (column[columns[0] == cutoff] for column in columns[1:])
        paying = spend > 0
        fitted = [*bg_nbd(orders - 1, age - idle, age), *gamma_gamma(priced[paying], spend[paying])]
        rows.append({"cutoff_day": int(cutoff), **dict(zip(PARAMETERS, fitted, strict=False))})
    return histories.result(pa.Table.from_pylist(rows, SCHEMA))


def bg_nbd(repeats: np.ndarray, span: np.ndarray, age: np.ndarray) -> list[float]:
    """r, alpha, a and b. Purchase rates are Gamma(r, alpha), and the chance to quit after a repeat is Beta(a, b)."""
    (repeats, span, age), weights = _distinct(repeats, span, age)
    counts, of_row = np.unique(repeats, return_inverse=True)

    def likelihood(r: float, alpha: float, a: float, b: float) -> float:
        by_count = gammaln(r + counts) - gammaln(r) + r * np.log(alpha) + betaln(a, b + counts) - betaln(a, b)
        quit_odds = np.where(counts > 0, np.log(a / (b + np.maximum(counts, 1) - 1)), -np.inf)
        stayed, left = -(r + repeats) * np.log(alpha + age), quit_odds[of_row] - (r + repeats) * np.log(alpha + span)
        return float(np.sum(weights * (by_count[of_row] + np.logaddexp(stayed, left))))

    usual_gap = np.sum(weights * age) / np.sum(weights * (1 + repeats))
    return _rounded(*_most_likely(likelihood, [1, usual_gap, 1, 3], weights.sum()))


def gamma_gamma(orders: np.ndarray, spend: np.ndarray) -> list[float]:
    """p, q and gamma; none without spend. q is kept above 1, below which the mean order would be infinite."""
    if not len(spend):
        return []
    unit = np.median(spend / orders)
    (orders, spend), weights = _distinct(orders, spend / unit)
    counts, of_row = np.unique(orders, return_inverse=True)
    log_spend = np.log(spend)

    def likelihood(p: float, excess: float, gamma: float) -> float:
        q = 1 + excess
        by_count = q * np.log(gamma) - betaln(p * counts, q)
        by_row = p * orders * log_spend - (p * orders + q) * np.log(gamma + spend)
        return float(np.sum(weights * (by_count[of_row] + by_row)))

    p, excess, gamma = _most_likely(likelihood, [3, 3, 1], weights.sum())
    return _rounded(p, 1 + excess, gamma * unit)


def _distinct(*columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Sorted, so that no sum depends on the order of the rows."""
    rows, weights = np.unique(np.column_stack(columns).astype(float), axis=0, return_counts=True)
    return rows.T, weights


def _most_likely(likelihood: Callable[..., float], guess: list[float], customers: int) -> np.ndarray:
    """A slight pull towards the guess settles what a small or short log leaves open."""
    start = np.log(guess)

    def loss(logs: np.ndarray) -> float:
        return float(np.sum((logs - start) ** 2) / 4 - likelihood(*np.exp(logs))) / customers

    return np.asarray(np.exp(minimize(loss, start, method="L-BFGS-B", bounds=[(x - 7, x + 7) for x in start]).x))


def _rounded(*values: float) -> list[float]:
    return [float(f"{value:.5g}") for value in values]
