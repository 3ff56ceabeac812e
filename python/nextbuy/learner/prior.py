"""The regression on a prior's terms that the trees start from."""

from dataclasses import replace

import numpy as np

from nextbuy.learner.model import offset
from nextbuy.learner.sample import Sample

# How firmly the weights of a prior's terms are held at 1, the value that the SQL gave them.
PENALTY = 4.0
# An amount counts for at most this many times the 99th percentile of amount over prior.
WINDFALL = 3.0


def fit_prior(sample: Sample, power: float | None) -> list[float]:
    """Newton's method, with each weight held towards 1. Logistic, or with a Tweedie `power` on a log link."""
    terms = np.column_stack([np.ones(len(sample.labels)), sample.priors])
    start = np.array(_as_written(sample, power))
    penalty = np.diag(np.array([0.01] + [PENALTY] * sample.priors.shape[1]))
    weights = start.copy()
    for _ in range(40):
        slopes, curvatures = _derivatives(sample, list(weights), power)
        slope = np.einsum("ij,i->j", terms, sample.weights * slopes)
        curvature = np.einsum("ij,ik->jk", terms * (sample.weights * curvatures)[:, None], terms)
        step = np.linalg.solve(curvature + penalty, slope + penalty @ (weights - start))
        largest = np.abs(step).max()
        weights -= step / max(1.0, 2 * largest)
        if largest < 1e-3:
            break
    return [round(float(weight), 4) for weight in weights]


def tamed(sample: Sample, power: float) -> Sample:
    """Amounts with their windfalls cut, and weighted so that a penalty means the same in any currency.

    The cut is relative to the prior, so a customer who is known to be large keeps a large label.
    """
    expected = _inverse_log(offset(sample.priors, _as_written(sample, None)))
    usual = np.quantile((sample.labels / expected)[sample.labels > 0], 0.99, method="lower")
    sample = replace(sample, labels=np.minimum(sample.labels, WINDFALL * usual * expected))
    slopes, curvatures = _derivatives(sample, _as_written(sample, power), power)
    information = np.sum(sample.weights * curvatures)
    dispersion = max(np.sum(sample.weights * slopes**2), 1e-6 * information) / information
    return replace(sample, weights=sample.weights / dispersion)


def _as_written(sample: Sample, power: float | None) -> list[float]:
    """Weights of 1. For amounts, the intercept makes the totals agree."""
    ones = [1.0] * sample.priors.shape[1]
    if power is None:
        return [0.0, *ones]
    expected = _inverse_log(offset(sample.priors, [0.0, *ones]))
    return [float(np.log(np.sum(sample.weights * sample.labels) / np.sum(sample.weights * expected))), *ones]


def _derivatives(sample: Sample, weights: list[float], power: float | None) -> tuple[np.ndarray, np.ndarray]:
    """Each row's slope of the loss, and its expected curvature."""
    raw = offset(sample.priors, weights)
    if power is None:
        chance = 1 / (1 + _inverse_log(-raw))
        return chance - sample.labels, chance * (1 - chance)
    mean = _inverse_log(raw)
    return (mean - sample.labels) * mean ** (1 - power), mean ** (2 - power)


def _inverse_log(raw: np.ndarray) -> np.ndarray:
    return np.exp(np.clip(raw, -30, 30))
