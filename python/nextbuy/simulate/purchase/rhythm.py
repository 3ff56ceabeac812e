"""When people shop: the hours of the day, the days of the week, and the 12 December sale."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from nextbuy.simulate.tools import Floats

FIRST_DAY = np.datetime64("2014-11-18")
LOGGED_DAYS = 31
SALE_DAY = 24


@dataclass(frozen=True)
class Mood:
    """A day's multipliers on browsing, on carting, on going back to old wishes and on paying."""

    traffic: float = 1.0
    carting: float = 1.0
    returning: float = 1.0
    paying: float = 1.0


# Before the sale people fill their carts and hold back.
AROUND_THE_SALE = {
    -2: Mood(paying=0.85),
    -1: Mood(traffic=1.2, carting=1.15, paying=0.65),
    0: Mood(traffic=1.55, carting=1.1, returning=3.0, paying=2.4),
    1: Mood(traffic=1.05),
}


def mood(day: int) -> Mood:
    """The mood of a day, counted from FIRST_DAY."""
    if day - SALE_DAY in AROUND_THE_SALE:
        return AROUND_THE_SALE[day - SALE_DAY]
    weekday = (date.fromisoformat(str(FIRST_DAY)).weekday() + day) % 7
    season = 1 + 0.004 * (day - 15)
    # Monday first. Weekends bring more browsing but no more buying.
    return Mood(traffic=season * (1, 1, 1, 1, 0.88, 1, 1.07)[weekday], paying=(0.9 if weekday >= 5 else 1.03) / season)


def bump(centre: float, width: float) -> Floats:
    """A bell over the 24 hours, wrapping at midnight."""
    distance = (np.arange(24) - centre + 12) % 24 - 12
    return np.exp(-0.5 * (distance / width) ** 2)


BROWSING_BY_HOUR = 0.07 + 0.3 * bump(8.8, 1.6) + 0.5 * bump(14, 3) + bump(21.3, 2)
# Evening visits are idler: people pay in working hours.
PAYING_BY_HOUR = 0.35 + 1.2 * bump(12, 3.6) + 0.4 * bump(20.5, 2.5)
