"""Grocery orders in the Instacart layout.

A user meets new products in every order. Each has its own pull on that user, which fades, may end for good,
and is weak until the last purchase has been used up. A mood per order makes some baskets large and others empty
of reorders.
"""

import csv
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
from pyarrow import compute as pc

from nextbuy.simulate.tools import Columns, Floats, Integers, csv_writer, draw, spread

SAMPLE_SCALE = 0.0008
DEMO_SCALE = 0.004

USERS, TRAIN_USERS = 206_209, 131_209
PRODUCTS, AISLES, DEPARTMENTS = 49_688, 134, 21
LONGEST_GAP = 30
USERS_PER_CHUNK = 4_000
ORDERS_AT_QUANTILE = {0: 4, 0.25: 6.5, 0.5: 10.5, 0.75: 19.7, 0.9: 37, 0.97: 61, 0.993: 100, 1: 100}
WEEKDAY_WEIGHTS = np.array([18.0, 17, 14, 13, 12, 13, 13])


@dataclass(frozen=True)
class Catalogue:
    """One entry per product, from the most popular to the least."""

    product_id: Integers
    aisle: Integers
    popularity: Floats
    pull: Floats
    days_to_use: Floats


@dataclass(frozen=True)
class Orders:
    """One entry per order, by user and then by time. `user` and `place` count from 0."""

    user: Integers
    place: Integers
    is_last: np.ndarray
    gap: Integers
    day: Integers
    hour: Integers


def write(data: Path, truth: Path, scale: float, seed: int) -> None:
    rng = np.random.default_rng(seed)
    catalogue = _catalogue(rng)
    _write_catalogue(data, catalogue)
    users = max(2, round(USERS * scale))
    counts = np.interp(rng.random(users), list(ORDERS_AT_QUANTILE), list(ORDERS_AT_QUANTILE.values()))
    order_counts = counts.astype(np.int64)
    is_test_user = rng.permutation(users) >= round(users * TRAIN_USERS / USERS)
    order_ids = np.split(rng.permutation(order_counts.sum()) + 1, _chunk_starts(order_counts))

    with ExitStack() as stack:
        names = ["orders.csv", "order_products__prior.csv", "order_products__train.csv"]
        paths = [*(data / name for name in names), truth]
        add_orders, add_prior, add_train, add_truth = (stack.enter_context(csv_writer(path)) for path in paths)
        for first, ids in zip(range(0, users, USERS_PER_CHUNK), order_ids, strict=True):
            orders = _orders(rng, order_counts[first : first + USERS_PER_CHUNK])
            is_test = orders.is_last & is_test_user[first + orders.user]
            eval_set = np.where(is_test, "test", np.where(orders.is_last, "train", "prior"))
            add_orders(_order_columns(orders, ids, first, eval_set))

            order, product, position, reordered = _lines(rng, orders, catalogue)
            lines = {
                "order_id": ids[order],
                "product_id": catalogue.product_id[product],
                "add_to_cart_order": position,
                "reordered": reordered,
            }
            for add, wanted in (add_prior, ~orders.is_last), (add_train, orders.is_last & ~is_test):
                add({name: column[wanted[order]] for name, column in lines.items()})
            answers = is_test[order] & (reordered == 1)
            add_truth(_truth(ids[is_test], lines["order_id"][answers], lines["product_id"][answers]))


def _chunk_starts(order_counts: Integers) -> Integers:
    return np.cumsum(order_counts)[USERS_PER_CHUNK - 1 : -1 : USERS_PER_CHUNK]


def _catalogue(rng: np.random.Generator) -> Catalogue:
    rank = np.arange(PRODUCTS)
    aisle = draw(rng, 1 / (np.arange(AISLES) + 8.0), PRODUCTS)
    aisle_pull, aisle_days = rng.normal(0, 0.3, AISLES), rng.lognormal(1.5, 0.6, AISLES)
    return Catalogue(
        product_id=rng.permutation(PRODUCTS) + 1,
        aisle=aisle,
        popularity=(rank + 3) ** -0.76 / (1 + rank / 7_000),
        pull=aisle_pull[aisle] + rng.normal(0, 0.3, PRODUCTS) + 0.13 * np.log(800 / (rank + 10)),
        days_to_use=aisle_days[aisle] * rng.lognormal(0, 0.3, PRODUCTS),
    )


