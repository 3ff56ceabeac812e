"""A stand-in for Tianchi's mobile recommendation data: 31 days of events, the item subset, and the next day's truth."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from nextbuy.simulate.purchase import rhythm
from nextbuy.simulate.purchase.catalogue import Catalogue, cities, geohashes, spots, stock
from nextbuy.simulate.purchase.shoppers import BUY, recruit, shop
from nextbuy.simulate.tools import Columns, Integers, csv_writer, spread

SAMPLE_SCALE = 0.01
# Large enough for the test days to tell the model from the rules.
DEMO_SCALE = 0.5

USERS = 20_000
ITEMS = 9_000_000
ERRANDS_PER_DAY = 3.75
USERS_PER_CHUNK = 1_000
ITEMS_PER_CHUNK = 2_000_000
MOST_LOCATIONS = 1_545


def write(data: Path, truth: Path, scale: float, seed: int) -> None:
    users = max(1, round(USERS * scale))
    catalogue = stock(round(ITEMS * scale), seed)
    moods = [rhythm.mood(day) for day in range(rhythm.LOGGED_DAYS + 1)]
    touched = np.zeros(catalogue.items, bool)
    with csv_writer(data / "tianchi_mobile_recommend_train_user.csv") as log, csv_writer(truth) as answer:
        for first in range(0, users, USERS_PER_CHUNK):
            rng = np.random.default_rng([seed, 1, first])
            shoppers = recruit(rng, catalogue, min(USERS_PER_CHUNK, users - first), ERRANDS_PER_DAY)
            events = shop(rng, catalogue, shoppers, moods)
            touched[events["item"]] = True
            logged = events["hour"] < 24 * rhythm.LOGGED_DAYS
            log(log_columns(rng, catalogue, events[rng.permutation(np.flatnonzero(logged))], shoppers.city, first))
            answer(truth_columns(catalogue, events[~logged], first))
    rng = np.random.default_rng([seed, 2])
    with csv_writer(data / "tianchi_mobile_recommend_train_item.csv") as listing:
        for first in range(0, catalogue.items, ITEMS_PER_CHUNK):
            items = first + np.flatnonzero(touched[first : first + ITEMS_PER_CHUNK])
            listing(item_columns(rng, catalogue, items[catalogue.in_subset(items)]))


def public_id(number: Integers, prime: int = 2_147_483_647) -> Integers:
    """Scramble numbers below `prime` one to one, so that an id tells nothing of popularity."""
    return (number + 1) * 740_729_449 % prime


def category_id(catalogue: Catalogue, item: Integers) -> Integers:
    return public_id(catalogue.category_of(item), prime=14_081)


def log_columns(
    rng: np.random.Generator, catalogue: Catalogue, events: np.ndarray, city: Integers, first_user: int
) -> Columns:
    hours = 24 * rhythm.LOGGED_DAYS
    times = [str(hour).replace("T", " ") for hour in rhythm.FIRST_DAY + np.arange(hours).astype("m8[h]")]
    # Each shopper has four haunts, and a habit of sharing the location or not, decided hour by hour.
    haunts = spots(rng, np.repeat(city, 4))
    sharing = rng.random((len(city), hours)) < rng.beta(0.6, 1.2, (len(city), 1))
    user, hour = events["user"], events["hour"]
    haunt = pa.array(4 * user + hour % 24 // 6, mask=~sharing[user, hour])
    return {
        "user_id": public_id(first_user + user),
        "item_id": public_id(events["item"]),
        "behavior_type": events["behavior"],
        "user_geohash": geohashes(haunts).take(haunt),
        "item_category": category_id(catalogue, events["item"]),
        "time": pa.array(times).take(hour),
    }


def truth_columns(catalogue: Catalogue, events: np.ndarray, first_user: int) -> Columns:
    buys = events[events["behavior"] == BUY]
    pairs = np.unique(buys[catalogue.in_subset(buys["item"])][["user", "item"]])
    return {"user_id": public_id(first_user + pairs["user"]), "item_id": public_id(pairs["item"])}


def item_columns(rng: np.random.Generator, catalogue: Catalogue, items: Integers) -> Columns:
    """One row per item and location. A chain's first branch is in its home city, and the rest anywhere."""
    home = catalogue.city(items)
    branches = np.where(home < 0, 1, np.minimum(rng.zipf(2.2, len(items)), MOST_LOCATIONS))
    row, branch = spread(branches)
    spot = np.where(home[row] < 0, -1, spots(rng, np.where(branch == 0, home[row], cities(rng, len(row)))))
    order = rng.permutation(len(row))
    item = items[row[order]]
    return {
        "item_id": public_id(item),
        "item_geohash": geohashes(spot[order]),
        "item_category": category_id(catalogue, item),
    }
