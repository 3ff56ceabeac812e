"""The click recipe in pandas: `python -m benchmarks.peers.click_pandas DATA OUT [--lookahead]`."""

from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.peers import click_recipe as recipe


def read(data: Path) -> pd.DataFrame:
    texts = dict.fromkeys(recipe.TEXTS, "str")
    rows = pd.concat([pd.read_csv(data / f"{part}.csv", dtype=texts) for part in ("train", "test")])
    return rows.rename(columns=recipe.NAMES)


def features(rows: pd.DataFrame, data: Path, lookahead: bool) -> pd.DataFrame:
    """The rows, with every feature but the embeddings."""
    rows = rows.sort_values(["user", "ts", "position", "network", "lng", "lat"], ignore_index=True)
    local = rows["ts"] + recipe.ZONE_MS
    rows["day"], rows["clock_hour"], rows["slot"] = local // recipe.DAY_MS, local // 3_600_000, local // 600_000
    rows["hour"], rows["minute"] = rows["clock_hour"] % 24, local // 60_000 % 60
    rows["ten_minute_slot"] = rows["minute"] // 10
    rows["device_vendor"] = rows["device_vendor"].str.lower()
    rows["vendor_os"] = rows["device_vendor"] + " " + rows["os_version"]
    rows.loc[(rows["lng"].abs() < 1e-9) & (rows["lat"].abs() < 1e-9), ["lng", "lat"]] = np.nan
    rows["place"] = rows.groupby(["lng", "lat"]).ngroup()

    before = neighbour(rows, ["user"], ["ts", "position"], 1)
    gap = rows["ts"] - before["ts"]
    rows["log_gap_before"], rows["previous_position"] = log_gap(gap), before["position"]
    rows["visit"] = (~(gap <= recipe.IDLE_MS) & ~rows.duplicated(["user", "ts"])).cumsum()
    for step in recipe.STEPS_BEFORE:
        earlier = neighbour(rows, ["user", "network"], ["ts"], step)
        rows[f"user_network_gap_before_{step}"] = (rows["ts"] - earlier["ts"]) / 1000
    rows["neighbour_position"] = rows["previous_position"]
    rows = add_counts(rows, ahead=False)
    rows["user_previous_hour_impressions"] = count_in_other_hour(rows, ["user"], -1)
    rows = add_profiles(add_yesterday(rows), data)
    return add_ahead(rows) if lookahead else rows


def neighbour(rows: pd.DataFrame, keys: list[str], columns: list[str], step: int) -> pd.DataFrame:
    """Columns of the impression `step` places earlier (or later, if negative), not counting those that tie in time."""
    shifted = rows.groupby(keys, dropna=False)[columns].shift(step)
    edge = ~rows.duplicated([*keys, "ts"], keep="first" if step > 0 else "last")
    moments = pd.concat([rows[[*keys, "ts"]].add_prefix("at_"), shifted], axis=1)[edge]
    return rows[[*keys, "ts"]].add_prefix("at_").merge(moments, how="left").set_index(rows.index)[columns]


