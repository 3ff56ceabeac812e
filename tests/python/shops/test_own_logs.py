"""A shop's own log, by the guide's own commands and on default settings."""

import re
import shlex

import pandas as pd
import pytest

from nextbuy.project import default_project
from nextbuy.simulate import shops
from support import nextbuy, table

GUIDE = (default_project() / "docs/your-own-data.md").read_text()


@pytest.mark.slow
def test_the_guide_ends_in_a_weekly_list(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shops.marketplace(tmp_path / "export.csv", 150)
    log = pd.read_csv("export.csv", dtype=str)
    is_new = pd.to_datetime(log.occurred_at, utc=True) > pd.to_datetime(log.occurred_at, utc=True).max() - pd.Timedelta(
        days=7
    )
    (tmp_path / "events").mkdir()
    log[~is_new].to_csv("events/week-7.csv", index=False)
    (tmp_path / "shop.yml").write_text(re.search(r"```yaml\n(.*?)```", GUIDE, re.DOTALL)[1])

    for command in re.findall(
        r"^nextbuy (.*)$", "".join(re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL)), re.MULTILINE
    ):
        if command.startswith("predict"):
            log[is_new].to_csv("events/week-8.csv", index=False)
        command, _, file = command.partition(" > ")
        printed = nextbuy(*shlex.split(command)).stdout
        if file:
            (tmp_path / file).write_text(printed)

    mailing = pd.read_csv("mailing.csv")
    assert set(mailing.user_id) == set(log.customer.dropna())
    assert set(mailing.groupby("user_id").size()) == {3}
    assert mailing.item_name.notna().all()
    assert table("weekly", "purchase_outcomes")[["predicted", "actual"]].min(axis=1).item() > 0
    assert "anonymous user" in set(table("weekly", "purchase_checks").check_name)
    assert "SKU-00007" in set(log.sku)
    for out, task in (("weekly", "purchase"), ("baskets", "reorder"), ("visits", "session")):
        listed = set(table(out, f"{task}_recommendations").iloc[:, :5].astype(str).to_numpy().ravel())
        assert any(value.startswith("SKU-") for value in listed)
        assert "SKU-00007" not in listed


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
