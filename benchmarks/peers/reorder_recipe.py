"""What the pandas and Polars versions of the reorder recipe share: its model, its threshold and its command line."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import lightgbm as lgb
import numpy as np

THRESHOLD = 0.21
ROUNDS = 120
PARAMETERS = {"objective": "binary", "num_leaves": 255, "max_depth": 10, "verbosity": -1}
NOT_FEATURES = {"order_id", "user_id", "product_id", "eval_set", "label"}


def feature_names(columns: list[str]) -> list[str]:
    return [column for column in columns if column not in NOT_FEATURES]


def fit_and_choose(train: Any, labels: Any, test: Any) -> np.ndarray:
    """Whether each test row is predicted. A validation run changes nothing, so it is left out."""
    model = lgb.train(PARAMETERS, lgb.Dataset(train, labels), ROUNDS)
    return np.asarray(model.predict(test)) >= THRESHOLD


def main(run: Callable[[Path, Path], None]) -> None:
    data, submission = sys.argv[1:]
    run(Path(data), Path(submission))