def log_gap(gap_ms: pd.Series) -> pd.Series:
    return np.log(gap_ms.fillna(recipe.IDLE_MS) // 1000 + 1)


def add_counts(rows: pd.DataFrame, ahead: bool) -> pd.DataFrame:
    counts = {}
    for period, keys in recipe.COUNTS:
        group = rows.groupby([period, *keys], dropna=keys == ("guid",))["ts"]
        counts[recipe.count_name(period, keys, ahead)] = group.transform("size") if ahead else group.rank("min") - 1
    return rows.assign(**counts)


def count_in_other_hour(rows: pd.DataFrame, keys: list[str], hours: int) -> pd.Series:
    counts = rows.groupby([*keys, "clock_hour"], as_index=False).size()
    counts["clock_hour"] -= hours
    return rows[[*keys, "clock_hour"]].merge(counts, how="left")["size"].fillna(0)


def as_of_midnight(rows: pd.DataFrame) -> pd.DataFrame:
    """The labelled rows, dated the day after, with the clicks that had happened by then."""
    past = rows[rows["target"].notna()]
    click = (past["target"] == 1) & ~((past["timestamp"] + recipe.ZONE_MS) // recipe.DAY_MS > past["day"])
    return past.assign(day=past["day"] + 1, click=click, reaction=(past["timestamp"] - past["ts"]).where(click) / 1000)


def add_yesterday(rows: pd.DataFrame) -> pd.DataFrame:
    past = as_of_midnight(rows[["user", "item", "network", "position", "hour", "day", "ts", "target", "timestamp"]])
    by_user = past.groupby(["user", "day"])
    reaction = by_user["reaction"]
    deviation = past["reaction"] - reaction.transform("mean")
    second, fourth = ((deviation**power).groupby([past["user"], past["day"]]).mean() for power in (2, 4))
    user = by_user.agg(clicks=("click", "sum"), click_rate=("click", "mean"), mean_position=("position", "mean"))
    user = user.join(reaction.agg(["max", "min", "mean", "median"]).add_prefix("reaction_")).assign(
        reaction_sd=reaction.std(), reaction_q3=reaction.quantile(0.75), reaction_kurtosis=fourth / second**2 - 3
    )
    hour = past.groupby(["user", "day", "hour"]).agg(click_rate=("click", "mean"))
    past["user_clicks"], past["user_rows"] = by_user["click"].transform("sum"), by_user["click"].transform("size")
    past["network_rows"] = past.groupby(["network", "day"])["click"].transform("size")
    by_network = past.groupby(["user", "day", "network"])
    network = by_network.agg(click_rate=("click", "mean")).assign(
        click_share=by_network["click"].sum() / by_network["user_clicks"].first(),
        coratio=by_network["user_rows"].first() * by_network["network_rows"].first() / by_network.size(),
    )
    item = past.groupby(["item", "day"]).agg(
        clicks=("click", "sum"), click_rate=("click", "mean"), reaction_sd=("reaction", "std")
    )
    for name, table in {"user": user, "user_hour": hour, "user_network": network, "item": item}.items():
        rows = rows.join(table.add_prefix(f"yesterday_{name}_"), on=table.index.names)
    return rows


def add_profiles(rows: pd.DataFrame, data: Path) -> pd.DataFrame:
    users = pd.read_csv(data / "user.csv", dtype={"deviceid": "str", "tag": "str", "outertag": "str"})
    users = users.rename(columns=recipe.NAMES)
    rows = rows.join(users.groupby("user")[list(recipe.PROFILE)].max(), on="user")
    for column in ("tag", "outer_tag"):
        tags = users[["user"]].assign(tag=users[column].str.split("|")).explode("tag").dropna().drop_duplicates()
        scores = tags["tag"].str.extract(recipe.TAG)[0].astype(float).groupby(tags["user"])
        table = scores.agg(["mean", "count", "median"]).assign(sd=scores.std(), q3=scores.quantile(0.75))
        rows = rows.join(table[table["count"] > 0].add_prefix(f"{column}_score_"), on="user")
    apps = pd.read_csv(data / "app.csv", dtype="str")
    apps = apps.assign(app=apps["applist"].str.strip("[] ").str.split()).explode("app")
    return rows.join(apps.groupby("deviceid")["app"].nunique().rename("apps"), on="user")


def add_ahead(rows: pd.DataFrame) -> pd.DataFrame:
    after = neighbour(rows, ["user"], ["ts", "position", "network", "lng", "lat"], -1)
    rows = rows.assign(
        ahead_log_gap=log_gap(after["ts"] - rows["ts"]),
        ahead_position=after["position"],
        ahead_position_change=after["position"] - rows["position"],
        ahead_network=after["network"],
        ahead_distance=np.hypot(after["lng"] - rows["lng"], after["lat"] - rows["lat"]),
        neighbour_position=after["position"],
    )
    gaps = {}
    by_time = rows[["user", "position", "place", "network", "ts"]].sort_values("ts")
    for name, keys, steps in (
        ("user", ["user"], recipe.STEPS_AFTER),
        ("user_position", ["user", "position"], (1, 2)),
        ("place", ["place", "position", "network"], (1, 2)),
    ):
        known = by_time.dropna(subset=keys[:1])
        for step in steps:
            gaps[f"ahead_{name}_gap_{step}"] = (neighbour(known, keys, ["ts"], -step)["ts"] - known["ts"]) / 1000
    rows = add_counts(pd.concat([rows, pd.DataFrame(gaps).reindex(rows.index)], axis=1), ahead=True)
    rows["ahead_user_network_next_hour_impressions"] = count_in_other_hour(rows, ["user", "network"], 1)

    rate = as_of_midnight(rows).groupby(["ahead_position", "day"])["click"].mean()
    rows = rows.join(rate.rename("ahead_position_click_rate_yesterday"), on=["ahead_position", "day"])
    before, later = (rows.groupby("user")[column] for column in ("log_gap_before", "ahead_log_gap"))
    spread = {"before_mean": before.mean(), "before_sd": before.std(), "after_mean": later.mean()}
    spread |= {
        "after_sd": later.std(),
        "after_median": later.median(),
        "after_skew": later.skew().where(later.std() > 0),
    }
    return rows.join(pd.DataFrame(spread).add_prefix("ahead_user_log_gaps_"), on="user")


def add_embeddings(rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows.assign(pair=rows.groupby(["user", "item"]).ngroup())
    for owner, word in recipe.EMBEDDINGS:
        known = rows[[owner, word, "ts"]].dropna().sort_values("ts").astype({word: "str"})
        words, fitted = recipe.word_vectors(known.groupby(owner)[word].agg(list).tolist())
        vectors = pd.DataFrame(fitted, index=pd.Index(words, dtype="str"))
        means = known.join(vectors, on=word, how="inner").groupby(owner)[list(vectors.columns)].mean()
        rows = rows.join(means.add_prefix(f"ahead_{owner}_by_{word}_"), on=owner)
    return rows.assign(ahead_item_similarity=similarity(rows))


def similarity(rows: pd.DataFrame) -> pd.Series:
    """Each video's mean cosine with those that its device saw before. `rows` are in order of device and time."""
    vectors = rows[[f"ahead_item_by_user_{axis}" for axis in range(recipe.DIMENSIONS)]]
    unit = vectors.div(np.linalg.norm(vectors, axis=1), axis=0).assign(seen=vectors.iloc[:, 0].notna() * 1.0).fillna(0)
    earlier = unit.groupby(rows["user"]).cumsum() - unit
    return ((unit * earlier).drop(columns="seen").sum(axis=1) / earlier["seen"]).where(unit["seen"] > 0)


def main() -> None:
    arguments = recipe.arguments()
    rows = features(read(arguments.data), arguments.data, arguments.lookahead)
    if arguments.lookahead:
        rows = add_embeddings(rows)
    rows = rows[recipe.needed(rows["target"].to_numpy(), rows["day"].to_numpy(), arguments.preset)]
    inputs = rows.drop(columns=list(recipe.WORKING_COLUMNS), errors="ignore")
    for column in inputs.select_dtypes("str"):
        inputs[column] = inputs[column].factorize()[0]
    flags = recipe.decide(
        inputs.to_numpy(np.float32), rows["target"].to_numpy(), rows["day"].to_numpy(), arguments.preset
    )
    rows.loc[rows["target"].isna(), ["id"]].assign(target=flags).to_csv(arguments.submission, index=False)


if __name__ == "__main__":
    main()
