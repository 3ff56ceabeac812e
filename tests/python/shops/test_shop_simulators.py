"""The three invented shops have the shapes and the flaws that other tests and the guide rely on."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd
import pytest

from nextbuy.simulate import is_simulated, shops


@pytest.mark.parametrize("shop", [shops.marketplace, shops.grocer, shops.click_log])
def test_logs_are_seeded_and_marked(shop: Callable[[Path, int, int], None], tmp_path: Path) -> None:
    paths = [tmp_path / name / "log" for name in ("first", "again", "other")]
    for path, seed in zip(paths, [1, 1, 2], strict=True):
        shop(path, 30, seed)
    assert paths[0].read_bytes() == paths[1].read_bytes() != paths[2].read_bytes()
    assert is_simulated(paths[0])


def test_marketplace(tmp_path: Path) -> None:
    shops.marketplace(tmp_path / "log.csv", 200)
    log, items = pd.read_csv(tmp_path / "log.csv"), pd.read_csv(tmp_path / "items.csv")
    time = pd.to_datetime(log["occurred_at"], utc=True)
    assert time.is_monotonic_increasing
    assert time.max().hour < 12
    assert set(log["occurred_at"].str[19:]) == {"Z", "+01:00"}
    assert 0.01 < log["customer"].isna().mean() < 0.1
    assert (log["order_no"].notna() == (log["action"] == "purchase")).all()
    assert log.groupby("order_no")["customer"].nunique().eq(1).all()
    assert items["sku"].is_unique
    assert log["sku"].isin(items["sku"]).all()


def test_grocer_repeats_like_a_real_one(tmp_path: Path) -> None:
    shops.grocer(tmp_path / "log.parquet", 400)
    log = pd.read_parquet(tmp_path / "log.parquet")
    assert {-1, 0} < set(log["quantity"])
    log = log[log["quantity"] > 0]
    age = (log["purchased_at"].max().normalize() - log["purchased_at"].dt.normalize()).dt.days - 6
    pair = log["household_id"] * 10**7 + log["product_id"]
    week, last_week = set(pair[age <= 0]), set(pair[age.between(1, 7)])
    decayed = (0.5 ** (age[age > 0] / 60)).groupby(pair).sum().nlargest(len(week)).index
    assert len(week & set(pair[age.between(1, 3)])) / len(week) == pytest.approx(0.04, abs=0.02)
    assert len(week & set(pair[age > 0])) / len(week) == pytest.approx(0.49, abs=0.05)
    assert 2 * len(week & last_week) / (len(week) + len(last_week)) == pytest.approx(0.076, abs=0.02)
    assert len(week & set(decayed)) / len(week) == pytest.approx(0.163, abs=0.04)


def test_click_log_is_ordered_by_its_sequence_alone(tmp_path: Path) -> None:
    shops.click_log(tmp_path / "log.csv", 500)
    visits = pd.read_csv(tmp_path / "log.csv").groupby("visit")
    assert visits.ngroups == 500
    assert visits["day"].nunique().eq(1).all()
    assert visits["step"].nunique().eq(visits.size()).all()
    assert visits["step"].is_monotonic_increasing.mean() < 0.5
