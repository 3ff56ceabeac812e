"""Three invented shops, each with a log of its own shape and the flaws that such logs have.

Each function writes one log file, and the marker of simulated data beside it.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from nextbuy.simulate import MARKER
from nextbuy.simulate.purchase.catalogue import stock
from nextbuy.simulate.purchase.rhythm import Mood
from nextbuy.simulate.purchase.shoppers import BUY, recruit, shop
from nextbuy.simulate.tools import Integers, draw, spread

FIRST_DAY = np.datetime64("2025-01-06")
DAY = 86_400
MARKETPLACE_DAYS = 56
GROCER_DAYS = 364
CLICK_LOG_DAYS = 42
ACTIONS = np.array(["", "page_view", "add_to_wishlist", "add_to_cart", "purchase"])
GOODS = ["Lamp", "Mug", "Rug", "Kettle", "Scarf", "Backpack", "Candle", "Planter", "Notebook", "Headphones"]
STYLES = ["Classic", "Nordic", "Travel", "Café"]


def marketplace(path: Path, users: int, seed: int = 0) -> None:
    """Eight weeks and a morning of browsing as CSV, and `items.csv` (sku, name, category) beside it.

    Columns: occurred_at, customer, sku, action, order_no. The website writes local time (+01:00) and the app UTC.
    `customer` is empty where the visitor was signed out.
    """
    rng = np.random.default_rng(seed)
    catalogue = stock(200 + 2 * users, seed, categories=len(GOODS) * len(STYLES))
    shoppers = recruit(rng, catalogue, users, errands_per_day=0.25)
    events = shop(rng, catalogue, shoppers, [Mood(paying=2.5)] * (MARKETPLACE_DAYS + 1))
    events = events[events["hour"] < 24 * MARKETPLACE_DAYS + 11]
    # Within a sitting a shopper goes through one category at a time, item by item, and pays at the end.
    item, is_buy = events["item"], events["behavior"] == BUY
    turn = (catalogue.trait(item + events["hour"], 6), catalogue.category_of(item))
    events = events[np.lexsort((events["behavior"], *turn, is_buy, events["user"], events["hour"]))]
    user, is_buy = events["user"], events["behavior"] == BUY
    rows = np.unique(events["hour"] * users + user, return_counts=True)[1]
    sitting, step = spread(rows)
    pace = np.minimum(rng.uniform(15, 60, len(rows)), 1_800 / rows)
    second = events["hour"] * 3_600 + (rng.integers(1_800, size=len(rows))[sitting] + step * pace[sitting]).astype(int)
    in_app = (rng.random(users) < 0.4)[user]
    signed_out = (rng.random(len(rows)) < 0.04)[sitting] & ~is_buy
    clock = np.datetime_as_string(FIRST_DAY + (second - 3_600 * in_app).astype("m8[s]"))
    log = {
        "occurred_at": np.char.add(clock, np.where(in_app, "Z", "+01:00")),
        "customer": np.where(signed_out, "", codes("c-", user)),
        "sku": codes("SKU-", events["item"]),
        "action": ACTIONS[events["behavior"]],
        "order_no": np.where(is_buy, codes("ORD-", sitting), ""),
    }
    mark(path, "marketplace", seed)
    pd.DataFrame(log).iloc[np.argsort(second, kind="stable")].to_csv(path, index=False)
    items = np.arange(catalogue.items)
    category = np.array([f"{style} {good}" for style in STYLES for good in GOODS])[catalogue.category_of(items)]
    listing = {"sku": codes("SKU-", items), "name": np.char.add(category, codes(", no. ", items)), "category": category}
    pd.DataFrame(listing).to_csv(path.with_name("items.csv"), index=False)


def grocer(path: Path, users: int, seed: int = 0) -> None:
    """A year of till receipts as Parquet: household_id, basket_id, product_id, quantity, purchased_at.

    Staples run out on their own cycles and are bought on the next trip. The rest of a basket is whim.
    About one line in a hundred is a void or a return, with a quantity of zero or less.
    """
    rng = np.random.default_rng(seed)
    popularity = 1 / (np.arange(10_000 + 10 * users) + 10.0) ** 0.95
    appetite = rng.lognormal(-0.25, 0.7, users)
    shopper, _ = spread(2 + rng.poisson(58 * appetite))
    trips = np.unique(shopper * GROCER_DAYS + rng.integers(GROCER_DAYS, size=len(shopper)))
    household, day = np.divmod(trips, GROCER_DAYS)

    owner, _ = spread(3 + rng.poisson(80 * appetite))
    staple, due = restocking(rng, len(owner))
    next_trip = np.searchsorted(trips, owner[staple] * GROCER_DAYS + due)
    reached = np.append(household, -1)[next_trip] == owner[staple]
    whim, _ = spread(rng.negative_binomial(1, 1 / 7, len(trips)))
    basket = np.concatenate([next_trip[reached], whim])
    product = np.concatenate([draw(rng, popularity, len(owner))[staple[reached]], draw(rng, popularity, len(whim))])
    basket, product = np.divmod(np.unique(basket * len(popularity) + product), len(popularity))

    second = day * DAY + rng.triangular(7 * 3_600, 17 * 3_600, 22 * 3_600, len(trips)).astype(int)
    voided = rng.random(len(basket)) < 0.01
    receipts = {
        "household_id": 1 + household[basket],
        "basket_id": 31_000_000_000 + np.argsort(np.argsort(second, kind="stable"))[basket],
        "product_id": 800_000 + rng.permutation(len(popularity))[product],
        "quantity": np.where(voided, -rng.integers(2, size=len(basket)), rng.geometric(0.75, len(basket))),
        "purchased_at": FIRST_DAY + second[basket].astype("m8[s]"),
    }
    mark(path, "grocer", seed)
    pd.DataFrame(receipts).sort_values("basket_id", kind="stable").to_parquet(path, index=False)


def restocking(rng: np.random.Generator, staples: int) -> tuple[Integers, Integers]:
    """Each time that a staple runs out during the year: which staple, and on which day. Habits come and go."""
    cycle = np.maximum(4, rng.lognormal(np.log(62), 0.95, staples))
    lifetime = rng.exponential(200, staples)
    adopted = rng.uniform(-lifetime, GROCER_DAYS)
    counts = 1 + (lifetime / cycle).astype(int)
    staple, repeat = spread(counts)
    elapsed = np.cumsum(rng.gamma(2, cycle[staple] / 2))
    due = adopted[staple] + elapsed - elapsed[np.arange(len(staple)) - repeat]
    within = (due >= 0) & (due < GROCER_DAYS)
    return staple[within], due[within].astype(int)


def click_log(path: Path, sessions: int, seed: int = 0) -> None:
    """Six weeks of anonymous clicks as CSV: visit, product, day, step.

    Rows are in no order within a day, so only `step` tells which click came first.
    """
    rng = np.random.default_rng(seed)
    items = 300 + sessions // 5
    popularity = rng.lognormal(0, 1.2, items)
    length = rng.geometric(0.22, sessions)
    visit, step = spread(length)
    product = draw(rng, popularity, len(visit))
    for place in range(1, length.max()):
        row = np.flatnonzero(step == place)
        # Neighbouring numbers are similar products, and the better known of two on show gets the click.
        shown = (product[row - 1] + rng.choice([-1, 1], (2, len(row))) * rng.geometric(0.06, (2, len(row)))) % items
        similar = np.where(popularity[shown[0]] > popularity[shown[1]], shown[0], shown[1])
        earlier = product[row - 1 - rng.integers(place, size=len(row))]
        move = rng.random(len(row))
        product[row] = np.select([move < 0.55, move < 0.7], [similar, earlier], default=product[row])
    day = np.sort(rng.integers(CLICK_LOG_DAYS, size=sessions))[visit]
    log = {
        "visit": 1 + visit,
        "product": 10_000 + rng.permutation(items)[product],
        "day": np.datetime_as_string(FIRST_DAY + day.astype("m8[D]")),
        "step": 1 + step,
    }
    mark(path, "click log", seed)
    pd.DataFrame(log).iloc[np.lexsort((rng.random(len(day)), day))].to_csv(path, index=False)


def codes(prefix: str, numbers: Integers) -> np.ndarray:
    return np.char.add(prefix, np.char.zfill(numbers.astype(str), 5))


def mark(path: Path, shop_name: str, seed: int) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_name(MARKER).write_text(f"Simulated {shop_name} data: seed {seed}.\n")