def _write_catalogue(data: Path, catalogue: Catalogue) -> None:
    def name(product_id: int) -> str:
        # About 120 real names hold a backslash before a quote, which is no escape.
        return f'Product {product_id}, 9\\" wide' if product_id % 414 == 1 else f"Product {product_id}"

    products = sorted(zip(catalogue.product_id.tolist(), catalogue.aisle.tolist(), strict=True))
    tables: dict[str, list[tuple]] = {
        "products.csv": [
            ("product_id", "product_name", "aisle_id", "department_id"),
            *((product, name(product), aisle + 1, aisle % DEPARTMENTS + 1) for product, aisle in products),
        ],
        "aisles.csv": [("aisle_id", "aisle"), *((n, f"aisle {n}") for n in range(1, AISLES + 1))],
        "departments.csv": [
            ("department_id", "department"),
            *((n, f"department {n}") for n in range(1, DEPARTMENTS + 1)),
        ],
    }
    for file_name, rows in tables.items():
        with (data / file_name).open("w", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows(rows)


def _orders(rng: np.random.Generator, counts: Integers) -> Orders:
    user, place = spread(counts)
    is_last = place == counts[user] - 1
    usual_gap = np.minimum(400 / counts, 29) * rng.uniform(0.45, 1.15, len(counts))
    wait = usual_gap[user] * rng.gamma(2, 0.5, len(user)) * np.where(is_last, 1.1, 1)
    on_the_week = (rng.random(len(user)) < 0.17) & (wait > 3.5)
    gap = np.where(on_the_week, 7 * np.round(wait / 7), np.round(wait)).astype(np.int64)
    gap[place == 0] = 0
    elapsed = np.cumsum(gap)
    day = elapsed - elapsed[place == 0][user] + draw(rng, WEEKDAY_WEIGHTS, len(counts))[user]
    hour = np.round(rng.normal(13.5, 2.5, len(counts))[user] + rng.normal(0, 3.2, len(user))).astype(np.int64) % 24
    return Orders(user, place, is_last, gap, day, hour)


def _order_columns(orders: Orders, ids: Integers, first_user: int, eval_set: np.ndarray) -> Columns:
    hours = pa.array([f"{hour:02}" for hour in range(24)])
    gaps = pa.array([f"{gap}.0" for gap in range(LONGEST_GAP + 1)])
    return {
        "order_id": ids,
        "user_id": first_user + orders.user + 1,
        "eval_set": eval_set,
        "order_number": orders.place + 1,
        "order_dow": orders.day % 7,
        "order_hour_of_day": hours.take(orders.hour),
        "days_since_prior_order": gaps.take(pa.array(np.minimum(orders.gap, LONGEST_GAP), mask=orders.place == 0)),
    }


def _lines(
    rng: np.random.Generator, orders: Orders, catalogue: Catalogue
) -> tuple[Integers, Integers, Integers, Integers]:
    """Each line's order, product, place in the cart and reordered flag, sorted by order and place."""
    mood = rng.gamma(3.5, 1 / 3.5, len(orders.user))
    loyalty = rng.normal(0, 0.5, orders.user[-1] + 1)
    first_order, product = _first_purchases(rng, orders, catalogue, mood, loyalty)
    pull = np.exp(rng.normal(-2.12, 0.94, len(product)) + catalogue.pull[product] + loyalty[orders.user[first_order]])
    later_order, pair = _reorders(rng, orders, mood, first_order, pull, catalogue.days_to_use[product])

    order = np.concatenate([first_order, later_order])
    reordered = (np.arange(len(order)) >= len(first_order)).astype(np.int64)
    pair = np.concatenate([np.arange(len(product)), pair])
    # Staples go into the cart first.
    lateness = rng.random(len(order)) ** (1 + pull[pair].clip(max=2))
    by_place = np.argsort(order + lateness)
    _, place = spread(np.bincount(order))
    return order[by_place], product[pair[by_place]], place + 1, reordered[by_place]


def _first_purchases(
    rng: np.random.Generator, orders: Orders, catalogue: Catalogue, mood: Floats, loyalty: Floats
) -> tuple[Integers, Integers]:
    """The order and product of each user's first purchase of a product."""
    appetite = rng.gamma(2.5, 0.4, len(loyalty))[orders.user]
    curiosity = np.where(orders.place == 0, 1, np.exp(-loyalty[orders.user] / 2)) * (orders.place + 1.0) ** -0.42
    order, _ = spread(np.maximum(1, rng.poisson(9.8 * appetite * mood * curiosity)))
    product = draw(rng, catalogue.popularity, len(order))
    while True:
        _, kept = np.unique(orders.user[order] * PRODUCTS + product, return_index=True)
        # No order is empty: one whose products the user all knew already draws again, from the whole range.
        empty = np.flatnonzero(np.bincount(order[kept], minlength=len(mood)) == 0)
        order, product = order[kept], product[kept]
        if not len(empty):
            return order, product
        order = np.concatenate([order, empty])
        product = np.concatenate([product, rng.integers(PRODUCTS, size=len(empty))])


def _reorders(
    rng: np.random.Generator, orders: Orders, mood: Floats, first_order: Integers, pull: Floats, days_to_use: Floats
) -> tuple[Integers, Integers]:
    """The order and pair of every later purchase. Each pair steps through its user's following orders."""
    pair, order, last_day = np.arange(len(pull)), first_order, orders.day[first_order]
    bought_orders, bought_pairs = [], []
    pull = pull.copy()
    while len(pair):
        goes_on = ~orders.is_last[order] & (rng.random(len(pair)) > 0.018)
        pair, order, last_day = pair[goes_on], order[goes_on] + 1, last_day[goes_on]
        used_up = 1 - 0.7 * np.exp((last_day - orders.day[order]) / days_to_use[pair])
        bought = rng.exponential(size=len(pair)) < pull[pair] * used_up * mood[order]
        pull[pair] *= np.where(bought, 1.06, 0.955)
        last_day = np.where(bought, orders.day[order], last_day)
        bought_orders.append(order[bought])
        bought_pairs.append(pair[bought])
    return np.concatenate(bought_orders), np.concatenate(bought_pairs)


def _truth(test_orders: Integers, order_ids: Integers, product_ids: Integers) -> Columns:
    lines = pa.table({"order_id": order_ids, "product": pa.array(product_ids).cast(pa.string())})
    baskets = lines.group_by("order_id", use_threads=False).aggregate([("product", "list")])
    products = pc.binary_join(baskets["product_list"], " ").take(pc.index_in(test_orders, baskets["order_id"]))
    return {"order_id": test_orders, "products": products.fill_null("None")}
