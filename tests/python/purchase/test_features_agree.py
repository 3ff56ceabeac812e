"""The SQL's candidates, features and labels against an independent pandas version."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from nextbuy.simulate import shops
from purchase import reference
from support import nextbuy, query

# Names of rows and a random number. The prior_* columns are hand-set starting points, not measurements.
NOT_MEASUREMENTS = r"^(fold_id|role|draw|.*_id|.*_key|prior.*)$"


def discovers(out: Path) -> bool:
    return bool(query(out, "select discovers from main_work.int_purchase__discovery").iat[0, 0])


def disagreements(out: Path, events: pd.DataFrame, subset: pd.DataFrame, role: str) -> dict[str, str]:
    """For the earliest fold of a role: each column that differs, with an example."""
    fold = query(out, f"from purchase_folds where role = '{role}' order by first_date limit 1").iloc[0]
    horizon = fold["last_day"] - fold["cutoff_day"] + 1
    expected = reference.features(events, subset, fold["first_date"], horizon, discovers(out))
    if role != "train":
        expected = expected[expected["item_in_subset"]]
    if role == "predict":
        expected = expected.assign(label=np.nan, label_if_buying=np.nan)
    actual = query(out, f"from purchase_features where fold_id = {fold['fold_id']}")
    actual.index = pd.MultiIndex.from_frame(actual[["user_id", "item_id"]].astype(int), names=reference.PAIR)
    actual = actual.loc[:, ~actual.columns.str.match(NOT_MEASUREMENTS)]
    assert len(expected) > 100
    assert sorted(actual.index) == sorted(expected.index)
    assert set(actual.columns) == set(expected.columns)
    actual, expected = actual.astype(float), expected.loc[actual.index, actual.columns].astype(float)
    # The SQL stores features as 32-bit floats.
    differs = pd.DataFrame(
        ~np.isclose(actual, expected, rtol=1e-5, atol=1e-6, equal_nan=True), actual.index, actual.columns
    )
    return {
        name: f"{rows.sum()} rows; at {(at := rows.idxmax())} SQL {actual.at[at, name]}, pandas {expected.at[at, name]}"
        for name, rows in differs.items()
        if rows.any()
    }


@pytest.mark.parametrize("role", ["train", "validate", "test", "predict"])
def test_on_the_contest_layout(sample_run, role: str) -> None:
    run = sample_run("purchase")
    assert disagreements(run.out, *reference.read_tianchi(run.data), role) == {}


@pytest.mark.slow
def test_on_a_year_of_purchases(tmp_path: Path) -> None:
    """This reaches what a month of browsing does not: cycles, long windows, best sellers, minutes and a horizon."""
    shops.grocer(tmp_path / "receipts.parquet", users=60)
    log = pd.read_parquet(tmp_path / "receipts.parquet")
    log = log.rename(columns={"household_id": "user", "product_id": "item", "purchased_at": "time"})
    # A catalogue that fits on the shelf.
    log["item"] %= 600
    log = log.assign(
        category=log["item"] % 40, revenue=log["quantity"] * (1 + log["item"] % 7 + log["time"].dt.day % 3)
    )
    log.to_parquet(tmp_path / "log.parquet")
    options = ["--horizon", 7, "--set", "purchase_train_folds=2", "--set", "purchase_eval_folds=1"]
    nextbuy("run", "purchase", tmp_path / "log.parquet", *options, "--out", tmp_path / "out")
    events = log[log["quantity"] > 0].assign(behavior=reference.BEHAVIORS["buys"], geohash=None)
    assert discovers(tmp_path / "out")
    for role in ("train", "test", "predict"):
        assert disagreements(tmp_path / "out", events, events.drop_duplicates("item"), role) == {}
