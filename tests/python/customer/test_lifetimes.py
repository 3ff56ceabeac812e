"""The fits recover the parameters of the processes that they stand for."""

import runpy

import numpy as np
import pytest

from nextbuy.project import default_project

FITS = runpy.run_path(str(default_project() / "models/customer/features/int_customer__lifetimes.py"))


def test_bg_nbd_finds_its_parameters_in_any_row_order():
    rng, size = np.random.default_rng(0), 20_000
    rate, quits, age = rng.gamma(0.5, 1 / 20, size), rng.beta(1, 4, size), rng.uniform(200, 400, size)
    repeats, span, active = np.zeros(size), np.zeros(size), np.ones(size, dtype=bool)
    while active.any():
        due = span + rng.exponential(1 / rate)
        active &= due < age
        repeats, span = repeats + active, np.where(active, due, span)
        active &= rng.random(size) > quits
    found = FITS["bg_nbd"](repeats, span, age)
    assert found == pytest.approx([0.5, 20, 1, 4], rel=0.12)
    assert FITS["bg_nbd"](repeats[::-1], span[::-1], age[::-1]) == found


def test_gamma_gamma_finds_its_parameters_in_any_currency():
    rng, size = np.random.default_rng(0), 20_000
    orders = rng.geometric(0.3, size)
    spend = rng.gamma(6 * orders, 1 / rng.gamma(4, 1 / 15, size))
    assert FITS["gamma_gamma"](orders, spend) == pytest.approx([6, 4, 15], rel=0.1)
    assert FITS["gamma_gamma"](orders, spend * 1e6) == pytest.approx([6, 4, 15e6], rel=0.1)


def test_one_order_of_one_customer_still_gives_a_sensible_fit():
    one = np.ones(1)
    assert all(0 < value < 10 for value in FITS["bg_nbd"](0 * one, 0 * one, one))
    p, q, gamma = FITS["gamma_gamma"](one, 50 * one)
    assert p * (gamma + 50) / (p + q - 1) == pytest.approx(50, rel=0.25)
