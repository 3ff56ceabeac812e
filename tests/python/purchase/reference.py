"""`purchase_features` in pandas, written from the columns' descriptions and not from the SQL.

It is slow and plain on purpose: one fold at a time, straight from the events, with no pre-aggregation.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from purchase import reference_discovery as discovery

PAIR = ["user", "item"]
USER_CATEGORY = ["user", "category"]
GROUPS = {"pair": PAIR, "user_category": USER_CATEGORY, "item": ["item"], "user": ["user"], "category": ["category"]}
BEHAVIORS = {"views": 1, "favorites": 2, "carts": 3, "buys": 4}
WINDOW_HOURS = {"6h": 6, "1d": 24, "2d": 48, "3d": 72, "7d": 168, "all": np.inf}
LONG_BUY_WINDOW_HOURS = {"28d": 28 * 24, "91d": 91 * 24}
MOST_CANDIDATES = 300


def read_tianchi(data: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The events (user, item, behavior, geohash, category, time) and the item subset (item, geohash, category)."""
    names = ["user", "item", "behavior", "geohash", "category", "time"]
    events = pd.read_csv(next(data.glob("*train_user*")), header=0, names=names, dtype={"geohash": str})
    names = ["item", "geohash", "category"]
    subset = pd.read_csv(next(data.glob("*train_item*")), header=0, names=names, dtype={"geohash": str})
    time = pd.to_datetime(events["time"], format="%Y-%m-%d %H")
    return events.assign(time=time, quantity=1, revenue=np.nan), subset


def history(events: pd.DataFrame, cutoff: pd.Timestamp) -> pd.DataFrame:
    """The events before the cutoff, with `hours` back from it, `age` in days, and a flag per behaviour."""
    past = events[events["time"] < cutoff]
    return past.assign(
        hours=(cutoff - past["time"].dt.floor("min")) / pd.Timedelta(hours=1),
        age=(cutoff - past["time"].dt.normalize()).dt.days,
        **{name: past["behavior"] == code for name, code in BEHAVIORS.items()},
    )


def hours_since(past: pd.DataFrame, keys: list[str], behavior: str) -> pd.Series:
    return past[past[behavior]].groupby(keys)["hours"].min()


def activity(past: pd.DataFrame, group: str) -> pd.DataFrame:
    """The counts and recencies that every group has."""
    keys = GROUPS[group]
    flags = {
        f"{behavior}_{window}": past[behavior] & (past["hours"] <= hours)
        for behavior in BEHAVIORS
        for window, hours in (WINDOW_HOURS | (LONG_BUY_WINDOW_HOURS if behavior == "buys" else {})).items()
    }
    table = pd.DataFrame(flags).groupby([past[key] for key in keys]).sum()
    return table.assign(
        active_days=past.groupby(keys)["age"].nunique(),
        hours_since_event=past.groupby(keys)["hours"].min(),
        hours_since_buy=hours_since(past, keys, "buys"),
    )


def smoothed(hits: pd.Series, trials: pd.Series, weight: float, usual: float) -> pd.Series:
    return (hits + weight * usual) / (trials + weight)


def buy_rate(table: pd.DataFrame, weight: float) -> pd.Series:
    return smoothed(table["buys_all"], table[[f"{name}_all" for name in BEHAVIORS]].sum(axis=1), weight, 0.015)


def pairs_touched(past: pd.DataFrame, keys: list[str], days: int) -> pd.Series:
    pair_days = past.drop_duplicates([*PAIR, "age"])
    return (pair_days["age"] <= days).groupby([pair_days[key] for key in keys]).sum()


def buy_days(past: pd.DataFrame) -> pd.DataFrame:
    """One row per pair and day of purchase, with `gap`: the days since the pair's purchase before."""
    days = past[past["buys"]].drop_duplicates([*PAIR, "age"]).sort_values("age", ascending=False)
    return days.assign(gap=-days.groupby(PAIR)["age"].diff(), decay=np.floor(1000 * 0.5 ** (days["age"] / 60)))


