"""The reorder recipe in pandas: python -m benchmarks.peers.reorder_pandas DATA OUT.csv

As such scripts usually do, it finds the commonest values with one Python call per group. Ties go to the smaller value.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.peers import budget
from benchmarks.peers import reorder_recipe as recipe

TIMES = {"weekday": "order_dow", "hour": "order_hour_of_day", "gap": "days_since_prior_order", "slot": "slot"}


def commonest(values: pd.Series, place: int) -> float:
    counts = values.value_counts(sort=False)
    ordered = counts.index.to_numpy()[np.lexsort((counts.index.to_numpy(), -counts.to_numpy()))]
    return ordered[place] if place < len(ordered) else np.nan


def user_features(orders: pd.DataFrame, lines: pd.DataFrame) -> pd.DataFrame:
    by_order, by_line = orders.groupby("user_id"), lines.groupby("user_id")
    gaps = by_order["days_since_prior_order"]
    sizes = lines.groupby(["user_id", "order_id"]).size().groupby("user_id")
    return pd.DataFrame(
        {
            "user_orders": by_order.size(),
            "user_gap_mean": gaps.mean(),
            "user_gap_max": gaps.max(),
            "user_gap_sd": gaps.std(),
            **{f"user_top_{name}": by_order[column].apply(commonest, 0) for name, column in TIMES.items()},
            "user_products": by_line["product_id"].nunique(),
            **{f"user_favourite_{n + 1}": by_line["product_id"].apply(commonest, n) for n in range(3)},
            "user_lines": by_line.size(),
            "user_lines_per_order": by_line.size() / by_order.size(),
            "user_basket_max": sizes.max(),
            "user_basket_mean": sizes.mean(),
            "user_basket_q1": sizes.quantile(0.25),
            "user_basket_q3": sizes.quantile(0.75),
            "user_reorders": by_line["reordered"].sum(),
            "user_reorder_rate": by_line["reordered"].mean(),
        }
    )


def product_features(lines: pd.DataFrame) -> pd.DataFrame:
    by_product = lines.groupby("product_id")
    return pd.DataFrame(
        {
            "product_purchases": by_product.size(),
            "product_buyers": by_product["user_id"].nunique(),
            "product_position_mean": by_product["add_to_cart_order"].mean(),
            "product_position_sd": by_product["add_to_cart_order"].std(),
            **{
                f"product_{rank}_{name}": by_product[column].apply(commonest, place)
                for name, column in TIMES.items()
                for place, rank in enumerate(["top", "second"])
            },
            "product_gap_mean": by_product["days_since_prior_order"].mean(),
            "product_gap_sd": by_product["days_since_prior_order"].std(),
            "product_reorder_rate": by_product["reordered"].mean(),
            "product_reorder_sd": by_product["reordered"].std(),
            "product_reorders": by_product["reordered"].sum(),
        }
    )


def features(data: Path, preset: str = "default") -> pd.DataFrame:
    """One row per last order and product that its user bought before."""
    orders = pd.read_csv(data / "orders.csv")
    orders["slot"] = orders["order_dow"] * 24 + orders["order_hour_of_day"]
    history, targets = orders[orders["eval_set"] == "prior"], orders[orders["eval_set"] != "prior"]
    lines = pd.read_csv(data / "order_products__prior.csv").merge(history.drop(columns="eval_set"), on="order_id")
    labels = pd.read_csv(data / "order_products__train.csv", usecols=["order_id", "product_id"]).assign(label=1)
    catalogue = pd.read_csv(data / "products.csv", usecols=["product_id", "aisle_id", "department_id"])

    nth = recipe.every_nth_user(int((targets["eval_set"] == "train").sum()), preset)
    targets = targets[(targets["eval_set"] == "test") | (targets["user_id"] % nth == 0)]
    products = product_features(lines)
    history, lines = (rows[rows["user_id"].isin(targets["user_id"])] for rows in (history, lines))

    pairs = lines.groupby(["user_id", "product_id"]).agg(
        pair_reorders=("reordered", "sum"),
        pair_position_sum=("add_to_cart_order", "sum"),
        pair_position_mean=("add_to_cart_order", "mean"),
        pair_orders=("order_id", "nunique"),
        pair_last_order_number=("order_number", "max"),
    )
    users = user_features(history, lines)
    del lines
    rows = (
        pairs.reset_index()
        .merge(targets.drop(columns="slot"), on="user_id")
        .merge(users, on="user_id")
        .merge(products, on="product_id")
        .merge(catalogue, on="product_id", how="left")
        .merge(labels, on=["order_id", "product_id"], how="left")
    )
    rows["label"] = rows["label"].fillna(0)
    rows["pair_order_share"] = rows["pair_orders"] / rows["user_orders"]
    rows["pair_orders_since"] = rows["user_orders"] - rows["pair_last_order_number"]
    rows["pair_favourite_rank"] = np.nan
    for rank in 1, 2, 3:
        rows.loc[rows.pop(f"user_favourite_{rank}") == rows["product_id"], "pair_favourite_rank"] = rank
    return rows


def run(data: Path, submission: Path, preset: str = "default") -> None:
    rows = features(data, preset)
    names = recipe.feature_names(list(rows.columns))
    rows = rows.astype(dict.fromkeys(names, "float32"))
    train, test = rows[rows["eval_set"] == "train"], rows[rows["eval_set"] == "test"]
    del rows
    chosen = test[recipe.fit_and_choose(train[names], train["label"], test[names], preset)]
    baskets = chosen["product_id"].astype(str).groupby(chosen["order_id"]).agg(" ".join)
    baskets.reindex(test["order_id"].unique(), fill_value="None").rename("products").to_csv(submission)


if __name__ == "__main__":
    run(**vars(budget.parser().parse_args()))
