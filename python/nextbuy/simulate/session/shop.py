"""The simulated catalogue: items on shelves, their popularity, and the items that each one links to."""

from dataclasses import dataclass

import numpy as np

from nextbuy.simulate.tools import Floats, Integers

SHELF_SIZE = 120
SLOTS_PER_ITEM = 16
LINKS = 12
WEEKS = 5


@dataclass(frozen=True)
class Shop:
    """Items fill `slots` shelf by shelf, each as often as it is popular, so a uniform slot is a weighted draw."""

    ids: Integers
    slots: Integers
    shelf_start: Integers
    shelf_slots: Integers
    weekly_shelves: Integers
    links: Integers
    appeal: Floats

    def browse(self, rng: np.random.Generator, shelf: Integers) -> Integers:
        """An item from each shelf."""
        return self.slots[self.shelf_start[shelf] + (rng.random(shelf.shape) * self.shelf_slots[shelf]).astype(int)]

    def search(self, rng: np.random.Generator, week: Integers) -> Integers:
        """An item from anywhere, by that week's demand."""
        return self.browse(rng, self.weekly_shelves[week, rng.integers(self.weekly_shelves.shape[1], size=len(week))])

    def follow(self, rng: np.random.Generator, item: Integers) -> Integers:
        """An item linked from each item's page; the first links are followed most."""
        return self.links[item, (rng.random(len(item)) ** 2 * LINKS).astype(int)]


def _slot_counts(weights: Floats, slots: int) -> Integers:
    return np.maximum(1, np.round(weights / weights.sum() * slots)).astype(int)


def open_shop(rng: np.random.Generator, items: int) -> Shop:
    shelf = np.arange(items) // SHELF_SIZE
    shelves = shelf[-1] + 1
    counts = _slot_counts(rng.lognormal(0, 1.75, items), items * SLOTS_PER_ITEM)
    slots = np.repeat(np.arange(items), counts)
    shelf_slots = np.bincount(shelf, counts).astype(int)
    shelf_start = np.cumsum(shelf_slots) - shelf_slots

    demand = shelf_slots * rng.lognormal(0, 0.85, shelves) * rng.lognormal(0, 0.3, (WEEKS, shelves)).cumprod(axis=0)
    shares = np.linspace(0, 1, shelves * 200, endpoint=False)
    weekly_shelves = np.stack([np.searchsorted(week.cumsum() / week.sum(), shares, side="right") for week in demand])

    link_slots = shelf_start[shelf, None] + (rng.random((items, LINKS)) * shelf_slots[shelf, None]).astype(int)
    return Shop(
        ids=rng.permutation(items),
        slots=slots,
        shelf_start=shelf_start,
        shelf_slots=shelf_slots,
        weekly_shelves=weekly_shelves,
        links=slots[link_slots],
        appeal=rng.gamma(3, 1 / 3, items),
    )
