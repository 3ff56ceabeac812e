"""A shop's own log on default settings."""

import pytest

from nextbuy.simulate import shops
from support import nextbuy, table


@pytest.mark.slow
def test_a_grocers_habits_beat_last_week(tmp_path):
    shops.grocer(tmp_path / "receipts.parquet", 120)
    columns = {"user": "household_id", "item": "product_id", "time": "purchased_at", "order": "basket_id"}
    options = [f"--column={role}={name}" for role, name in columns.items()]
    said = nextbuy(
        "run", "purchase", tmp_path / "receipts.parquet", "--out", tmp_path / "out", "--horizon", 7, *options
    )

    score = table(tmp_path / "out", "purchase_scoreboard", "role = 'test'").set_index("method").score
    assert score["model"] > score["decayed_frequency"] > score["bought_last_period"]
    assert "quantity of zero or less" in said.stdout
    assert table(tmp_path / "out", "purchase_recommendations").user_id.nunique() == 120
