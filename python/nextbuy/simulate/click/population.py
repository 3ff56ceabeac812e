"""The devices and videos, with the hidden traits that drive their clicks."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from nextbuy.simulate.tools import Floats, Integers, draw

DAYS = 4
TOPICS = 12
DEVICES = 114_584
BUSIEST_DEVICE_ROWS = 103_000
ROWS_BY_DAY = (3_700_000, 3_850_000, 3_850_000, 3_650_000)
VIDEO_POOL = 1_950_000  # About two thirds of them are ever shown.
NETWORKS = {"w": 0.76, "o": 0.12, "g4": 0.11, "g3": 0.007, "g2": 0.003}
VENDORS = {"HUAWEI": 0.27, "OPPO": 0.24, "vivo": 0.22, "HONOR": 0.1, "Xiaomi": 0.09, "xiaomi": 0.04, "samsung": 0.04}
OS_VERSIONS = {"9": 0.38, "8.1.0": 0.3, "7.1.1": 0.12, "6.0.1": 0.11, "5.1": 0.09}
APP_VERSIONS = {"2.1.5": 0.7, "2.1.3": 0.15, "2.1.1": 0.1, "2.0.8": 0.05}


@dataclass(frozen=True)
class Devices:
    ids: pa.Array
    guids: pa.Array
    app_versions: pa.Array
    vendors: pa.Array
    os_versions: pa.Array
    models: pa.Array
    rows: Integers  # By device and day.
    eagerness: Floats  # Added to the logit of a click.
    pace: Floats  # Multiplies every wait.
    topic: Integers
    network: Integers
    home: Floats  # Longitude and latitude.
    hides_location: NDArray[np.bool_]


@dataclass(frozen=True)
class Videos:
    """Video `v` is about topic `v % TOPICS`."""

    ids: Integers
    appeal: Floats  # Added to the logit of a click.
    exposure: Floats  # By day and video.


def make_devices(rng: np.random.Generator, scale: float) -> Devices:
    count = max(round(DEVICES * scale), 20)

    def pick(shares: dict[str, float]) -> list[str]:
        return [list(shares)[index] for index in draw(rng, np.array(list(shares.values())), count)]

    def hex_ids() -> list[str]:
        return [rng.bytes(16).hex() for _ in range(count)]

    vendors = pick(VENDORS)
    eagerness = rng.normal(0, 0.85, count)
    eagerness[0] = -3  # The busiest device is a robot.
    return Devices(
        ids=pa.array(hex_ids()),
        guids=pa.array(hex_ids(), mask=rng.random(count) < 0.1),
        app_versions=pa.array(pick(APP_VERSIONS)),
        vendors=pa.array(vendors),
        os_versions=pa.array(pick(OS_VERSIONS)),
        models=pa.array([f"{vendor.upper()} M{rng.geometric(0.08)}" for vendor in vendors]),
        rows=_rows_by_day(rng, count),
        eagerness=eagerness,
        pace=rng.lognormal(0, 0.3, count),
        topic=rng.integers(TOPICS, size=count),
        network=draw(rng, np.array(list(NETWORKS.values())), count),
        home=rng.normal((113, 32), (6, 5), (count, 2)).round(5),
        hides_location=rng.random(count) < 0.15,
    )


def _rows_by_day(rng: np.random.Generator, count: int) -> Integers:
    first_day = draw(rng, np.array([0.66, 0.15, 0.104, 0.086]), count)[:, None]
    days = np.arange(DAYS)
    active = (days == first_day) | ((days > first_day) & (rng.random((count, DAYS)) < 0.63))
    weights = active * rng.lognormal(0, 1.1, (count, 1)) * rng.lognormal(0, 0.5, (count, DAYS))
    weights[0] = 0
    scale = count / DEVICES
    robot = BUSIEST_DEVICE_ROWS * scale / DAYS
    rows = weights / weights.sum(axis=0) * (np.array(ROWS_BY_DAY) * scale - robot)
    rows[0] = robot
    return np.maximum(rows.round(), active).astype(np.int64)


def make_videos(rng: np.random.Generator, scale: float) -> Videos:
    count = max(round(VIDEO_POOL * scale / TOPICS), 10) * TOPICS
    # A video's neighbours in the other topics share its exposure, so that a feed can swap topics freely.
    reach = np.repeat(rng.lognormal(0, 1.7, count // TOPICS), TOPICS)
    first_day = np.repeat(draw(rng, np.array([0.57, 0.14, 0.145, 0.145]), count // TOPICS), TOPICS)
    age = np.arange(DAYS)[:, None] - first_day
    return Videos(
        ids=10**17 + rng.choice(9 * 10**18, count, replace=False),
        appeal=rng.normal(0, 0.5, count) + 0.08 * np.log(reach),
        exposure=(age >= 0) * reach * 0.8**age,
    )
