"""The purchase recipe in pandas. As such scripts usually do, it counts from the events, one cutoff at a time."""

from pathlib import Path

import pandas as pd

from benchmarks.peers import budget
from benchmarks.peers import purchase_recipe as recipe


def read(data: Path) -> pd.DataFrame:
    """One row per event: its day, a flag per behaviour, and whether its item is in the subset."""
    types = {"user_id": "int32", "item_id": "int32", "behavior_type": "int8", "item_category": "int32"}
    events = pd.read_csv(recipe.log_file(data), usecols=[*types, "time"], dtype={**types, "time": "category"})
    time = events.pop("time").cat
    days = (pd.to_datetime(time.categories, format="%Y-%m-%d %H") - pd.Timestamp(0)).days
    behavior = events.pop("behavior_type")
    return events.assign(
        day=days.to_numpy("int32")[time.codes],
        in_subset=events["item_id"].isin(pd.read_csv(recipe.item_file(data))["item_id"]),
        **{name: behavior == code for name, code in recipe.BEHAVIORS.items()},
    )


def purchases(events: pd.DataFrame) -> pd.DataFrame:
    buys = events[events["buys"] & events["in_subset"]]
    return buys.rename(columns={"day": "cutoff"})[recipe.KEYS].drop_duplicates()


def count(events: pd.DataFrame, preset: str) -> pd.DataFrame:
    subset = events[events["in_subset"]]
    related = events[events["item_category"].isin(subset["item_category"].unique())]
    sources = {"pair": subset, "item": subset, "category": related, "user_category": related, "user": events}
    tables = []
    for cutoff in recipe.cutoffs(int(events["day"].max()), preset):
        recent = subset[subset["day"].between(cutoff - recipe.CANDIDATE_DAYS, cutoff - 1)]
        table = recent[["user_id", "item_id", "item_category"]].drop_duplicates().assign(cutoff=cutoff)
        for group, keys in recipe.GROUPS.items():
            source = sources[group]
            for window, days in recipe.WINDOWS.items():
                within = source.loc[source["day"].between(cutoff - days, cutoff - 1), [*keys, *recipe.BEHAVIORS]]
                counts = within.groupby(keys, sort=False).sum().astype("float32")
                table = table.join(counts.add_prefix(f"{group}_").add_suffix(f"_{window}"), on=keys)
        tables.append(table.fillna(0))
    table = pd.concat(tables).sort_values(recipe.KEYS, ignore_index=True)
    label = pd.MultiIndex.from_frame(table[recipe.KEYS]).isin(pd.MultiIndex.from_frame(purchases(events)))
    return pd.concat([table[[*recipe.KEYS, *recipe.COUNTS]], pd.Series(label, name="label")], axis=1)


def features(data: Path) -> pd.DataFrame:
    return count(read(data), "default")


def run(data: Path, submission: Path, preset: str = "default") -> None:
    events = read(data)
    table = count(events, preset)
    bought = purchases(events)["cutoff"].value_counts().to_dict()
    rows = recipe.fit_and_choose(
        table[recipe.COUNTS].to_numpy(), table["cutoff"].to_numpy(), table["label"].to_numpy(), bought, preset
    )
    table.loc[rows, ["user_id", "item_id"]].to_csv(submission, index=False)


if __name__ == "__main__":
    run(**vars(budget.parser().parse_args()))
