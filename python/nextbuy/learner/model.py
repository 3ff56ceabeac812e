"""A fitted model, and its row in the table `int_<task>__model`."""

import json
import re
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import lightgbm as lgb
import numpy as np
import pyarrow as pa

from nextbuy.learner.encoding import Encoding

IMPORTANCE = pa.struct({"feature": pa.string(), "gain": pa.float64(), "share": pa.float64(), "splits": pa.int32()})
SCHEMA = pa.schema(
    {
        "target": pa.string(),
        "stage": pa.string(),
        "rounds": pa.int32(),
        "sample_rows": pa.int64(),
        "sample_positives": pa.int64(),
        "details": pa.string(),
        "trees": pa.string(),
        "importance": pa.list_(IMPORTANCE),
    }
)


@dataclass(frozen=True)
class Model:
    trees: str  # the texts of one or more fits, whose outputs are averaged
    encoding: Encoding
    prior_weights: list[float]  # the intercept, then one for each prior term; empty without a prior
    is_probability: bool
    is_amount: bool = False  # the score is an expected count or sum, and the trees and the prior give its logarithm

    @cached_property
    def boosters(self) -> list[lgb.Booster]:
        return [lgb.Booster(model_str=text) for text in re.split(r"\n(?=tree\nversion=)", self.trees)]

    def mean_output(self, matrix: np.ndarray, **options: Any) -> np.ndarray:
        return np.asarray(np.mean([np.asarray(one.predict(matrix, **options)) for one in self.boosters], axis=0))

    def predict(self, matrix: np.ndarray, terms: np.ndarray, threads: int) -> np.ndarray:
        # A forest has no prior, and its raw score is the sum of its trees, not their mean.
        if not self.prior_weights and len(self.boosters) == 1:
            return self.mean_output(matrix, num_threads=threads)
        raw = self.mean_output(matrix, raw_score=True, num_threads=threads) + offset(terms, self.prior_weights or [0.0])
        if self.is_amount:
            return np.asarray(np.exp(raw))
        return 1 / (1 + np.exp(-raw)) if self.is_probability else raw

    def row(self, target: str, stage: str, sample_rows: int, sample_positives: int) -> dict[str, Any]:
        gains = np.round(np.mean([one.feature_importance("gain") for one in self.boosters], axis=0), 3)
        splits = np.sum([one.feature_importance("split") for one in self.boosters], axis=0)
        shares = gains / (gains.sum() or 1)
        earned = zip(self.encoding.features, gains, shares, splits, strict=True)
        details = {
            "encoding": asdict(self.encoding),
            "prior_weights": self.prior_weights,
            "is_probability": self.is_probability,
            "is_amount": self.is_amount,
        }
        rounds = max(one.num_trees() for one in self.boosters)
        values = [target, stage, rounds, sample_rows, sample_positives, json.dumps(details)]
        return dict(zip(SCHEMA.names, [*values, self.trees, list(earned)], strict=True))

    @classmethod
    def from_row(cls, row: dict[str, Any]) -> Model:
        details = json.loads(row["details"])
        return cls(row["trees"], Encoding(**details.pop("encoding")), **details)


def offset(terms: np.ndarray, weights: list[float]) -> np.ndarray:
    """The prior's logit or logarithm. Added up term by term, as a BLAS product may depend on the thread count."""
    total = np.full(len(terms), weights[0])
    for place, weight in enumerate(weights[1:]):
        total += weight * terms[:, place].astype(np.float64)
    return total
