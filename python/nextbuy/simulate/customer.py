"""A shop's orders over eighteen months, and who bought in the thirty days after.

Customers arrive throughout. Each has a rhythm, more or less regular, an order size and a lifetime, and larger
spenders stay longer. A few are wholesalers, December is busy, and many look around in the days before they order.
"""

from pathlib import Path

import numpy as np

from nextbuy.simulate.tools import Floats, Integers, csv_writer, draw, spread

SAMPLE_SCALE = 0.0015
DEMO_SCALE = 0.01
CUSTOMERS = 1_000_000
CHUNK = 50_000
ITEMS = 400
START = np.datetime64("2024-01-01", "s")
DAYS, HORIZON = 547, 30


def write(data: Path, truth: Path, scale: float, seed: int) -> None:
    rng = np.random.default_rng(seed)
    prices = np.round(rng.lognormal(2.3, 0.6, ITEMS), 2)
    popularity = 1 / np.arange(5, ITEMS + 5)
    total = max(20, round(CUSTOMERS * scale))
    with csv_writer(data / "events.csv") as log, csv_writer(truth) as answers:
        for first in range(0, total, CHUNK):
            size = rng.normal(0, 0.6, min(CHUNK, total - first))
            size += 2.5 * (rng.random(len(size)) < 0.01)
            buyer, day = _orders(rng, size)
            order, _ = spread(1 + rng.poisson(1.2, len(day)))
            visited = np.flatnonzero(rng.random(len(day)) < 0.6)
            is_buy = np.arange(len(order) + len(visited)) < len(order)
            user = np.concatenate([buyer[order], buyer[visited]])
            when = np.concatenate([day[order], day[visited] - rng.geometric(0.25, len(visited))])
            item = draw(rng, popularity, len(user))
            quantity = np.where(is_buy, 1 + rng.poisson(0.5 * np.exp(1.5 * size[user])), 1)
            seconds = when * 86_400 + rng.integers(6 * 3_600, 86_400, len(user))
            seen = np.flatnonzero((when >= 0) & (when < DAYS))
            log(
                {
                    "user_id": first + 1 + user[seen],
                    "item_id": 1 + item[seen],
                    "behavior": np.where(is_buy[seen], "buy", "view"),
                    "time": START + seconds[seen].astype("timedelta64[s]"),
                    "quantity": quantity[seen],
                    "price": prices[item[seen]],
                }
            )
            known = np.unique(buyer[day < DAYS])
            orders = np.bincount(buyer[day >= DAYS], minlength=len(size))[known]
            spend = np.bincount(user, (is_buy & (when >= DAYS)) * quantity * prices[item], len(size))[known]
            answers(
                {
                    "user_id": first + 1 + known,
                    "buy_probability": np.minimum(orders, 1),
                    "expected_orders": orders,
                    "expected_spend": np.round(spend, 2),
                }
            )


def _orders(rng: np.random.Generator, size: Floats) -> tuple[Integers, Integers]:
    """The customer and day of each order, one to a day. The shop is older than its log."""
    gap = rng.lognormal(3.7 - 0.3 * size, 0.8)
    regularity = rng.choice([1, 2, 8], len(size))
    time = rng.uniform(-200, DAYS, len(size))
    end = np.minimum(time + rng.lognormal(5.5 + 0.6 * size, 1.3), DAYS + HORIZON)
    active, found = np.arange(len(size)), []
    while len(active):
        found.append(np.column_stack([active, np.floor(time[active]).astype(np.int64)]))
        pace = np.where(time[active] % 365 > 320, 0.7, 1)
        time[active] += 1 + pace * rng.gamma(regularity[active], gap[active] / regularity[active])
        active = active[time[active] < end[active]]
    orders = np.concatenate(found)
    orders = orders[orders[:, 1] >= 0]
    return orders[:, 0], orders[:, 1]
