"""The reorder recipe in lazy Polars: python -m benchmarks.peers.reorder_polars DATA OUT.csv"""

from pathlib import Path

import polars as pl

from benchmarks.peers import budget
from benchmarks.peers import reorder_recipe as recipe

TIMES = {"weekday": "order_dow", "hour": "order_hour_of_day", "gap": "days_since_prior_order", "slot": "slot"}
LINES = pl.Schema({"order_id": pl.Int32, "product_id": pl.Int32, "add_to_cart_order": pl.Int16, "reordered": pl.Int8})
ORDERS = pl.Schema(
    {
        "order_id": pl.Int32(),
        "user_id": pl.Int32(),
        "eval_set": pl.Enum(["prior", "train", "test"]),
        "order_number": pl.Int16(),
        "order_dow": pl.Int16(),
        "order_hour_of_day": pl.Int16(),
        "days_since_prior_order": pl.Float32(),
    }
)
gap, position, reordered = pl.col("days_since_prior_order"), pl.col("add_to_cart_order"), pl.col("reordered")


def with_commonest_times(stats: pl.LazyFrame, rows: pl.LazyFrame, of: str, ranks: list[str]) -> pl.LazyFrame:
    key = f"{of}_id"
    for name, column in TIMES.items():
        ordered = pl.col(column).sort_by("len", column, descending=[True, False])
        top = (
            rows.drop_nulls(column)
            .group_by(key, column)
            .len()
            .group_by(key)
            .agg(ordered.get(place, null_on_oob=True).alias(f"{of}_{rank}_{name}") for place, rank in enumerate(ranks))
        )
        stats = stats.join(top, on=key, how="left")
    return stats


def user_features(orders: pl.LazyFrame, lines: pl.LazyFrame) -> pl.LazyFrame:
    size = pl.col("size")
    baskets = lines.group_by("order_id").agg(reordered.sum(), size=pl.len())
    stats = (
        orders.join(baskets, on="order_id")
        .group_by("user_id")
        .agg(
            user_orders=pl.len(),
            user_gap_mean=gap.mean(),
            user_gap_max=gap.max(),
            user_gap_sd=gap.std(),
            user_products=size.sum() - reordered.sum(),
            user_lines=size.sum(),
            user_lines_per_order=size.sum() / pl.len(),
            user_basket_max=size.max(),
            user_basket_mean=size.mean(),
            user_basket_q1=size.quantile(0.25, "linear"),
            user_basket_q3=size.quantile(0.75, "linear"),
            user_reorders=reordered.sum(),
            user_reorder_rate=reordered.sum() / size.sum(),
        )
    )
    return with_commonest_times(stats, orders, "user", ["top"])


def product_features(lines: pl.LazyFrame) -> pl.LazyFrame:
    stats = lines.group_by("product_id").agg(
        product_purchases=pl.len(),
        product_buyers=pl.len() - reordered.sum(),
        product_position_mean=position.mean(),
        product_position_sd=position.std(),
        product_gap_mean=gap.mean(),
        product_gap_sd=gap.std(),
        product_reorder_rate=reordered.mean(),
        product_reorder_sd=reordered.std(),
        product_reorders=reordered.sum(),
    )
    return with_commonest_times(stats, lines, "product", ["top", "second"])


def narrow(rows: pl.LazyFrame) -> pl.LazyFrame:
    return rows.with_columns(pl.exclude(recipe.NOT_FEATURES).cast(pl.Float32))


def features(data: Path, preset: str = "default") -> pl.DataFrame:
    """One row per last order and product that its user bought before."""
    orders = pl.scan_csv(data / "orders.csv", schema=ORDERS).collect().lazy()
    is_prior = pl.col("eval_set") == "prior"
    history = (
        orders.filter(is_prior)
        .drop("eval_set")
        .with_columns(gap.cast(pl.Int8), slot=pl.col("order_dow") * 24 + pl.col("order_hour_of_day"))
    )
    lines = pl.scan_csv(data / "order_products__prior.csv", schema=LINES).join(history, on="order_id").cache()
    labels = pl.scan_csv(data / "order_products__train.csv", schema=LINES).select("order_id", "product_id", label=1)
    catalogue = pl.scan_csv(data / "products.csv").select(
        pl.col("product_id").cast(pl.Int32), "aisle_id", "department_id"
    )
    nth = recipe.every_nth_user(orders.select((pl.col("eval_set") == "train").sum()).collect().item(), preset)
    targets = orders.filter(~is_prior, (pl.col("eval_set") == "test") | (pl.col("user_id") % nth == 0))
    own_history, own_lines = (rows.join(targets, on="user_id", how="semi") for rows in (history, lines))
    pairs = own_lines.group_by("user_id", "product_id").agg(
        pair_reorders=reordered.sum(),
        pair_position_sum=position.sum(),
        pair_position_mean=position.mean(),
        pair_orders=pl.len(),
        pair_last_order_number=pl.col("order_number").max(),
    )
    rank = (pl.col("product_id") - pl.col("pair_orders").cast(pl.Int64) * 2**32).rank("ordinal").over("user_id")
    return (
        narrow(pairs.with_columns(pair_favourite_rank=pl.when(rank <= 3).then(rank)))
        .join(narrow(targets), on="user_id")
        .join(labels, on=["order_id", "product_id"], how="left")
        .join(narrow(user_features(own_history, own_lines)), on="user_id")
        .join(narrow(product_features(lines).join(catalogue, on="product_id", how="left")), on="product_id")
        .with_columns(
            pl.col("label").fill_null(0),
            pair_order_share=pl.col("pair_orders") / pl.col("user_orders"),
            pair_orders_since=pl.col("user_orders") - pl.col("pair_last_order_number"),
        )
        .collect(engine="streaming")
    )


def run(data: Path, submission: Path, preset: str = "default") -> None:
    parts = features(data, preset).partition_by("eval_set", as_dict=True)
    train, test = parts["train",], parts["test",]
    names = recipe.feature_names(train.columns)
    chosen = recipe.fit_and_choose(train[names].to_numpy(), train["label"].to_numpy(), test[names].to_numpy(), preset)
    (
        test.select("order_id", pl.when(pl.Series(chosen)).then(pl.col("product_id").cast(pl.String)).alias("products"))
        .group_by("order_id")
        .agg(pl.col("products").str.join(" "))
        .with_columns(pl.col("products").replace("", "None"))
        .write_csv(submission)
    )


if __name__ == "__main__":
    run(**vars(budget.parser().parse_args()))
