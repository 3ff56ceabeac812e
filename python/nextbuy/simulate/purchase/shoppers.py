"""How people shop, day by day.

A shopper starts errands, each in one category and with a hidden intent to buy. A visit to an errand looks at
new items and again at the better old ones, and may save some. Most errands are dropped after one visit; the rest
fade with time. Buying one item usually ends the errand, and with it the interest in that item's rivals.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from nextbuy.simulate.purchase import rhythm
from nextbuy.simulate.purchase.catalogue import Catalogue, cities
from nextbuy.simulate.tools import Floats, Integers, draw, sigmoid, spread

VIEW, FAVORITE, CART, BUY = 1, 2, 3, 4
EVENT = np.dtype([("user", "i8"), ("item", "i8"), ("behavior", "i8"), ("hour", "i8")])
ERRAND = np.dtype([("user", "i8"), ("category", "i8"), ("intent", "f8"), ("hour", "i8"), ("visits", "i8")])
OPTION = np.dtype([("errand", "i8"), ("item", "i8"), ("liking", "f8"), ("carted", "?"), ("saved", "?")])
# Errands under way when the log starts must have started before it.
WARM_UP_DAYS = 10
FORGOTTEN_AFTER_HOURS = 21 * 24


@dataclass(frozen=True)
class Shoppers:
    """Each shopper's lasting habits. The three propensities average about 1."""

    errands_per_day: Floats
    presence: Floats
    buying: Floats
    carting: Floats
    saving: Floats
    tastes: Integers
    usual_hour: Integers
    city: Integers


def recruit(rng: np.random.Generator, catalogue: Catalogue, users: int, errands_per_day: float) -> Shoppers:
    activity = rng.gamma(1.3, 1 / 1.3, users) * rng.lognormal(-0.06, 0.35, users)
    # Heavy browsers buy more than light ones, but less per view.
    buying = rng.gamma(1.1, 1 / 1.1, users) * (activity + 0.05) ** -0.4 * 1.1
    crawler = rng.random(users) < 0.003
    activity = np.where(crawler, rng.uniform(4, 12, users), activity) + 0.004
    return Shoppers(
        errands_per_day=errands_per_day * activity / activity.mean(),
        presence=0.05 + 0.95 * activity / (activity + 0.25),
        buying=buying * ~crawler,
        carting=rng.gamma(0.9, 1 / 0.9, users) * ~crawler,
        saving=rng.gamma(0.4, 1 / 0.4, users) * ~crawler,
        tastes=draw(rng, catalogue.weight, users * 12).reshape(users, 12),
        usual_hour=draw(rng, rhythm.BROWSING_BY_HOUR, users),
        city=cities(rng, users),
    )


def records(dtype: np.dtype, **columns: object) -> np.ndarray:
    """A structured array as long as its first column, with zeros in the fields not given."""
    rows = np.zeros(np.size(next(iter(columns.values()))), dtype)  # type: ignore[arg-type]
    for name, values in columns.items():
        rows[name] = values
    return rows


def shop(rng: np.random.Generator, catalogue: Catalogue, shoppers: Shoppers, moods: list[rhythm.Mood]) -> np.ndarray:
    """The EVENT rows of one day per mood, with hours counted from the first midnight."""
    market = Market(rng, catalogue, shoppers)
    days = enumerate([rhythm.Mood()] * WARM_UP_DAYS + moods, start=-WARM_UP_DAYS)
    events = np.concatenate([rows for day, mood in days for rows in market.live(day, mood)])
    return events[(events["hour"] >= 0) & (events["hour"] < 24 * len(moods))]


