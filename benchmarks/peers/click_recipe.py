"""What the click peers share: constants, Word2Vec settings, and LightGBM with an F1 threshold."""

import argparse
import os

import lightgbm
import numpy as np

from benchmarks.peers import budget
from nextbuy.embeddings.script import fit_vectors

ZONE_MS = 8 * 3_600_000
DAY_MS = 86_400_000
IDLE_MS = 180_000
STEPS_BEFORE = (2, 3, 4, 5, 8, 10, 20, 30)
STEPS_AFTER = (*STEPS_BEFORE, 50)
DIMENSIONS = 16
TAG = r"^[^:]+:(-?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?)$"
NAMES = {
    "deviceid": "user",
    "newsid": "item",
    "pos": "position",
    "netmodel": "network",
    "osversion": "os_version",
    "personidentification": "person_identification",
    "followscore": "follow_score",
    "personalscore": "personal_score",
    "outertag": "outer_tag",
}
TEXTS = ("id", "deviceid", "guid", "app_version", "device_vendor", "netmodel", "osversion", "device_version")
WORKING_COLUMNS = (
    *("id", "target", "timestamp", "user", "item", "guid", "lng", "lat", "ts"),
    *("day", "clock_hour", "slot", "place", "pair", "visit", "neighbour_position"),
)
PROFILE = ("level", "person_identification", "follow_score", "personal_score", "gender")
EMBEDDINGS = (
    ("item", "user"),
    ("user", "item"),
    ("place", "user"),
    ("user", "place"),
    ("item", "place"),
    ("user", "pair"),
)
# (period, keys). `neighbour_position` is the next position with look-ahead, and the previous one without.
COUNTS = (
    ("day", ("user",)),
    ("day", ("guid",)),
    ("day", ("item",)),
    ("day", ("user", "position")),
    ("day", ("item", "position")),
    ("day", ("user", "guid", "item")),
    ("day", ("user", "neighbour_position")),
    ("slot", ("user",)),
    ("slot", ("guid",)),
    ("slot", ("user", "position")),
    ("slot", ("user", "network")),
    ("clock_hour", ("user", "network")),
    ("visit", ("user", "position")),
)
LIGHTGBM = {"objective": "binary", "num_iterations": 300, "num_leaves": 63, "feature_fraction": 0.8, "verbose": -1}


def arguments() -> argparse.Namespace:
    parser = budget.parser()
    parser.add_argument("--lookahead", action="store_true")
    return parser.parse_args()


def count_name(period: str, keys: tuple[str, ...], ahead: bool) -> str:
    name = "_".join([*keys, period.removeprefix("clock_")]).replace("neighbour", "next" if ahead else "previous")
    return f"ahead_{name}_impressions" if ahead else f"{name}_so_far"


def word_vectors(sentences: list[list[str]]) -> tuple[list[str], np.ndarray]:
    """The frequent words and their vectors, by the same gensim script as nextbuy, on every core."""
    starts = np.cumsum([0, *map(len, sentences)])[:-1]
    corpus = np.array([word for sentence in sentences for word in sentence], dtype=str)
    ((words, vectors),) = fit_vectors([(corpus, starts)], os.process_cpu_count() or 1)
    return words.tolist(), vectors


def needed(target: np.ndarray, day: np.ndarray, preset: str) -> np.ndarray:
    """A mask of the rows for `decide`: those to predict, and a sample of each of the last two labelled days."""
    labelled, sample = ~np.isnan(target), budget.BUDGETS["click"][preset].sample
    last_day = day[labelled].max()
    return np.asarray(~labelled | sample(labelled & (day == last_day - 1)) | sample(labelled & (day == last_day)))


def decide(matrix: np.ndarray, target: np.ndarray, day: np.ndarray, preset: str) -> np.ndarray:
    """0 or 1 for each row whose target is NaN. Stops and cuts on the last labelled day; trains on the day before."""
    labelled = ~np.isnan(target)
    last_day = day[labelled].max()
    train, validate = labelled & (day == last_day - 1), labelled & (day == last_day)
    model = lightgbm.train(
        budget.BUDGETS["click"][preset].limit(LIGHTGBM),
        lightgbm.Dataset(matrix[train], target[train]),
        valid_sets=[lightgbm.Dataset(matrix[validate], target[validate])],
        callbacks=[lightgbm.early_stopping(20, verbose=False)],
    )
    scores = np.asarray(model.predict(matrix[validate]))
    order = np.argsort(-scores)
    hits = np.cumsum(target[validate][order])
    threshold = scores[order][np.argmax(hits / (np.arange(1, len(hits) + 1) + hits[-1]))]
    return (np.asarray(model.predict(matrix[~labelled])) >= threshold).astype(np.int8)
