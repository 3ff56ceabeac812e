"""What the pandas and Polars versions of the purchase recipe share: which counts, which cutoffs, and the model.

Each version builds one row per cutoff and pair, for the pairs in the item subset that were touched in the days before.
A row holds counts of each behaviour over each window for each group, and `label`: bought on the cutoff day.
Days are counted from 1970.
"""

from datetime import date
from pathlib import Path

import lightgbm as lgb
import numpy as np

from benchmarks.peers.budget import BUDGETS

BEHAVIORS = {"views": 1, "favorites": 2, "carts": 3, "buys": 4}
WINDOWS = {"1d": 1, "2d": 2, "3d": 3, "7d": 7, "all": 100_000}
GROUPS = {
    "pair": ["user_id", "item_id"],
    "user": ["user_id"],
    "item": ["item_id"],
    "category": ["item_category"],
    "user_category": ["user_id", "item_category"],
}
KEYS = ["cutoff", "user_id", "item_id"]
COUNTS = [f"{group}_{behavior}_{window}" for group in GROUPS for window in WINDOWS for behavior in BEHAVIORS]
CANDIDATE_DAYS = 3
CUTOFFS = {"default": 8, "quick": 6}
VALIDATION_DAYS = 2
PROMOTION_DAY = (date(2014, 12, 12) - date(1970, 1, 1)).days
NEGATIVES_KEPT = 0.1
PARAMETERS = {
    "objective": "binary",
    "num_iterations": 500,
    "learning_rate": 0.05,
    "min_data_in_leaf": 100,
    "feature_fraction": 0.7,
    "early_stopping_round": 30,
    "metric": "auc",
    "deterministic": True,
    "force_col_wise": True,
    "verbosity": -1,
}


def log_file(data: Path) -> Path:
    return next(data.glob("*train_user*"))


def item_file(data: Path) -> Path:
    return next(data.glob("*train_item*"))


def cutoffs(last_day: int, preset: str) -> list[int]:
    """The day to predict, then the latest label days that are not the promotion."""
    count = CUTOFFS[preset]
    return [day for day in range(last_day + 1, last_day - count, -1) if day != PROMOTION_DAY][:count]


def fit_and_choose(
    counts: np.ndarray, cutoff: np.ndarray, label: np.ndarray, bought: dict[int, int], preset: str
) -> np.ndarray:
    """The numbers of the rows to submit. `bought` is each day's number of pairs bought, candidates or not."""
    predict_day, *label_days = np.unique(cutoff)[::-1]
    validation_days = label_days[:VALIDATION_DAYS]
    validate = np.isin(cutoff, validation_days)
    budget = BUDGETS["purchase"][preset]
    share = min(NEGATIVES_KEPT, (budget.rows - label.sum()) / np.sum(cutoff < predict_day))
    kept = label | (np.random.default_rng(0).random(len(label)) < share)
    train = lgb.Dataset(counts[kept & (cutoff < validation_days[-1])], label[kept & (cutoff < validation_days[-1])])
    watched = train.create_valid(counts[kept & validate], label[kept & validate])
    model = lgb.train(budget.limit(PARAMETERS), train, valid_sets=[watched])

    scores = np.asarray(model.predict(counts[validate]))
    order = np.argsort(-scores, kind="stable")
    actual = sum(bought.get(day, 0) for day in validation_days)
    f1 = 2 * np.cumsum(label[validate][order]) / (np.arange(1, len(order) + 1) + actual)
    rows = np.flatnonzero(cutoff == predict_day)
    return rows[model.predict(counts[rows]) >= scores[order[f1.argmax()]]]
