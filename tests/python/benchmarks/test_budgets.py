"""The peers' training budgets are nextbuy's own."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest

from benchmarks.peers.budget import BUDGETS, Budget
from nextbuy import dag
from nextbuy.learner.recipe import lightgbm_params
from nextbuy.project import default_project


@pytest.mark.parametrize("preset", ["default", "quick"])
@pytest.mark.parametrize("task", BUDGETS)
def test_a_budget_is_that_of_the_recipe_on_a_large_log(task, preset, monkeypatch):
    monkeypatch.setattr(dag, "fit_model", lambda *arguments: arguments[-1])
    model = runpy.run_path(default_project() / f"models/{task}/predictions/int_{task}__model.py")["model"]
    recipe = model(SimpleNamespace(ref=lambda *names: None), None).for_preset(preset)
    ours = lightgbm_params(recipe, "", [], 1_000_000, {"nextbuy_threads": None, "nextbuy_lightgbm": {}})
    budget = BUDGETS[task][preset]
    assert (budget.rows, budget.rounds, budget.leaves) == (recipe.max_rows, ours["num_iterations"], ours["num_leaves"])


def test_a_peer_keeps_what_is_smaller_of_its_own():
    budget = Budget(rows=1_000, rounds=50, leaves=31, learning_rate=0.2)
    limited = budget.limit({"num_iterations": 20, "num_leaves": 255})
    assert limited == {"num_iterations": 20, "num_leaves": 31, "learning_rate": 0.2}
    rows = np.arange(20_000) % 2 == 0
    assert budget.sample(rows).sum() == pytest.approx(1_000, rel=0.1)
    assert (budget.sample(rows) <= rows).all()
    assert budget.sample(rows[:100]).sum() == 50