class Market:
    """The open errands of some shoppers, and the options (items) that each errand has turned up."""

    def __init__(self, rng: np.random.Generator, catalogue: Catalogue, shoppers: Shoppers) -> None:
        self.rng, self.catalogue, self.shoppers = rng, catalogue, shoppers
        self.errands = np.zeros(0, ERRAND)
        self.options = np.zeros(0, OPTION)

    def live(self, day: int, mood: rhythm.Mood) -> Iterator[np.ndarray]:
        """Advance by one day, and yield its events."""
        online = self.chance(self.shoppers.presence * mood.traffic**0.3)
        resumed = self.resume(day, mood, online)
        visited = np.concatenate([resumed, self.start(mood, online)])
        self.schedule(day, visited)
        seen = self.look(visited)
        bought = self.decide(mood, seen)
        yield from self.act(mood, seen, bought)
        self.forget(day, visited, bought)

    def chance(self, probability: Floats) -> np.ndarray:
        return self.rng.random(len(probability)) < probability

    def resume(self, day: int, mood: rhythm.Mood, online: np.ndarray) -> Integers:
        idle_hours = 24 * day - self.errands["hour"]
        pull = 1.15 * mood.returning * (1 + idle_hours / 5) ** -0.95
        return np.flatnonzero(self.chance(1 - np.exp(-pull)) & online[self.errands["user"]])

    def start(self, mood: rhythm.Mood, online: np.ndarray) -> Integers:
        rng, shoppers = self.rng, self.shoppers
        appetite = online / shoppers.presence * rng.gamma(2, 1 / 2, len(online)) * mood.traffic**0.85
        user, _ = spread(rng.poisson(shoppers.errands_per_day * appetite))
        count = len(user)
        habitual = shoppers.tastes[user, rng.integers(shoppers.tastes.shape[1], size=count)]
        category = np.where(rng.random(count) < 0.4, habitual, draw(rng, self.catalogue.weight, count))
        intent = rng.gamma(0.6, 1 / 0.6, count) * self.catalogue.selling[category]
        first = len(self.errands)
        self.errands = np.concatenate([self.errands, records(ERRAND, user=user, category=category, intent=intent)])
        return first + np.arange(count)

    def schedule(self, day: int, visited: Integers) -> None:
        """Put each visit into one of its shopper's sittings of the day."""
        usual = self.shoppers.usual_hour
        sittings = draw(self.rng, rhythm.BROWSING_BY_HOUR, 3 * len(usual)).reshape(-1, 3)
        sittings[:, 0] = np.where(self.rng.random(len(usual)) < 0.6, usual, sittings[:, 0])
        hour = sittings[self.errands["user"][visited], self.rng.integers(3, size=len(visited))]
        self.errands["hour"][visited] = 24 * day + hour
        self.errands["visits"][visited] += 1

    def look(self, visited: Integers) -> Integers:
        """The options that today's visits open: old ones that still attract, and new finds."""
        rng, old = self.rng, self.options
        attraction = sigmoid(-1.0 + 0.8 * old["liking"] + 2.0 * old["carted"] + 0.8 * old["saved"])
        again = np.flatnonzero(self.among(visited)[old["errand"]] & self.chance(attraction))
        is_first = self.errands["visits"][visited] == 1
        finds = is_first + rng.negative_binomial(0.6, 0.6 / (0.6 + 2.2), len(visited))
        errand = np.repeat(visited, finds)
        item = self.catalogue.browse(rng, self.errands["category"][errand])
        nearby = self.catalogue.city(item) == self.shoppers.city[self.errands["user"][errand]]
        liking = 0.5 * self.catalogue.appeal(item) + 0.5 * nearby + rng.normal(0, 0.85, len(item))
        self.options = np.concatenate([old, records(OPTION, errand=errand, item=item, liking=liking)])
        return np.concatenate([again, len(old) + np.arange(len(item))])

    def decide(self, mood: rhythm.Mood, seen: Integers) -> Integers:
        """The options bought today: at most one per visit, among those it opened."""
        options = self.options[seen]
        utility = options["liking"] + 1.5 * options["carted"] + 0.7 * self.rng.gumbel(size=len(seen))
        best = np.full(len(self.errands), -np.inf)
        np.maximum.at(best, options["errand"], utility)
        winner = utility == best[options["errand"]]
        errands = self.errands[options["errand"][winner]]
        urge = (
            0.057
            * mood.paying
            * errands["intent"]
            * self.shoppers.buying[errands["user"]]
            * rhythm.PAYING_BY_HOUR[errands["hour"] % 24]
            * np.exp(0.3 * options["liking"][winner])
            * np.where(options["carted"][winner], 7, 1)
        )
        return seen[winner][self.chance(1 - np.exp(-urge))]

    def act(self, mood: rhythm.Mood, seen: Integers, bought: Integers) -> Iterator[np.ndarray]:
        """Yield the rows that today's looks and purchases leave in the log."""
        rng, options = self.rng, self.options[seen]
        errands = self.errands[options["errand"]]
        user, paid = errands["user"], np.isin(seen, bought)
        keen = np.exp(0.7 * options["liking"])
        cart_urge = self.shoppers.carting[user] * (0.05 * mood.carting * keen * errands["intent"] ** 0.6 + 0.9 * paid)
        carted = self.chance((1 - np.exp(-cart_urge)) * np.where(options["carted"], 0.2, 1))
        saved = self.chance(1 - np.exp(-0.039 * self.shoppers.saving[user] * keen)) & ~options["saved"]
        self.options["carted"][seen[carted]] = True
        self.options["saved"][seen[saved]] = True
        views = 1 + rng.poisson(0.86 * keen**0.4 + 0.9 * carted + 0.5 * saved + 1.2 * paid)
        # A visit can run into the next hour, or the next day, and paying comes last.
        lateness = rng.random(len(seen))
        for behavior, times, overrun in (
            (VIEW, views, 0.15),
            (VIEW, paid * rng.poisson(1.0, len(seen)), 0.42),
            (FAVORITE, saved, 0.15),
            (CART, carted * rng.geometric(0.96, len(seen)), 0.15),
            (BUY, paid * rng.geometric(0.92, len(seen)), 0.42),
        ):
            row = np.repeat(np.arange(len(seen)), times)
            hour = errands["hour"][row] + (lateness[row] < overrun)
            yield records(EVENT, user=user[row], item=options["item"][row], behavior=behavior, hour=hour)

    def forget(self, day: int, visited: Integers, bought: Integers) -> None:
        """Close the errands that were dropped, fulfilled or left too long."""
        errands, options = self.errands, self.options
        fulfilled = self.among(options["errand"][bought])
        has_cart = self.among(options["errand"][options["carted"]])
        staying = sigmoid(
            -0.9 + 0.5 * np.log(errands["intent"] + 0.05) + 1.8 * has_cart + 0.6 * (errands["visits"] > 1)
        )
        keep = np.where(self.among(visited), self.chance(staying), 24 * day - errands["hour"] < FORGOTTEN_AFTER_HOURS)
        # A buyer may come back to look at the order, but seldom to buy again.
        errands["intent"][fulfilled] *= 0.15
        options["carted"][bought] = False
        self.errands, self.options = errands[keep], options[keep[options["errand"]]]
        self.options["errand"] = (np.cumsum(keep) - 1)[self.options["errand"]]

    def among(self, errands: Integers) -> np.ndarray:
        mask = np.zeros(len(self.errands), bool)
        mask[errands] = True
        return mask
