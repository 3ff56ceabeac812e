"""The simulated log against published facts about Tianchi's."""

from pathlib import Path

import duckdb
import pytest
from pytest import approx

from nextbuy.simulate import purchase, simulate

# Two chunks of users, and the least that gives steady conversion rates.
SCALE = 0.1
PER_10_000_USERS = 10_000 / (20_000 * SCALE)


def share_of_top(categories: int) -> str:
    top = f"select count(*) as n from events group by category order by n desc limit {categories}"
    return f"select sum(n) / (select count(*) from events) from ({top})"


def share(condition: str, table: str = "events") -> str:
    return f"select avg(({condition})::int) from {table}"


def against_usual(condition: str, behavior: int) -> str:
    days = f"select day, count(*) as n from events where behavior = {behavior} group by day"
    return f"select avg(n) filter ({condition}) / median(n) from ({days})"


FACTS = {
    "rows": ("select count(*) from events", approx(23_300_000 * SCALE, rel=0.05)),
    "users": ("select count(*) from users", approx(20_000 * SCALE, rel=0.01)),
    "items": ("select count(distinct item_id) from events", approx(4_760_000 * SCALE, rel=0.05)),
    "period": ("select [min(time), max(time)] from events", ["2014-11-18 00", "2014-12-18 23"]),
    "views": (share("behavior = 1"), approx(0.942, abs=0.005)),
    "favourites": (share("behavior = 2"), approx(0.020, rel=0.15)),
    "carts": (share("behavior = 3"), approx(0.028, rel=0.12)),
    "buys": (share("behavior = 4"), approx(0.010, rel=0.12)),
    "repeated rows": (
        "select 1 - count(distinct hash(user_id, item_id, behavior, time)) / count(*) from events",
        approx(0.49, abs=0.02),
    ),
    "log of rows per user": ("select [avg(ln(n)), stddev(ln(n))] from users", approx([6.48, 1.27], abs=0.1)),
    "rows per pair": ("select count(*) / count(distinct hash(user_id, item_id)) from events", approx(2.6, rel=0.05)),
    "users who never buy": (share("buys = 0", "users"), approx(0.11, abs=0.025)),
    "top 10 categories": (share_of_top(10), approx(0.21, abs=0.02)),
    "top 100 categories": (share_of_top(100), approx(0.55, abs=0.02)),
    "top 1,000 categories": (share_of_top(1_000), approx(0.89, abs=0.02)),
    "empty geohashes": (share("user_geohash is null"), approx(2 / 3, abs=0.04)),
    "rows in the subset": (share("in_subset"), approx(0.115, abs=0.01)),
    "pairs bought in the subset on a normal day": (
        f"select count(*) / 20 * {PER_10_000_USERS} from pair_days where bought and in_subset and day < 20",
        approx(395, abs=85),
    ),
    "pairs in the truth": (f"select count(*) * {PER_10_000_USERS} from truth", approx(395, abs=160)),
    "bought pairs seen on an earlier day": (
        share("first_day < day", "pair_days where bought and day between 7 and 21"),
        approx(0.36, abs=0.09),
    ),
    "open carts bought next day": (share("converted", "open_carts"), approx(0.042, rel=0.15)),
    "carts before 17h": (share("converted", "open_carts where cart_hour < 17"), approx(0.027, rel=0.25)),
    "carts at 23h": (share("converted", "open_carts where cart_hour = 23"), approx(0.087, rel=0.25)),
    "F1 of the rule 'carted and not bought'": (
        "select 2 * count_if(converted) / (count(*) + (select count_if(bought and day > 0) from pair_days))"
        " from open_carts",
        approx(0.075, abs=0.025),
    ),
    "purchases on 12 December": (against_usual("day = 24", behavior=4), approx(4, rel=0.15)),
    "views on 12 December": (against_usual("day = 24", behavior=1), approx(1.8, rel=0.15)),
    "views on other Fridays": (against_usual("day in (3, 10, 17)", behavior=1), approx(0.85, abs=0.07)),
    "rows at night": (share("hour between 2 and 5"), approx(0.034, rel=0.2)),
    "rows at the evening peak": (share("hour between 20 and 23"), approx(0.325, rel=0.1)),
    "buys per row in working hours": (share("behavior = 4", "events where hour between 10 and 15"), approx(0.013, 0.2)),
    "buys per row in the evening": (share("behavior = 4", "events where hour >= 20"), approx(0.008, rel=0.2)),
}


@pytest.fixture(scope="module")
def files(tmp_path_factory: pytest.TempPathFactory) -> duckdb.DuckDBPyConnection:
    data = simulate("purchase", tmp_path_factory.mktemp("purchase"), SCALE)
    return duckdb.connect().execute(f"""
        create table items as from '{data}/tianchi_mobile_recommend_train_item.csv';
        create table truth as from '{data.parent}/truth.csv';
        create table events as
            select user_id, item_id, behavior_type as behavior, user_geohash, item_category as category, time,
                time[:10]::date - date '2014-11-18' as day, time[12:]::int as hour,
                item_id in (select item_id from items) as in_subset
            from read_csv('{data}/tianchi_mobile_recommend_train_user.csv', types = {{time: 'text'}});
        create table users as select count(*) as n, count_if(behavior = 4) as buys from events group by user_id;
        create table pair_days as
            select user_id, item_id, day, in_subset, bool_or(behavior = 4) as bought,
                max(hour) filter (behavior = 3) as cart_hour, min(day) over (partition by user_id, item_id) as first_day
            from events group by user_id, item_id, day, in_subset;
        create table open_carts as
            select cart_hour,
                (user_id, item_id, day + 1) in (select (user_id, item_id, day) from pair_days where bought) as converted
            from pair_days where cart_hour is not null and not bought and day < 30;
    """)


@pytest.mark.parametrize("fact", FACTS)
def test_matches_the_real_log(files: duckdb.DuckDBPyConnection, fact: str) -> None:
    query, expected = FACTS[fact]
    assert files.execute(query).fetchall()[0][0] == expected


def test_files_have_the_real_ones_shape(files: duckdb.DuckDBPyConnection) -> None:
    assert files.execute("from items select item_id group by item_id having count(*) > 50").fetchall()
    assert files.execute("from users where buys = 0 and n > 4000").fetchall()
    times = files.execute("select time from events limit 100").fetchall()
    assert times != sorted(times)
    assert not files.execute("from events join items using (item_id) where category <> item_category").fetchall()
    assert not files.execute("from truth anti join items using (item_id)").fetchall()
    assert not files.execute("from truth select user_id, item_id group by all having count(*) > 1").fetchall()


def test_same_seed_same_bytes(tmp_path: Path) -> None:
    logs = [
        (
            simulate("purchase", tmp_path / str(run), purchase.SAMPLE_SCALE, seed)
            / "tianchi_mobile_recommend_train_user.csv"
        )
        for run, seed in enumerate([1, 1, 2])
    ]
    assert logs[0].read_bytes() == logs[1].read_bytes() != logs[2].read_bytes()
