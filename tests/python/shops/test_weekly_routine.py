"""Three weeks of docs/your-own-data.md, by its own commands: on the command line, and in a dbt project."""

import random
import re
import shlex
from datetime import date, timedelta
from pathlib import Path

import pandas as pd
import pytest

from nextbuy.project import default_project
from project.hosts import dbt, host_project
from support import nextbuy, table

pytestmark = pytest.mark.slow

GUIDE = (default_project() / "docs/your-own-data.md").read_text()
SHOP_YML, PACKAGES_YML, PROJECT_YML = re.findall(r"```yaml\n(.*?)```", GUIDE, re.DOTALL)
FIT, OTHER_TASKS, WEEKLY, MAILING, DBT = (
    [line.partition(" #")[0] for line in block.splitlines()]
    for block in re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL)
)
MONDAY, FITTED_WEEKS, CUSTOMERS, SKUS = date(2025, 1, 6), 6, 60, 90
SOLD_OUT = ["SKU-00003", "SKU-00020"]


def sku(number):
    return f"SKU-{number % SKUS:05}"


def week(number):
    """Each customer keeps to six products. In the third week after the fit, all take to others."""
    chance = random.Random(number)
    shift = SKUS // 2 if number == FITTED_WEEKS + 2 else 0
    rows = [(f"{MONDAY + timedelta(7 * number)}T09:00:00+01:00", None, sku(0), "view", None)]
    for day in range(7 * number, 7 * number + 7):
        for customer in chance.sample(range(CUSTOMERS), 15):
            for step, action in enumerate(["view", "purchase", "purchase"]):
                moment = f"{MONDAY + timedelta(day)}T{8 + customer % 12:02}:0{step}:00+01:00"
                order = f"{day}-{customer}" if action == "purchase" else None
                rows.append((moment, f"c-{customer}", sku(customer + shift + chance.randrange(6)), action, order))
    return pd.DataFrame(rows, columns=["occurred_at", "customer", "sku", "action", "order_no"])


def walk(folder, fit, predict, read):
    """Returns what each of the three weeks printed."""
    (folder / "events").mkdir()
    (folder / "sold_out.csv").write_text("sku\n")
    pd.DataFrame({"sku": map(sku, range(SKUS)), "name": [f"Tea {n}" for n in range(SKUS)]}).to_csv(
        folder / "items.csv", index=False
    )
    for number in range(FITTED_WEEKS):
        week(number).to_csv(folder / f"events/week-{number}.csv", index=False)
    fit()
    backtest, lists, said = read("purchase_list_scoreboard"), [read("purchase_recommendations")], []
    for number in range(FITTED_WEEKS, FITTED_WEEKS + 3):
        week(number).to_csv(folder / f"events/week-{number}.csv", index=False)
        sold_out = SOLD_OUT if number == FITTED_WEEKS + 1 else []
        (folder / "sold_out.csv").write_text("\n".join(["sku", *sold_out, ""]))
        said.append(predict())
        lists.append(read("purchase_recommendations"))

    assert read("purchase_list_scoreboard").equals(backtest)
    assert [set(one.groupby("user_id").size()) for one in lists] == [{10}] * 4
    assert [one.user_id.nunique() for one in lists] == [CUSTOMERS] * 4
    assert [set(SOLD_OUT) <= set(one.item_id) for one in lists] == [True, True, False, True]
    assert not set(SOLD_OUT) & set(lists[2].item_id)
    assert lists[3].item_name.tolist() == [f"Tea {int(item[4:])}" for item in lists[3].item_id]

    outcomes = read("purchase_list_outcomes")
    assert outcomes.groupby("first_date").method.agg(set).tolist() == [{"model", "own_favourites", "best_sellers"}] * 3
    outcomes = outcomes[outcomes.chosen].sort_values("first_date")
    assert ["time to refit" in text for text in said] == outcomes.is_below_backtest.tolist() == [False, False, True]
    return lists, outcomes


