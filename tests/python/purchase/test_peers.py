"""The pandas and Polars versions of the recipe do the same work, so their times can be compared."""

from pathlib import Path

import pandas as pd
import pytest

from benchmarks.peers import purchase_pandas, purchase_polars, purchase_recipe
from nextbuy.simulate import purchase, simulate


@pytest.fixture(scope="module")
def data(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return simulate("purchase", tmp_path_factory.mktemp("peers"), purchase.SAMPLE_SCALE)


def test_counts_and_labels_agree(data: Path) -> None:
    table = purchase_pandas.features(data)
    assert table["cutoff"].nunique() == purchase_recipe.CUTOFFS["default"]
    assert table[[*purchase_recipe.COUNTS, "label"]].any().all()
    pd.testing.assert_frame_equal(table, purchase_polars.features(data).to_pandas(), check_dtype=False)


def test_submissions_agree(data: Path, tmp_path: Path) -> None:
    purchase_pandas.run(data, tmp_path / "pandas.csv")
    purchase_polars.run(data, tmp_path / "polars.csv")
    submission = pd.read_csv(tmp_path / "pandas.csv")
    assert list(submission) == ["user_id", "item_id"]
    assert len(submission) > 0
    assert submission.equals(pd.read_csv(tmp_path / "polars.csv"))
