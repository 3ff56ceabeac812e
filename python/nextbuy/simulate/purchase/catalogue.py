"""The goods on sale and the places they are sold in.

An item is a number, and its traits are hashes of that number, so a catalogue of any size costs no memory.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from nextbuy.simulate.tools import Floats, Integers, draw

CATEGORIES = 9_557
SUBSET_SHARE = 0.115
CITY_WEIGHTS = 1 / np.arange(2.0, 42.0)
GEOHASH_ALPHABET = np.frombuffer(b"0123456789abcdefghijklmnopqrstuv", dtype="S1")


@dataclass(frozen=True)
class Catalogue:
    """Per category: its share of visits, its run of item numbers, and how readily it sells."""

    weight: Floats
    first_item: Integers
    size: Integers
    selling: Floats
    subset_share: Floats
    seed: int

    @property
    def items(self) -> int:
        return int(self.size.sum())

    def category_of(self, item: Integers) -> Integers:
        return np.searchsorted(self.first_item, item, side="right") - 1

    def browse(self, rng: np.random.Generator, category: Integers) -> Integers:
        """One item from each given category. Low numbers are the popular ones."""
        return self.first_item[category] + (self.size[category] * rng.random(len(category)) ** 2.5).astype(np.int64)

    def appeal(self, item: Integers) -> Floats:
        """How much everyone likes an item once they see it: mean 0, deviation 1."""
        return (self.trait(item, 1) + self.trait(item, 2) - 1) * np.sqrt(6)

    def in_subset(self, item: Integers) -> np.ndarray:
        return self.trait(item, 3) < self.subset_share[self.category_of(item)]

    def city(self, item: Integers) -> Integers:
        """Where an item is sold; -1 for the two in three that have no address."""
        city = np.searchsorted(np.cumsum(CITY_WEIGHTS), self.trait(item, 4) * CITY_WEIGHTS.sum())
        return np.where(self.trait(item, 5) < 0.35, city, -1)

    def trait(self, item: Integers, which: int) -> Floats:
        """A fixed uniform number per item (the SplitMix64 finaliser)."""
        bits: np.ndarray = item.astype(np.uint64) + np.uint64((self.seed * 8 + which) * 0x9E3779B97F4A7C15 % 2**64)
        bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9
        bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB
        return (bits >> 11) / 2.0**53


def stock(items: int, seed: int, categories: int = CATEGORIES) -> Catalogue:
    """A catalogue of about that many items."""
    rng = np.random.default_rng(seed)
    rank = np.arange(1, categories + 1)
    weight: np.ndarray = (rank + 3.1) ** -0.955 * np.exp(-rank / 1_550) + 2e-5
    weight /= weight.sum()
    size = np.ceil(weight * items).astype(np.int64)
    # The subset is most of every sixth category, leaving out the very largest.
    local = (rank % 6 == 0) & (rank > 6)
    subset_share = local * SUBSET_SHARE / weight[local].sum()
    # A large category is a mixture of goods, so it strays less from the average.
    spread = 0.5 * rank / (rank + 60)
    selling = rng.lognormal(-(spread**2) / 2, spread)
    return Catalogue(weight, np.cumsum(size) - size, size, selling, subset_share, seed)


def cities(rng: np.random.Generator, size: int) -> Integers:
    return draw(rng, CITY_WEIGHTS, size)


def spots(rng: np.random.Generator, city: Integers) -> Integers:
    """A place in each city, as 35 bits whose first 20 are the city's."""
    return (9 << 30 | (city * 7_919 % 2**15) << 15) | rng.integers(2**15, size=len(city))


def geohashes(spot: Integers) -> pa.Array:
    """Seven letters per spot, and null for a negative one."""
    letters = GEOHASH_ALPHABET[(spot[:, None] >> np.arange(30, -1, -5)) & 31]
    return pa.array(letters.view("S7").ravel(), mask=spot < 0).cast(pa.string())