def recall_of(listed, number, excluded):
    bought = week(number).query("action == 'purchase' and sku not in @excluded").drop_duplicates(["customer", "sku"])
    pairs = set(zip(listed.user_id, listed.item_id, strict=True))
    is_hit = pd.Series([pair in pairs for pair in zip(bought.customer, bought.sku, strict=True)], bought.index)
    return is_hit.groupby(bought.customer).mean().mean()


def run(commands):
    said = ""
    for line in commands:
        command, _, file = line.partition(" > ")
        said += (printed := nextbuy(*shlex.split(command)[1:]).stdout)
        if file:
            Path(file).write_text(printed)
    return said


def test_on_the_command_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "shop.yml").write_text(SHOP_YML)
    lists, outcomes = walk(tmp_path, lambda: run(FIT), lambda: run(WEEKLY), lambda name: table("weekly", name))
    expected = [recall_of(listed, FITTED_WEEKS + n, ["SKU-00007"]) for n, listed in enumerate(lists[:3])]
    assert outcomes.recall.tolist() == pytest.approx(expected)
    page = (tmp_path / "weekly/report.html").read_text()
    assert page.index("time to refit") < page.index("How past lists did") < page.index("For analysts")

    run(MAILING)
    mailing = pd.read_csv("mailing.csv")
    assert (len(mailing), mailing.item_name.count()) == (3 * CUSTOMERS, 3 * CUSTOMERS)
    assert "anonymous user" in set(table("weekly", "purchase_checks").check_name)

    assert "time to refit" not in run(FIT)
    assert table("weekly", "purchase_list_outcomes", "chosen").recall.tolist() == pytest.approx(expected)

    # An export that has lost a week, and a customer who is excluded later, change no outcome.
    judged = table("weekly", "purchase_list_outcomes")
    lost = Path(f"events/week-{FITTED_WEEKS}.csv").rename("lost.csv")
    nextbuy("predict", "purchase", "events", "--out", "weekly", "--set", "exclude_users=[c-1]")
    assert table("weekly", "purchase_list_outcomes").equals(judged)
    lost.rename(f"events/week-{FITTED_WEEKS}.csv")

    run(OTHER_TASKS)
    listed, following = table("baskets", "reorder_recommendations"), week(FITTED_WEEKS + 3)
    following.to_csv("events/week-9.csv", index=False)
    nextbuy("predict", "reorder", "events", "--out", "baskets")
    bought = following.query("action == 'purchase' and sku != 'SKU-00007'")
    bought = bought[bought.order_no == bought.groupby("customer").order_no.transform("first")]
    hits = bought.drop_duplicates(["customer", "sku"]).merge(
        listed, left_on=["customer", "sku"], right_on=["user_id", "product_id"]
    )
    judged = table("baskets", "reorder_list_outcomes", "chosen")
    assert (judged.customers.item(), judged.hits.item()) == (bought.customer.nunique(), len(hits))
    for out, task in (("weekly", "purchase"), ("baskets", "reorder"), ("visits", "session")):
        listed = set(table(out, f"{task}_recommendations").iloc[:, :5].astype(str).to_numpy().ravel())
        assert any(value.startswith("SKU-") for value in listed)
        assert "SKU-00007" not in listed


def test_in_a_dbt_project(tmp_path):
    events = """
        select customer as user_id, sku as item_id, occurred_at::timestamptz as time, action as behavior
        from read_csv('events/*.csv', all_varchar = true)"""
    files = {
        "packages.yml": PACKAGES_YML.replace("nextbuy_package", "nextbuy"),
        "dbt_project.yml": "name: shop\nprofile: shop\nflags: {send_anonymous_usage_stats: false}\n" + PROJECT_YML,
        "models/shop_events.sql": events,
        "models/shop_items.sql": "select sku as item_id, name from 'items.csv'",
    }
    host = host_project(tmp_path, files)

    def build(command):
        said = dbt(host, *shlex.split(command)[1:])
        assert "WARNING" not in said
        return said

    full, daily = DBT
    lists, outcomes = walk(
        host, lambda: build(full), lambda: build(daily), lambda name: table(host, f"analytics.{name}")
    )
    expected = [recall_of(listed, FITTED_WEEKS + n, []) for n, listed in enumerate(lists[:3])]
    assert outcomes.recall.tolist() == pytest.approx(expected)
