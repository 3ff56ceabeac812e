"""Item-CF in pandas, on all sessions: DATA SUBMISSION.csv."""

import sys
from collections import Counter
from pathlib import Path

import pandas as pd

from benchmarks.peers.session_recipe import DAY_MS, NEIGHBOURS, OBJECTIVES, TOP


def read_events(path: Path) -> pd.DataFrame:
    """One row per event, in the file's order."""
    frames = []
    for chunk in pd.read_json(path, lines=True, chunksize=50_000):
        rows = chunk.explode("events")
        events = pd.DataFrame(rows["events"].tolist(), columns=["aid", "ts"])
        frames.append(events.assign(session=rows["session"].to_numpy()).astype({"aid": "int32", "session": "int32"}))
    return pd.concat(frames, ignore_index=True)


def features(events: pd.DataFrame) -> pd.DataFrame:
    """Each item's most frequent next items within a session and day: aid, next_aid, pairs."""
    following = events.shift(-1, fill_value=-1)
    same_visit = (following["session"] == events["session"]) & (following["ts"] // DAY_MS == events["ts"] // DAY_MS)
    pairs = events[["aid"]].assign(next_aid=following["aid"])[same_visit & (following["aid"] != events["aid"])]
    counts = pairs.groupby(["aid", "next_aid"]).size().rename("pairs").reset_index()
    return counts.sort_values(["pairs", "next_aid"], ascending=[False, True]).groupby("aid").head(NEIGHBOURS)


def recommend(aids: list[int], similar: dict[int, dict[int, int]], popular: list[int]) -> list[int]:
    own = list(dict.fromkeys(reversed(aids)))
    if len(own) >= TOP:
        return own[:TOP]
    votes: Counter[int] = Counter()
    for aid in own:
        votes.update(similar.get(aid, {}))
    neighbours = sorted(votes, key=lambda aid: (-votes[aid], aid))
    return list(dict.fromkeys(own + neighbours + popular))[:TOP]


def main(data: Path, submission: Path) -> None:
    test = read_events(data / "test.jsonl")
    events = pd.concat([read_events(data / "train.jsonl"), test], ignore_index=True)
    similar: dict[int, dict[int, int]] = {}
    for aid, next_aid, pairs in features(events).itertuples(index=False):
        similar.setdefault(aid, {})[next_aid] = pairs
    popular = events.groupby("aid").size().sort_values(ascending=False, kind="stable").index[:TOP].tolist()

    sessions = test.groupby("session")["aid"].agg(list)
    labels = [" ".join(map(str, recommend(aids, similar, popular))) for aids in sessions]
    names = sessions.index.astype(str)
    lists = [pd.DataFrame({"session_type": names + f"_{objective}", "labels": labels}) for objective in OBJECTIVES]
    pd.concat(lists).to_csv(submission, index=False)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
