"""The item-to-item model, without dbt."""

import duckdb
import numpy as np
import pytest
from scipy import sparse

from nextbuy import neighbours
from nextbuy.tables import DuckTable

# Tea (1) goes with milk (2), and nails (3) with a hammer (4). User 9 has only tea.
BASKETS = {1: [1, 2], 2: [1, 2], 3: [1, 2, 3], 4: [3, 4], 5: [3, 4], 9: [1]}


def found(suggestions=2, trends=(1, 1, 1, 1), best_seller=0, more="", folds=1):
    connection = duckdb.connect()
    rows = ", ".join(f"({user}, {item}, 1)" for user, items in BASKETS.items() for item in items) + more
    owned = f"""
        select *, true as is_fitted, user_key >= 9 as is_wanted
        from (values {rows}) as owned (user_key, item_key, weight), range({folds}) as folds (fold_id)"""
    sellers = f"""
        select fold_id, item_key, {list(trends)}[item_key] as trend, item_key = {best_seller} as is_best_seller,
            true as is_on_shelf
        from range(1, 5) as items (item_key), range({folds}) as folds (fold_id)"""
    tables = DuckTable(connection, owned), DuckTable(connection, sellers)
    return neighbours.affinities(*tables, suggestions).read_all().to_pandas()


def ranks(table):
    return dict(zip(table.item_key, table.affinity_rank.fillna(0), strict=True))


@pytest.mark.parametrize("users", [3, 40])
def test_each_item_is_a_ridge_regression_on_the_others(users):
    """Few users take the other of the two ways to solve it."""
    bought = (np.random.default_rng(0).random((users, 12)) < 0.4).astype(float)
    bought[0, :6] = 1
    weights = neighbours.item_weights(sparse.csr_array(bought))
    penalty = neighbours.PENALTY * max(1, bought.sum() / 12)
    others = np.delete(bought, 5, axis=1)
    expected = np.linalg.solve(others.T @ others + penalty * np.eye(11), others.T @ bought[:, 5])
    assert np.abs(expected).max() > 0.01
    assert weights[:, 5] == pytest.approx(np.insert(expected, 5, 0), abs=1e-6)


def test_what_goes_with_a_users_items_is_ranked_and_their_own_are_not():
    assert ranks(found()) == {1: 0, 2: 1, 3: 2}
    assert ranks(found(suggestions=1)) == {1: 0, 2: 1}


def test_what_no_longer_sells_falls_back():
    assert ranks(found(trends=(1, 0.01, 1, 1))) == {1: 0, 2: 2, 3: 1}


def test_a_best_seller_and_a_row_without_weight_get_an_affinity():
    assert ranks(found(suggestions=1, best_seller=4)) == {1: 0, 2: 1, 4: 0}
    assert ranks(found(suggestions=1, more=", (9, 4, 0)")) == {1: 0, 2: 1, 4: 0}


def test_a_user_with_nothing_on_the_shelf_gets_the_best_sellers():
    table = found(best_seller=4, more=", (10, 77, 1)")
    assert table[table.user_key == 10][["item_key", "affinity"]].to_numpy().tolist() == [[4, 0]]


def test_folds_and_blocks_of_users_do_not_mix(monkeypatch):
    more = ", (10, 3, 1), (11, 2, 1)"
    whole = found(more=more).drop(columns="fold_id")
    monkeypatch.setattr(neighbours, "USERS_AT_ONCE", 2)
    for _, fold in found(more=more, folds=3).groupby("fold_id"):
        assert fold.drop(columns="fold_id").reset_index(drop=True).equals(whole)
