"""The purchase recipe in lazy Polars: parse once into narrow columns, sum to days, and count for candidates only."""

from pathlib import Path

import polars as pl

from benchmarks.peers import budget
from benchmarks.peers import purchase_recipe as recipe


def read(data: Path) -> pl.DataFrame:
    """One row per event. It is collected because the cutoffs depend on its last day."""
    types = {"user_id": pl.Int32, "item_id": pl.Int32, "behavior_type": pl.Int8, "item_category": pl.Int32}
    day = pl.col("time").str.head(10).str.to_date("%Y-%m-%d").cast(pl.Int16)
    return (
        pl.scan_csv(recipe.log_file(data), schema_overrides=types).select(*types, day=day).collect(engine="streaming")
    )


def in_subset(events: pl.DataFrame, data: Path) -> pl.DataFrame:
    items = pl.scan_csv(recipe.item_file(data), schema_overrides={"item_id": pl.Int32})
    return events.lazy().join(items, on="item_id", how="semi").collect(engine="streaming")


def purchases(subset: pl.DataFrame) -> pl.LazyFrame:
    buys = subset.lazy().filter(pl.col("behavior_type") == recipe.BEHAVIORS["buys"])
    return buys.select("user_id", "item_id", cutoff="day").unique()


def window_counts(group: str, events: pl.LazyFrame, candidates: pl.LazyFrame, old_day: int) -> pl.LazyFrame:
    """A group's counts per cutoff. Days up to `old_day` lie in no window but the longest, so they are summed as one."""
    keys = recipe.GROUPS[group]
    wanted = candidates.select("cutoff", *keys).unique()
    if group != "user":
        events = events.join(wanted.select(keys), on=keys, how="semi")
    daily = events.group_by(*keys, pl.col("day").clip(old_day)).agg(
        (pl.col("behavior_type") == code).sum().alias(name) for name, code in recipe.BEHAVIORS.items()
    )
    age = pl.col("cutoff") - pl.col("day")
    return (
        wanted.join(daily, on=keys)
        .filter(age > 0)
        .group_by("cutoff", *keys)
        .agg(
            (pl.col(name) * (age <= days)).sum().alias(f"{group}_{name}_{window}")
            for window, days in recipe.WINDOWS.items()
            for name in recipe.BEHAVIORS
        )
    )


def count(events: pl.DataFrame, subset: pl.DataFrame, preset: str) -> pl.DataFrame:
    cutoffs = recipe.cutoffs(events.select(pl.max("day")).item(), preset)
    old_day = min(cutoffs) - sorted(recipe.WINDOWS.values())[-2] - 1
    candidates = pl.concat(
        subset.lazy()
        .filter(pl.col("day").is_between(cutoff - recipe.CANDIDATE_DAYS, cutoff - 1))
        .select("user_id", "item_id", "item_category", cutoff=pl.lit(cutoff, pl.Int16))
        .unique()
        for cutoff in cutoffs
    ).collect()
    related = events.filter(pl.col("item_category").is_in(candidates["item_category"].unique().implode()))
    sources = {"pair": subset, "item": subset, "category": related, "user_category": related, "user": events}
    # Sorted rows make both versions draw the same training sample, and sorting is cheapest before the rows are wide.
    table = candidates.lazy().sort(recipe.KEYS)
    table = table.join(purchases(subset).with_columns(label=True), on=recipe.KEYS, how="left", maintain_order="left")
    for group, keys in recipe.GROUPS.items():
        counts = window_counts(group, sources[group].lazy(), candidates.lazy(), old_day)
        table = table.join(counts, on=["cutoff", *keys], how="left", maintain_order="left")
    return table.select(*recipe.KEYS, pl.col(recipe.COUNTS).cast(pl.Float32), pl.col("label").is_not_null()).collect(
        engine="streaming"
    )


def features(data: Path) -> pl.DataFrame:
    events = read(data)
    return count(events, in_subset(events, data), "default")


def run(data: Path, submission: Path, preset: str = "default") -> None:
    events = read(data)
    subset = in_subset(events, data)
    table = count(events, subset, preset)
    bought = dict(purchases(subset).group_by("cutoff").len().collect().iter_rows())
    rows = recipe.fit_and_choose(
        table[recipe.COUNTS].to_numpy(), table["cutoff"].to_numpy(), table["label"].to_numpy(), bought, preset
    )
    table.select("user_id", "item_id")[rows].write_csv(submission)


if __name__ == "__main__":
    run(**vars(budget.parser().parse_args()))
