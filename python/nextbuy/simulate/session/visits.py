"""What simulated visitors do: when they come, and what they click, cart and order."""

from dataclasses import dataclass

import numpy as np

from nextbuy.simulate.session.shop import SHELF_SIZE, Shop
from nextbuy.simulate.tools import Floats, Integers, spread

CLICK, CART, ORDER = 0, 1, 2
DAY_MS = 86_400_000
MAX_EVENTS = 500
BASKET_SIZE = 6


@dataclass(frozen=True)
class Events:
    """Sessions laid end to end: `lengths` has one entry per session, the others one per event."""

    lengths: Integers
    item: Integers
    kind: Integers
    ms: Integers


def simulate_sessions(rng: np.random.Generator, shop: Shop, start_day: Floats, end_day: int) -> Events:
    """One session per start. A session is a visitor followed to `end_day`, so early ones are longer."""
    days_left = end_day - start_day
    typical = 4.75 * (days_left / 17) ** 0.55
    lengths = np.minimum(MAX_EVENTS, 2 + (typical * rng.lognormal(0, 1.59, len(start_day))).astype(int))
    ms, returns = _times(rng, lengths, start_day, days_left)
    item, kind = _actions(rng, shop, lengths, returns, week=ms // (7 * DAY_MS))
    return Events(lengths, shop.ids[item], kind, ms)


def _times(
    rng: np.random.Generator, lengths: Integers, start_day: Floats, days_left: Floats
) -> tuple[Integers, np.ndarray]:
    """Each event's time, and whether it opens a later visit. Visits are scattered over the days left."""
    session, place = spread(lengths)
    first = np.cumsum(lengths) - lengths
    returns = (place > 0) & (rng.random(len(place)) < 0.085 + 0.18 / np.maximum(place, 1))
    absence = np.zeros(len(place))
    absence[returns] = rng.exponential(size=returns.sum())
    all_absences = np.add.reduceat(absence, first) + rng.exponential(size=len(lengths))
    gaps = rng.exponential(50_000, len(place)) + absence * (days_left * DAY_MS / all_absences)[session]
    elapsed = np.cumsum(gaps.astype(int))
    elapsed -= elapsed[first][session]
    elapsed = np.minimum(elapsed, (days_left * DAY_MS - 2).clip(0).astype(int)[session])
    return (start_day * DAY_MS).astype(int)[session] + elapsed, returns


def _actions(
    rng: np.random.Generator, shop: Shop, lengths: Integers, returns: np.ndarray, week: Integers
) -> tuple[Integers, Integers]:
    """Each event's item and kind. All sessions take their n-th step together, longest sessions first."""
    longest_first = np.argsort(-lengths, kind="stable")
    first = (np.cumsum(lengths) - lengths)[longest_first]
    still_going = len(lengths) - np.cumsum(np.bincount(lengths))
    item, kind = np.zeros(len(week), dtype=int), np.zeros(len(week), dtype=int)
    item[first] = shop.search(rng, week[first])
    intent = rng.gamma(0.8, 1 / 0.8, len(lengths))
    basket, in_basket = np.zeros((len(lengths), BASKET_SIZE), dtype=int), np.zeros(len(lengths), dtype=int)
    again = np.zeros(len(lengths), dtype=bool)

    for step in range(1, lengths.max()):
        going = still_going[step]
        here = first[:going] + step
        last_item, last_kind, returned = item[here - 1], kind[here - 1], returns[here]
        was_new = ~again[:going]
        chosen, again = _next_click(rng, shop, item, here, step, returned, week[here])

        chance = rng.random(going)
        checkout = np.select([last_kind == ORDER, last_kind == CART], [0.35, 0.03], 0.033 + 0.17 / step)
        orders = chance < np.where(in_basket[:going] > 0, checkout, 0.0025)
        wish = intent[:going] * shop.appeal[last_item] * np.where(was_new, 0.143, 0.04)
        carts = ~orders & ~returned & (last_kind == CLICK) & (1 - chance < wish)

        adding = np.flatnonzero(carts)
        from_a_list = ~again[adding] & (rng.random(len(adding)) < 0.4)
        chosen[adding] = np.where(from_a_list, chosen[adding], last_item[adding])
        in_basket[adding] = np.minimum(in_basket[adding] + 1, BASKET_SIZE)
        basket[adding, in_basket[adding] - 1] = chosen[adding]
        paying = np.flatnonzero(orders & (in_basket[:going] > 0))
        in_basket[paying] -= 1
        chosen[paying] = basket[paying, 0]
        basket[paying, :-1] = basket[paying, 1:]
        item[here], kind[here] = chosen, CART * carts + ORDER * orders
    return item, kind


def _next_click(
    rng: np.random.Generator,
    shop: Shop,
    item: Integers,
    here: Integers,
    step: int,
    returned: np.ndarray,
    week: Integers,
) -> tuple[Integers, np.ndarray]:
    """Look again at an earlier item (flagged), follow a link, stay on the shelf, or search afresh."""
    chosen = item[here - 1]
    move = rng.random(len(here))
    again = move < 0.285
    search = move > np.where(returned, 0.5, 0.8)
    link = ~again & ~search & (move < 0.55)
    shelf = ~again & ~search & ~link
    chosen[again] = item[here[again] - 1 - (rng.random(again.sum()) ** 2 * step).astype(int)]
    chosen[link] = shop.follow(rng, chosen[link])
    chosen[shelf] = shop.browse(rng, chosen[shelf] // SHELF_SIZE)
    chosen[search] = shop.search(rng, week[search])
    return chosen, again
