"""A peer trains on no more rows, rounds or leaves than nextbuy does under the same preset, and its command line."""

import argparse
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

PRESETS = ("default", "quick")


@dataclass(frozen=True)
class Budget:
    rows: int
    rounds: int
    leaves: int
    learning_rate: float = 0.0  # at least, so that few rounds are enough

    def limit(self, parameters: dict[str, Any]) -> dict[str, Any]:
        return parameters | {
            "num_iterations": min(self.rounds, parameters["num_iterations"]),
            "num_leaves": min(self.leaves, parameters.get("num_leaves", 31)),
            "learning_rate": max(self.learning_rate, parameters.get("learning_rate", 0.1)),
        }

    def sample(self, rows: np.ndarray) -> np.ndarray:
        """A mask with no more rows than the budget."""
        return rows & (np.random.default_rng(0).random(len(rows)) * rows.sum() < self.rows)


# A test ties these to the recipes in models/.
BUDGETS = {
    "purchase": {"default": Budget(800_000, 400, 63), "quick": Budget(200_000, 40, 63, 0.2)},
    "reorder": {"default": Budget(2_000_000, 400, 63), "quick": Budget(400_000, 50, 31, 0.2)},
    "click": {"default": Budget(1_500_000, 300, 63), "quick": Budget(400_000, 60, 24, 0.2)},
}


def parser() -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser()
    arguments.add_argument("data", type=Path)
    arguments.add_argument("submission", type=Path)
    arguments.add_argument("--preset", choices=PRESETS, default="default")
    return arguments
