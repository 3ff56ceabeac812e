"""What the pandas and Polars versions of the reorder recipe share: its model and its threshold."""

from typing import Any

import lightgbm as lgb
import numpy as np

from benchmarks.peers.budget import BUDGETS

THRESHOLD = 0.21
PARAMETERS = {"objective": "binary", "num_iterations": 120, "num_leaves": 255, "max_depth": 10, "verbosity": -1}
PRODUCTS_PER_USER = 65
NOT_FEATURES = {"order_id", "user_id", "product_id", "eval_set", "label"}


def feature_names(columns: list[str]) -> list[str]:
    return [column for column in columns if column not in NOT_FEATURES]


def every_nth_user(train_orders: int, preset: str) -> int:
    """Which users to train on, so that no features are made for the others."""
    return max(1, -(-train_orders * PRODUCTS_PER_USER // BUDGETS["reorder"][preset].rows))


def fit_and_choose(train: Any, labels: Any, test: Any, preset: str) -> np.ndarray:
    """Whether each test row is predicted. A validation run changes nothing, so it is left out."""
    model = lgb.train(BUDGETS["reorder"][preset].limit(PARAMETERS), lgb.Dataset(train, labels))
    return np.asarray(model.predict(test)) >= THRESHOLD
