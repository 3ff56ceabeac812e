"""Visits to the feed, played forward one impression at a time, all visits at once."""

import numpy as np
import pandas as pd

from nextbuy.simulate.click.population import DAYS, NETWORKS, TOPICS, Devices, Videos
from nextbuy.simulate.tools import Integers, draw, sigmoid, spread

type Impressions = pd.DataFrame

TEST_DAY = DAYS - 1
START_MS = 1_573_142_400_000  # 8 November 2019, 00:00 at UTC+8.
HOUR_MS = 3_600_000
DAY_MS = 24 * HOUR_MS
MEAN_VISIT_ROWS = 14
FEED_POSITIONS, PAGE_POSITIONS = 4, 5
BASE_LOGIT = -3.1
POSITION_LOGITS = np.array([0.5, 0.35, 0.0, -0.3, 0.3, -0.1, -0.5, -0.8, -1.1])
NETWORK_LOGITS = np.array([0.05, -0.1, -0.25, -0.6, -0.9])
VISITS_BY_HOUR = np.array([3, 2, 1, 1, 1, 3, 6, 8, 8, 8, 8, 9, 11, 10, 8, 8, 8, 9, 11, 13, 14, 13, 9, 5], dtype=float)
UNKNOWN_COORDINATES = np.array([0.0, 5e-324])


def browse(rng: np.random.Generator, devices: Devices, videos: Videos, chunk: Integers) -> Impressions:
    """Every impression of the devices in `chunk`. `day` is the day of the file that holds the row."""
    visits = _plan_visits(rng, devices, chunk)
    visit, step = spread(visits["rows"].to_numpy())
    shown = visits.iloc[visit].reset_index(drop=True)
    device = shown["device"].to_numpy()
    video = _choose_videos(rng, videos, shown["day"].to_numpy(), devices.topic[device])
    logit = (
        shown["mood"].to_numpy()
        + devices.eagerness[device]
        + videos.appeal[video]
        + 0.6 * (video % TOPICS == devices.topic[device])
        - 0.15 * np.log1p(step)
    )

    clicked, position, ms = np.zeros(len(shown), bool), np.zeros(len(shown), int), shown["ms"].to_numpy().copy()
    owes_watch = np.zeros(len(shown), bool)  # A click in this screenful, not yet followed by its watching time.
    for now in range(step.max() + 1):
        rows = np.flatnonzero(step == now)
        if now:
            before = rows - 1
            tied = rng.random(len(rows)) < 0.15
            watched = owes_watch[before] & ~tied
            owes_watch[rows] = owes_watch[before] & tied
            ms[rows] = ms[before] + ~tied * _wait_ms(rng, watched, devices.pace[device[rows]])
            position[rows] = _next_position(rng, position[before], watched)
            logit[rows] += 0.5 * watched - 1.0 * owes_watch[rows]
        clicked[rows] = rng.random(len(rows)) < sigmoid(logit[rows] + POSITION_LOGITS[position[rows]])
        owes_watch[rows] |= clicked[rows]

    reaction = (rng.lognormal(8, 0.8, len(shown)) * devices.pace[device]).astype(np.int64)
    slow_clock = rng.random(len(shown)) < 0.01
    shown = shown.assign(video=video, position=position, ms=ms, clicked=clicked)
    shown["click_ms"] = ms + np.where(slow_clock, -reaction, reaction)
    return shown[ms < START_MS + (shown["day"] + 1) * DAY_MS]


def _plan_visits(rng: np.random.Generator, devices: Devices, chunk: Integers) -> pd.DataFrame:
    device_day, place = spread(devices.rows[chunk].ravel())
    starts = np.flatnonzero((place == 0) | (rng.random(len(place)) < 1 / MEAN_VISIT_ROWS))
    count = len(starts)
    device, day = chunk[device_day[starts] // DAYS], device_day[starts] % DAYS

    hour = draw(rng, VISITS_BY_HOUR, count)
    clock = hour * HOUR_MS + rng.integers(HOUR_MS, size=count)
    # The files are cut by when a row reached the server, so a few visits start on the eve of their file's day.
    early = np.arange(count) % 300 == 0
    early[np.unique(day, return_index=True)[1]] = True
    clock[early] = -rng.integers(1, HOUR_MS // 4, size=early.sum())

    away = rng.random(count) < 0.25
    network = np.where(away, draw(rng, np.array(list(NETWORKS.values())), count), devices.network[device])
    place_of_visit = (devices.home[device] + away[:, None] * rng.normal(0, 0.03, (count, 2))).round(5)
    unknown = devices.hides_location[device] | (rng.random(count) < 0.024)
    place_of_visit[unknown] = rng.choice(UNKNOWN_COORDINATES, (unknown.sum(), 1))
    return pd.DataFrame(
        {
            "device": device,
            "day": day,
            "rows": np.diff(starts, append=len(place)),
            "ms": START_MS + day * DAY_MS + clock,
            "network": network,
            "lng": place_of_visit[:, 0],
            "lat": place_of_visit[:, 1],
            "mood": BASE_LOGIT + NETWORK_LOGITS[network] + 0.2 * (hour >= 19) + rng.normal(0, 0.5, count),
        }
    )


def _choose_videos(rng: np.random.Generator, videos: Videos, day: Integers, topic: Integers) -> Integers:
    video = np.zeros(len(day), np.int64)
    for today, exposure in enumerate(videos.exposure):
        video[day == today] = draw(rng, exposure, int((day == today).sum()))
    return np.where(rng.random(len(day)) < 0.4, video - video % TOPICS + topic, video)


def _wait_ms(rng: np.random.Generator, watched: np.ndarray, pace: np.ndarray) -> Integers:
    """Some videos are dropped at once and some scrolls are interrupted, so the two kinds of wait overlap."""
    is_long = rng.random(len(watched)) < np.where(watched, 0.88, 0.04)
    seconds = np.where(is_long, rng.lognormal(4, 0.9, len(watched)), rng.lognormal(0.8, 0.9, len(watched)))
    return (1 + 1000 * pace * seconds).astype(np.int64)


def _next_position(rng: np.random.Generator, position: Integers, watched: np.ndarray) -> Integers:
    chance = rng.random(len(position))
    in_feed = position < FEED_POSITIONS
    leaves_page = (position == FEED_POSITIONS + PAGE_POSITIONS - 1) | (chance > 0.7)
    scrolled = np.where(in_feed, (position + 1) % FEED_POSITIONS, np.where(leaves_page, 0, position + 1))
    return np.where(chance < np.where(watched, 0.55, 0.01), FEED_POSITIONS, scrolled)
