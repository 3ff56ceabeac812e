"""The optional user and app files, which repeat devices and hold some malformed tags."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from nextbuy.simulate.click.population import DEVICES, Devices
from nextbuy.simulate.tools import Integers, csv_writer

USER_ROWS = 128_573
APP_ROWS = 161_417
MALFORMED_TAGS = ("unscored", "a:b:1.5", "topic:high")


def write_users(path: Path, rng: np.random.Generator, devices: Devices) -> None:
    device = _with_repeats(rng, len(devices.ids), USER_ROWS)
    count, eagerness = len(device), devices.eagerness[device]
    unregistered = (np.arange(count) >= len(devices.ids)) | devices.guids.is_null().to_numpy(False)[device]

    def tags(share: float) -> list[str | None]:
        return [_tags(rng, keen) if rng.random() < share else None for keen in eagerness]

    def profile(values: np.ndarray) -> pa.Array:
        return pa.array(values, mask=unregistered)

    with csv_writer(path) as append:
        append(
            {
                "deviceid": devices.ids.take(device),
                "guid": devices.guids.take(pa.array(device, mask=unregistered)),
                "outertag": tags(0.25),
                "tag": tags(0.5),
                "level": profile(rng.poisson(np.exp(2 + 0.2 * eagerness))),
                "personidentification": profile((rng.normal(eagerness, 1) < -1.5).astype(int)),
                "followscore": profile(rng.exponential(1, count).round(1)),
                "personalscore": profile(rng.normal(eagerness, 3).round(1)),
                "gender": profile(rng.integers(2, size=count)),
            }
        )


def write_apps(path: Path, rng: np.random.Generator, devices: Devices) -> None:
    device = _with_repeats(rng, len(devices.ids), APP_ROWS)
    lists = ["".join(f"app_{app} " for app in np.unique(rng.geometric(0.01, rng.geometric(0.08)))) for _ in device]
    with csv_writer(path) as append:
        append({"deviceid": devices.ids.take(device), "applist": [f"[{apps}]" for apps in lists]})


def _with_repeats(rng: np.random.Generator, devices: int, rows_at_full_scale: int) -> Integers:
    repeats = round(devices * (rows_at_full_scale / DEVICES - 1))
    return np.concatenate([np.arange(devices), rng.integers(devices, size=repeats)])


def _tags(rng: np.random.Generator, eagerness: float) -> str:
    names = np.unique(rng.integers(200, size=rng.geometric(0.15)))
    scores = rng.lognormal(1 + 0.15 * eagerness, 0.7, len(names))
    tags = [f"话题{name}_cs:{score:.4f}" for name, score in zip(names, scores, strict=True)]
    if rng.random() < 0.03:
        tags.append(rng.choice(MALFORMED_TAGS))
    return "|".join(tags)
