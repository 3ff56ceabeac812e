"""The simulated contest has the real one's shape and oddities."""

from pathlib import Path

import pandas as pd
import pytest

from nextbuy.simulate import simulate

SCALE = 0.02


@pytest.fixture(scope="module")
def data(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return simulate("click", tmp_path_factory.mktemp("click"), SCALE)


@pytest.fixture(scope="module")
def rows(data: Path) -> pd.DataFrame:
    rows = pd.concat([pd.read_csv(data / f"{part}.csv", dtype={"id": str}) for part in ("train", "test")])
    return rows.assign(day=pd.to_datetime(rows["ts"] + 8 * 3_600_000, unit="ms").dt.day)


def test_sizes_and_shares_are_the_contests(data: Path, rows: pd.DataFrame) -> None:
    train, test = rows[rows["target"].notna()], rows[rows["target"].isna()]
    users = pd.read_csv(data / "user.csv")
    sizes = [len(train), len(test), rows["deviceid"].nunique(), rows["newsid"].nunique(), len(users)]
    sizes.append(len(pd.read_csv(data / "app.csv")))
    assert [size / SCALE for size in sizes] == pytest.approx(
        [11.4e6, 3.65e6, 114_584, 1.32e6, 128_573, 161_417], rel=0.05
    )
    assert rows["deviceid"].value_counts().max() >= 0.95 * 103_000 * SCALE
    assert train["target"].mean() == pytest.approx(0.1065, abs=0.01)
    assert 1 - test["deviceid"].isin(train["deviceid"]).mean() == pytest.approx(0.13, abs=0.04)
    assert 1 - test["newsid"].drop_duplicates().isin(train["newsid"]).mean() == pytest.approx(0.27, abs=0.03)
    assert (rows["netmodel"] == "w").mean() == pytest.approx(0.76, abs=0.04)
    assert (rows["lng"] < 1e-9).mean() == pytest.approx(0.17, abs=0.04)
    assert users["tag"].isna().mean() == pytest.approx(0.5, abs=0.04)
    assert (set(rows["pos"]), rows["netmodel"].nunique()) == (set(range(9)), 5)


def test_files_have_the_real_oddities(data: Path, rows: pd.DataFrame) -> None:
    labelled = rows["target"].notna()
    assert (set(rows["day"][labelled]), set(rows["day"][~labelled])) == ({7, 8, 9, 10}, {10, 11})
    assert rows.duplicated(["deviceid", "ts"]).any()
    assert not rows["ts"][labelled].is_monotonic_increasing
    assert (rows["timestamp"] < rows["ts"]).any()
    assert (rows["timestamp"].notna() == (rows["target"] == 1)).all()
    assert pd.read_csv(data.parent / "truth.csv")["id"].tolist() == rows["id"][~labelled].tolist()


def test_a_click_lengthens_the_next_gap_and_often_opens_the_page(rows: pd.DataFrame) -> None:
    moments = rows.groupby(["deviceid", "ts"], as_index=False).agg(clicked=("target", "max"), pos=("pos", "min"))
    following = moments.groupby("deviceid")[["ts", "pos"]].shift(-1)
    gap = (following["ts"] - moments["ts"]).groupby(moments["clicked"]).median()
    opens = (following["pos"] >= 4)[moments["pos"] < 4].groupby(moments["clicked"]).mean()
    assert gap[1] > 5 * gap[0]
    assert opens[1] > 0.3 > 0.1 > opens[0]


def test_a_seed_fixes_the_files(tmp_path: Path) -> None:
    first, again, other = (
        (simulate("click", tmp_path / name, 0.0005, seed) / "train.csv").read_bytes()
        for name, seed in (("first", 1), ("again", 1), ("other", 2))
    )
    assert first == again != other