def amounts(past: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    bought = past[past["buys"]].groupby(keys)
    revenue = bought["revenue"].sum(min_count=1)
    return pd.DataFrame(
        {"revenue": revenue, "price": revenue / bought["quantity"].sum(), "units_per_buy": bought["quantity"].mean()}
    )


def pair_features(past: pd.DataFrame) -> pd.DataFrame:
    table, bought = activity(past, "pair"), buy_days(past).groupby(PAIR)
    return table.join(amounts(past, PAIR).drop(columns="price")).assign(
        hours_since_view=hours_since(past, PAIR, "views"),
        hours_since_favorite=hours_since(past, PAIR, "favorites"),
        hours_since_cart=hours_since(past, PAIR, "carts"),
        hours_since_first=past.groupby(PAIR)["hours"].max(),
        buy_days=bought.size().reindex(table.index, fill_value=0),
        decayed_buys=bought["decay"].sum().reindex(table.index, fill_value=0) / 1000,
        cycle_days=bought["gap"].mean(),
        last_behavior=past.sort_values(["hours", "behavior"], ascending=[False, True]).groupby(PAIR)["behavior"].last(),
    )


def user_category_features(past: pd.DataFrame) -> pd.DataFrame:
    return activity(past, "user_category").assign(pairs_1d=pairs_touched(past, USER_CATEGORY, 1))


def item_features(past: pd.DataFrame) -> pd.DataFrame:
    table, gaps = activity(past, "item"), buy_days(past).groupby("item")["gap"]
    repeats, purchases = (count.reindex(table.index, fill_value=0) for count in (gaps.count(), gaps.size()))
    first_purchases = past[past["buys"]].groupby(PAIR)["age"].max()
    table = table.join(amounts(past, ["item"]).drop(columns="revenue"))
    return table.assign(
        days_known=past.groupby("item")["age"].max(),
        first_buyers_28d=(first_purchases <= 28).groupby("item").sum().reindex(table.index, fill_value=0),
        price_vs_usual=amounts(past[past["age"] <= 7], ["item"])["price"] / table["price"],
        pairs_1d=pairs_touched(past, ["item"], 1),
        repeat_share=smoothed(repeats, purchases, 5, 0.05),
        cycle_days=gaps.mean(),
        buy_rate=buy_rate(table, 50),
    )


def user_features(past: pd.DataFrame) -> pd.DataFrame:
    table = activity(past, "user").join(amounts(past, ["user"]))
    return table.assign(
        new_item_share=past[past["buys"]].groupby("user")["item"].nunique() / table["buys_all"],
        pairs_1d=pairs_touched(past, ["user"], 1),
        pairs_3d=pairs_touched(past, ["user"], 3),
        buy_days=past[past["buys"]].groupby("user")["age"].nunique().reindex(table.index, fill_value=0),
        days_known=past.groupby("user")["age"].max(),
        buy_rate=buy_rate(table, 100),
        cart_to_buy_rate=smoothed(table["buys_all"], table["carts_all"], 5, 0.35),
        only_browses=(table["views_all"] >= 200) & (table["buys_all"] == 0),
    )


def category_features(past: pd.DataFrame) -> pd.DataFrame:
    table = activity(past, "category")
    return table.assign(
        buy_rate=buy_rate(table, 200), cart_to_buy_rate=smoothed(table["buys_all"], table["carts_all"], 10, 0.35)
    )


def interests(past: pd.DataFrame) -> pd.DataFrame:
    """Per pair that its own history makes a candidate: its interest, and the hours since the last day that counts."""
    days = past.groupby([*PAIR, "category", "age"], as_index=False).agg(
        {"hours": "min", "views": "sum", "favorites": "any", "carts": "any", "buys": "any"}
    )
    age = days["age"]
    points = np.floor(1000 * (days["views"].clip(upper=10) + 3 * days["favorites"] + 10 * days["carts"]) / age)
    days["points"] = points + days["buys"] * np.floor(1000 * 0.5 ** (age / 60))
    days = days[(age <= 3) | (days["carts"] & (age <= 7)) | (days["buys"] & (age <= 365))]
    return days.groupby([*PAIR, "category"], as_index=False).agg(
        pair_interest=("points", "sum"), latest=("hours", "min")
    )


def best_sellers(past: pd.DataFrame, subset: pd.DataFrame) -> pd.DataFrame:
    """Recent buyers paired with the ten best-selling items, where purchases are all that the log tells."""
    buys = past[past["buys"] & ~(past["views"] | past["carts"]).any()]
    month = buys[(buys["age"] <= 28) & buys["item"].isin(subset["item"])]
    top = month.groupby(["item", "category"])["user"].nunique().nlargest(10, keep="first").index.to_frame(index=False)
    buyers = buys.loc[buys["age"] <= 91, ["user"]].drop_duplicates()
    return buyers.merge(top, how="cross").assign(pair_interest=0, latest=np.inf)


def ranked(candidates: pd.DataFrame) -> pd.DataFrame:
    table = candidates.sort_values(
        ["pair_interest", "latest", "pair_affinity_rank", "item"], ascending=[False, True, True, True]
    )
    rivals = table.groupby(USER_CATEGORY)
    return table.assign(
        pair_rank_in_user=table.groupby("user").cumcount() + 1,
        pair_rank_in_category=rivals["pair_interest"].rank(method="min", ascending=False),
        pair_share_of_category=table["pair_interest"] / rivals["pair_interest"].transform("sum"),
        pair_is_last_in_category=table["latest"] == rivals["latest"].transform("min"),
        user_category_candidates=rivals["item"].transform("size"),
    )


def shared_geohash(pairs: pd.DataFrame, past: pd.DataFrame, subset: pd.DataFrame) -> pd.Series:
    located = past.dropna(subset="geohash").sort_values(["age", "geohash"], ascending=[False, True])
    places = pairs[PAIR].join(
        located.groupby("user")["geohash"].last().astype(str).rename("home"), on="user", how="inner"
    )
    places = places.merge(subset[["item", "geohash"]].dropna().astype({"geohash": str}), on="item")
    shared = sum(places["home"].str[:length] == places["geohash"].str[:length] for length in range(1, 8))
    return places.assign(pair_shared_geohash=shared).groupby(PAIR)["pair_shared_geohash"].max()


def across_groups(table: pd.DataFrame) -> pd.DataFrame:
    """The flags, which are never null, and the features that compare a pair with its user, item or category."""
    pair_buy, category_buy = table["pair_hours_since_buy"], table["user_category_hours_since_buy"]
    wanted = table["pair_hours_since_cart"].fillna(table["pair_hours_since_event"])
    cycle_days = table["pair_cycle_days"].fillna(table["item_cycle_days"])
    return pd.DataFrame(
        {
            "pair_cart_is_open": table["pair_hours_since_cart"] < pair_buy.fillna(np.inf),
            "pair_rival_bought_since": (category_buy < pair_buy.fillna(np.inf)) & (category_buy <= wanted),
            "pair_hours_before_user_left": table["pair_hours_since_event"] - table["user_hours_since_event"],
            "pair_cycles_since_buy": pair_buy / 24 / cycle_days,
            "pair_share_of_buy_days": table["pair_buy_days"] / table["user_buy_days"],
            "pair_share_of_revenue": table["pair_revenue"] / table["user_revenue"],
            "pair_units_vs_usual": table["pair_units_per_buy"]
            / np.sqrt(table["user_units_per_buy"] * table["item_units_per_buy"]),
            "pair_price_vs_user": table["item_price"] / table["user_price"],
        }
    )


def features(
    events: pd.DataFrame, subset: pd.DataFrame, cutoff: pd.Timestamp, horizon: int, discovers: bool
) -> pd.DataFrame:
    """One fold's candidates, in and outside the subset, indexed by user and item."""
    past = history(events, cutoff)
    purchases = buy_days(past[past["item"].isin(subset["item"])])
    sellers = discovery.sellers(purchases)
    affinities = discovery.affinities(purchases if discovers else purchases[:0], sellers)
    suggested = affinities[affinities["pair_affinity_rank"].notna() | affinities["is_best_seller"]][PAIR]
    suggested = suggested.join(sellers["category"], on="item").assign(pair_interest=0, latest=np.inf)
    table = pd.concat([interests(past), best_sellers(past, subset), suggested], ignore_index=True)
    table = ranked(table.drop_duplicates(PAIR).merge(affinities.drop(columns="is_best_seller"), how="left", on=PAIR))
    table = table[(table["pair_rank_in_user"] <= MOST_CANDIDATES) | table["pair_affinity_rank"].notna()]
    table = table.join(sellers.filter(like="item_"), on="item")
    builders = [pair_features, user_category_features, item_features, user_features, category_features]
    for (group, keys), build in zip(GROUPS.items(), builders, strict=True):
        table = table.join(build(past).add_prefix(f"{group}_"), on=keys).copy()
    table = table.join(shared_geohash(table, past, subset), on=PAIR).set_index(PAIR)
    ahead = events["time"].between(cutoff, cutoff + pd.Timedelta(days=horizon), inclusive="left")
    bought = events[ahead & (events["behavior"] == BEHAVIORS["buys"])]
    return (
        table.join(across_groups(table))
        .assign(
            item_in_subset=table.index.isin(subset["item"], level="item"),
            label=table.index.isin(pd.MultiIndex.from_frame(bought[PAIR])),
            label_if_buying=lambda rows: rows["label"].where(discovers & rows.index.isin(bought["user"], level="user")),
        )
        .drop(columns=["category", "latest"])
    )
