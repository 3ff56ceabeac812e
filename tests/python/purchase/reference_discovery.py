"""Best sellers and neighbours in pandas, from the columns' descriptions and Steck's formula."""

import numpy as np
import pandas as pd

PAIR = ["user", "item"]


def sellers(purchases):
    """`purchases` has a row per user, item and day of purchase."""
    by_item = purchases.assign(
        weight=np.floor(1000 * 0.5 ** (purchases["age"] / 7)) / 1000,
        recent_user=purchases["user"].where(purchases["age"] <= 28),
    ).groupby("item")
    table = pd.DataFrame(
        {
            "category": by_item["category"].max(),
            "recent_buyers": by_item["recent_user"].nunique(),
            "idle_days": by_item["age"].min().clip(lower=28),
            "item_trend": np.sqrt((0.5 + by_item["weight"].sum()) / (2 + by_item["user"].nunique())),
            "item_share_of_sales": by_item["weight"].sum() / by_item["weight"].sum().sum(),
        }
    ).sort_values(["recent_buyers", "idle_days", "item"], ascending=[False, True, True])
    return table.assign(item_popularity_rank=np.arange(len(table)) + 1)


def affinities(purchases, sellers):
    """The catalogue must fit on the shelf."""
    purchases = purchases[purchases["age"] <= 365]
    owns = (pd.crosstab(purchases["user"], purchases["item"]) > 0).reindex(columns=sellers.index, fill_value=False)
    products = owns.astype(float).T @ owns.astype(float)
    inverse = np.linalg.inv(products + 5 * max(1, np.diag(products).mean()) * np.eye(len(products)))
    weights = (np.eye(len(products)) - inverse / np.diag(inverse)).round(6)
    scores = pd.DataFrame(owns.to_numpy(float) @ weights, owns.index, owns.columns)
    table = pd.DataFrame({"pair_affinity": scores.stack(), "owns": owns.stack().astype(bool)}).reset_index()
    table = table.astype({"user": int, "item": int}).join(sellers, on="item")
    table["pair_trending_affinity"] = appeal = table["pair_affinity"] * table["item_trend"]
    table["is_best_seller"] = (table["item_popularity_rank"] <= 10) & (table["recent_buyers"] > 0)
    new = table[~table["owns"] & (appeal > 0)].sort_values(["pair_trending_affinity", "item"], ascending=[False, True])
    table["pair_affinity_rank"] = (new.groupby("user").cumcount() + 1).where(lambda rank: rank <= 30)
    table = table[table["owns"] | table["is_best_seller"] | table["pair_affinity_rank"].notna()]
    best = table.groupby("user")["pair_trending_affinity"].transform("max").where(lambda best: best > 0)
    return table.assign(pair_affinity_vs_best=appeal / best).filter(regex="^(user|item|is_best_seller|pair_.*)$")
