"""The click recipe in lazy Polars: `python -m benchmarks.peers.click_polars DATA OUT [--lookahead]`."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl
from polars import col

from benchmarks.peers import click_recipe as recipe

TS = col("ts")


def scan(path: Path, **types: pl.DataType | type[pl.DataType]) -> pl.LazyFrame:
    return pl.scan_csv(path, schema_overrides=types, null_values="NULL").rename(recipe.NAMES, strict=False)


def read(data: Path) -> pl.LazyFrame:
    types: dict[str, type[pl.DataType]] = dict.fromkeys(recipe.TEXTS, pl.Categorical)
    types |= {"id": pl.String, "device_vendor": pl.String}
    types |= {"newsid": pl.UInt64, "pos": pl.Int8, "lng": pl.Float64, "lat": pl.Float64}
    train = scan(data / "train.csv", **types, target=pl.Int8, timestamp=pl.Int64)
    return pl.concat([train, scan(data / "test.csv", **types)], how="diagonal")


def features(rows: pl.LazyFrame, data: Path, lookahead: bool) -> pl.LazyFrame:
    """The rows, with every feature but the embeddings. One sort by device and time serves nearly all the windows."""
    local, located = TS + recipe.ZONE_MS, (col("lng").abs() > 1e-9) | (col("lat").abs() > 1e-9)
    vendor = col("device_vendor").str.to_lowercase()
    rows = rows.sort(col("user").to_physical(), "ts", "position", "network", "lng", "lat").with_columns(
        pl.when(located).then(col("lng", "lat")),
        day=(local // recipe.DAY_MS).cast(pl.Int32),
        clock_hour=(local // 3_600_000).cast(pl.Int32),
        slot=(local // 600_000).cast(pl.Int32),
        hour=(local // 3_600_000 % 24).cast(pl.Int8),
        minute=(local // 60_000 % 60).cast(pl.Int8),
        ten_minute_slot=(local // 600_000 % 6).cast(pl.Int8),
        device_vendor=vendor.cast(pl.Categorical),
        vendor_os=(vendor + " " + col("os_version").cast(pl.String)).cast(pl.Categorical),
        place=pl.when(located).then(pl.struct("lng", "lat").hash()),
    )
    rows = with_neighbours(rows, ["user"], {"previous_ts": ("ts", 1), "previous_position": ("position", 1)})
    steps = {f"user_network_gap_before_{step}": ("ts", step) for step in recipe.STEPS_BEFORE}
    gap = TS - col("previous_ts")
    rows = with_neighbours(rows, ["user", "network"], steps).with_columns(
        *(((TS - col(name)) / 1000).alias(name) for name in steps),
        log_gap_before=log_gap(gap),
        visit=pl.when((gap > recipe.IDLE_MS).fill_null(True)).then(TS).forward_fill(),
        neighbour_position="previous_position",
    )
    rows = with_other_hour(rows.with_columns(counts(ahead=False)), ["user"], -1, "user_previous_hour_impressions")
    rows = with_profiles(with_yesterday(rows), data)
    return with_ahead(rows) if lookahead else rows


def settled(rows: pl.LazyFrame) -> pl.LazyFrame:
    """Compute a frame that several branches read. Left lazy, the plan multiplies at each such step."""
    return rows.collect().lazy()


def with_neighbours(rows: pl.LazyFrame, keys: Sequence[str], wanted: dict[str, tuple[str, int]]) -> pl.LazyFrame:
    """Add columns of the impressions some steps earlier (later, if negative), not counting those that tie in time."""
    rows = settled(rows)
    backward = next(iter(wanted.values()))[1] > 0
    ordered = col("row").sort_by("ts") if keys[0] != "user" else col("row")
    # Laid out group after group, a neighbour is a plain offset from the edge of the row's run of ties.
    order = rows.with_row_index("row").group_by(keys).agg(ordered).select("row").with_row_index("group").explode("row")
    columns = {"ts", *(column for column, _ in wanted.values())}
    laid_out = pl.concat([order, rows.select(columns)], how="horizontal").with_columns(col(columns).gather("row"))
    side = 1 if backward else -1
    is_edge = TS.ne_missing(TS.shift(side)) | col("group").ne_missing(col("group").shift(side))
    edge = pl.when(is_edge).then(pl.int_range(pl.len())).fill_null(strategy="forward" if backward else "backward")
    found = laid_out.with_columns(edge=edge).select(
        "row",
        *(
            pl.when(col("group").shift(step) == col("group")).then(col(column).shift(step)).gather("edge").alias(name)
            for name, (column, step) in wanted.items()
        ),
    )
    return pl.concat([rows, found.sort("row").drop("row")], how="horizontal")


def log_gap(gap_ms: pl.Expr) -> pl.Expr:
    return (gap_ms.fill_null(recipe.IDLE_MS) // 1000).log1p()


def counts(ahead: bool) -> list[pl.Expr]:
    count = pl.len() if ahead else TS.rank("min") - 1
    return [
        pl.when(col(keys[0]).is_not_null())
        .then(count.over(period, *keys))
        .alias(recipe.count_name(period, keys, ahead))
        for period, keys in recipe.COUNTS
    ]


def attach(rows: pl.LazyFrame, table: pl.LazyFrame, keys: list[str], prefix: str = "") -> pl.LazyFrame:
    table = table.select(*keys, pl.exclude(keys).name.prefix(prefix))
    return rows.join(table, on=keys, how="left", maintain_order="left")


def with_other_hour(rows: pl.LazyFrame, keys: list[str], hours: int, name: str) -> pl.LazyFrame:
    rows = settled(rows)
    table = rows.group_by(*keys, col("clock_hour") - hours).len(name)
    return attach(rows, table, [*keys, "clock_hour"]).with_columns(col(name).fill_null(0))


def as_of_midnight(rows: pl.LazyFrame) -> pl.LazyFrame:
    """The labelled rows, dated the day after, with the clicks that had happened by then."""
    late = ((col("timestamp") + recipe.ZONE_MS) // recipe.DAY_MS > col("day")).fill_null(False)
    click = (col("target") == 1) & ~late
    return rows.drop_nulls("target").with_columns(
        day=col("day") + 1, click=click, reaction=pl.when(click).then(col("timestamp") - TS) / 1000
    )


def spread(value: pl.Expr, prefix: str) -> list[pl.Expr]:
    parts = {"mean": value.mean(), "sd": value.std(), "median": value.median(), "q3": value.quantile(0.75, "linear")}
    return [part.alias(f"{prefix}_{name}") for name, part in parts.items()]


def with_yesterday(rows: pl.LazyFrame) -> pl.LazyFrame:
    rows = settled(rows)
    past, reaction = as_of_midnight(rows), col("reaction")
    clicks, rate = col("click").sum().alias("clicks"), col("click").mean().alias("click_rate")
    user = past.group_by("user", "day").agg(
        clicks,
        rate,
        *spread(reaction, "reaction"),
        reaction_max=reaction.max(),
        reaction_min=reaction.min(),
        reaction_kurtosis=reaction.kurtosis(),
        mean_position=col("position").mean(),
    )
    network = past.group_by("user", "day", "network").agg(clicks, rate, pl.len().cast(pl.Float64))
    network = network.with_columns(
        click_share=col("clicks") / col("clicks").sum().over("user", "day"),
        coratio=col("len").sum().over("user", "day") * col("len").sum().over("network", "day") / col("len"),
    ).drop("clicks", "len")
    hour = past.group_by("user", "day", "hour").agg(rate)
    item = past.group_by("item", "day").agg(clicks, rate, reaction_sd=reaction.std())
    for table, keys in ((user, ["user"]), (hour, ["user", "hour"]), (network, ["user", "network"]), (item, ["item"])):
        rows = attach(rows, table, [*keys, "day"], f"yesterday_{'_'.join(keys)}_")
    return rows


def with_profiles(rows: pl.LazyFrame, data: Path) -> pl.LazyFrame:
    numbers = dict.fromkeys(("level", "personidentification", "followscore", "personalscore", "gender"), pl.Float64)
    users = scan(data / "user.csv", deviceid=pl.Categorical, **numbers)
    rows = attach(rows, users.group_by("user").agg(col(recipe.PROFILE).max()), ["user"])
    for column in ("tag", "outer_tag"):
        tags = users.select("user", col(column).str.split("|")).explode(column).unique()
        scores = tags.select("user", score=col(column).str.extract(recipe.TAG).cast(pl.Float64)).drop_nulls()
        table = scores.group_by("user").agg(*spread(col("score"), "score"), score_count=pl.len())
        rows = attach(rows, table, ["user"], f"{column}_")
    apps = scan(data / "app.csv", deviceid=pl.Categorical).with_columns(col("applist").str.extract_all(r"[^\[\] ]+"))
    return attach(rows, apps.explode("applist").group_by("user").agg(apps=col("applist").n_unique()), ["user"])


def with_ahead(rows: pl.LazyFrame) -> pl.LazyFrame:
    following = {f"next_{column}": (column, -1) for column in ("ts", "lng", "lat")}
    following |= {f"ahead_{column}": (column, -1) for column in ("position", "network")}
    for name, keys, steps, others in (
        ("user", ["user"], recipe.STEPS_AFTER, following),
        ("user_position", ["user", "position"], (1, 2), {}),
        ("place", ["place", "position", "network"], (1, 2), {}),
    ):
        gaps = {f"ahead_{name}_gap_{step}": ("ts", -step) for step in steps}
        rows = with_neighbours(rows, keys, gaps | others).with_columns(
            pl.when(col(keys[0]).is_not_null()).then((col(gap) - TS) / 1000).alias(gap) for gap in gaps
        )
    rows = rows.with_columns(
        ahead_log_gap=log_gap(col("next_ts") - TS),
        ahead_position_change=col("ahead_position") - col("position"),
        ahead_distance=((col("next_lng") - col("lng")) ** 2 + (col("next_lat") - col("lat")) ** 2).sqrt(),
        neighbour_position="ahead_position",
    ).with_columns(counts(ahead=True))
    rows = settled(with_other_hour(rows, ["user", "network"], 1, "ahead_user_network_next_hour_impressions"))
    rate = as_of_midnight(rows).group_by("ahead_position", "day").agg(click_rate_yesterday=col("click").mean())
    before, after = col("log_gap_before"), col("ahead_log_gap")
    user = rows.group_by("user").agg(
        *spread(before, "before")[:2], *spread(after, "after")[:3], after_skew=after.skew(bias=False)
    )
    return attach(
        attach(rows, rate, ["ahead_position", "day"], "ahead_position_"), user, ["user"], "ahead_user_log_gaps_"
    )


def with_embeddings(rows: pl.DataFrame) -> pl.LazyFrame:
    rows = rows.with_columns(pair=pl.struct("user", "item").hash())
    axes, result = [str(axis) for axis in range(recipe.DIMENSIONS)], rows.lazy()
    for owner, word in recipe.EMBEDDINGS:
        known = rows.select(owner, "ts", word=col(word).cast(pl.String)).drop_nulls()
        words, fitted = recipe.word_vectors(known.group_by(owner).agg(col("word").sort_by("ts"))["word"].to_list())
        vectors = pl.DataFrame(fitted, axes, orient="row").with_columns(word=pl.Series(words, dtype=pl.String))
        means = known.lazy().join(vectors.lazy(), on="word").group_by(owner).agg(col(axes).mean())
        result = attach(result, means, [owner], f"ahead_{owner}_by_{word}_")

    vector = [col(f"ahead_item_by_user_{axis}") for axis in axes]
    unit = [part / pl.sum_horizontal(part**2 for part in vector).sqrt() for part in vector]

    def earlier(value: pl.Expr) -> pl.Expr:
        return (value.cum_sum() - value).over("user")

    dot = pl.sum_horizontal((part * earlier(part.fill_null(0)) for part in unit), ignore_nulls=False)
    return result.with_columns(ahead_item_similarity=dot / earlier(vector[0].is_not_null().cast(pl.Int32)))


def main() -> None:
    arguments = recipe.arguments()
    rows = features(read(arguments.data), arguments.data, arguments.lookahead).collect()
    if arguments.lookahead:
        rows = with_embeddings(rows).collect()
    rows = rows.filter(
        recipe.needed(rows["target"].cast(pl.Float32).to_numpy(), rows["day"].to_numpy(), arguments.preset)
    )
    inputs = rows.drop(*recipe.WORKING_COLUMNS, "previous_ts", "^next_.*$", strict=False)
    matrix = inputs.select(pl.all().to_physical().cast(pl.Float32)).to_numpy()
    flags = recipe.decide(matrix, rows["target"].cast(pl.Float32).to_numpy(), rows["day"].to_numpy(), arguments.preset)
    rows.filter(col("target").is_null()).select("id", target=flags).write_csv(arguments.submission)


if __name__ == "__main__":
    main()
