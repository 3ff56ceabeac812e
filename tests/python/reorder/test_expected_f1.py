from itertools import product

import numpy as np
import pyarrow as pa
import pytest
from scipy.stats import binom

from nextbuy.expected_f1 import best_baskets, expected_f1


def brute_force(chances: np.ndarray, none_chance: float) -> dict[tuple[int, ...], float]:
    """Expected F1 of every answer, by listing every outcome. The last flag of either stands for `None`."""
    outcomes = np.array([(*bought, not any(bought)) for bought in product([0, 1], repeat=len(chances))])
    odds = np.where(outcomes[:, :-1], chances, 1 - chances).prod(axis=1)
    odds = np.concatenate([[none_chance], odds[1:] / odds[1:].sum() * (1 - none_chance)])
    return {
        answer: float(odds @ (2 * (outcomes @ answer) / (outcomes.sum(axis=1) + sum(answer))))
        for answer in product([0, 1], repeat=len(chances) + 1)
    }


def candidates(orders: list[tuple[np.ndarray, float | None]]) -> pa.RecordBatch:
    rows = [
        {"fold_id": number % 2, "user_key": number // 2, "score": chance, "none_score": none_chance}
        for number, (chances, none_chance) in enumerate(orders)
        for chance in chances
    ]
    return pa.RecordBatch.from_pylist(rows).take(np.random.default_rng(0).permutation(len(rows)))


def test_two_products_worked_by_hand() -> None:
    likelier_first, likelier_last = expected_f1(np.array([[0.9, 0.3], [0.3, 0.9]]), np.full(2, 0.1 * 0.7))
    assert likelier_first[:, 0] == pytest.approx([0, 0.81, 0.71])
    assert likelier_last[1, 0] == pytest.approx(0.21)
    assert likelier_first[0, 1] == pytest.approx(0.07)


def test_no_answer_beats_the_chosen_one() -> None:
    rng = np.random.default_rng(1)
    orders = [(np.sort(rng.beta(0.6, 1.5, rng.integers(1, 10)))[::-1], rng.beta(1, 3)) for _ in range(120)]
    orders += [(np.array([1.0, 1.0, 0.0]), 0.0), (np.array([0.4, 0.4, 0.4]), 1.0)]
    chosen = best_baskets(candidates(orders)).to_pylist()

    assert len(chosen) == len(orders)
    assert {(row["basket_size"] > 0, row["with_none"]) for row in chosen} == {(0, 1), (1, 0), (1, 1)}
    for row in chosen:
        chances, none_chance = orders[row["user_key"] * 2 + row["fold_id"]]
        answers = brute_force(chances, none_chance)
        answer = (*(place < row["basket_size"] for place in range(len(chances))), row["with_none"])
        assert row["expected_f1"] == pytest.approx(answers[answer], abs=1e-12)
        assert row["expected_f1"] == pytest.approx(max(answers.values()), abs=1e-12)


def test_stays_exact_for_a_long_history() -> None:
    n, chance, taken = 700, 0.3, 250
    hits, others = np.ogrid[: taken + 1, : n - taken + 1]
    odds = binom.pmf(hits, taken, chance) * binom.pmf(others, n - taken, chance)
    expected = (odds * 2 * hits / (taken + hits + others)).sum()
    assert expected_f1(np.full((1, n), chance), np.zeros(1))[0, taken, 0] == pytest.approx(expected, abs=1e-9)


def test_impossible_products_give_none() -> None:
    (row,) = best_baskets(candidates([(np.zeros(3), 0.0)])).to_pylist()
    assert (row["basket_size"], row["with_none"]) == (0, True)


def test_no_orders_give_no_rows() -> None:
    assert len(best_baskets(candidates([(np.ones(1), 0.0)]).slice(0, 0))) == 0


def test_without_a_model_of_none_products_are_independent() -> None:
    (row,) = best_baskets(candidates([(np.zeros(1), 0.5), (np.array([0.3, 0.9]), None)])).to_pylist()[1:]
    assert (row["basket_size"], row["with_none"]) == (1, False)
    assert (row["none_score"], row["expected_f1"]) == pytest.approx((0.07, 0.81))
