"""Item-CF in lazy Polars, on all sessions: DATA SUBMISSION.csv."""

import sys
from pathlib import Path

import polars as pl

from benchmarks.peers.session_recipe import DAY_MS, NEIGHBOURS, OBJECTIVES, TOP

SCHEMA = pl.Schema({"session": pl.Int32(), "events": pl.List(pl.Struct({"aid": pl.Int32, "ts": pl.Int64}))})


def read_events(path: Path) -> pl.LazyFrame:
    """One narrow row per event, in the file's order. The file is parsed once, however often the result is used."""
    events = pl.scan_ndjson(path, schema=SCHEMA).explode("events").unnest("events")
    return events.select("session", "aid", day=(pl.col("ts") // DAY_MS).cast(pl.Int16)).collect().lazy()


def features(events: pl.LazyFrame) -> pl.LazyFrame:
    """Each item's most frequent next items within a session and day: aid, next_aid, pairs."""
    same_visit = (pl.col("session") == pl.col("session").shift(-1)) & (pl.col("day") == pl.col("day").shift(-1))
    return (
        events.with_columns(next_aid=pl.col("aid").shift(-1))
        .filter(same_visit & (pl.col("aid") != pl.col("next_aid")))
        .group_by("aid", "next_aid")
        .agg(pairs=pl.len())
        .group_by("aid")
        .agg(pl.col("next_aid", "pairs").top_k_by(["pairs", "next_aid"], NEIGHBOURS, reverse=[False, True]))
        .explode("next_aid", "pairs")
    )


def main(data: Path, submission: Path) -> None:
    test = read_events(data / "test.jsonl")
    events = pl.concat([read_events(data / "train.jsonl"), test])
    counts = events.group_by("aid").len().sort("len", "aid", descending=[True, False])
    popular = counts.head(TOP).select(popular=pl.col("aid").implode())

    own = test.group_by("session").agg(own=pl.col("aid").reverse().unique(maintain_order=True).head(TOP))
    neighbours = (
        own.filter(pl.col("own").list.len() < TOP)
        .explode("own")
        .join(features(events), left_on="own", right_on="aid")
        .group_by("session", "next_aid")
        .agg(pl.col("pairs").sum())
        .group_by("session")
        .agg(neighbours=pl.col("next_aid").sort_by("pairs", "next_aid", descending=[True, False]).head(TOP))
    )
    items = pl.concat_list("own", pl.col("neighbours").fill_null([]), "popular").list.unique(maintain_order=True)
    (
        own.join(neighbours, on="session", how="left")
        .join(popular, how="cross")
        .select("session", labels=items.list.head(TOP).cast(pl.List(pl.String)).list.join(" "))
        .join(pl.LazyFrame({"objective": OBJECTIVES}), how="cross")
        .select(pl.format("{}_{}", "session", "objective").alias("session_type"), "labels")
        .sink_csv(submission)
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
