"""The simulated sessions match the published facts about OTTO's log."""

from pathlib import Path

import duckdb
import pytest

from nextbuy.simulate import simulate

SCALE = 0.02


@pytest.fixture(scope="module")
def facts(tmp_path_factory: pytest.TempPathFactory) -> dict[str, float]:
    data = simulate("session", tmp_path_factory.mktemp("simulated"), SCALE)
    db = duckdb.connect()
    for part in ("train", "test"):
        db.read_json(str(data / f"{part}.jsonl")).select(
            "session, generate_subscripts(events, 1) as place, unnest(events, recursive := true)"
        ).create(part)
    db.read_csv(str(data.parent / "truth.csv"), all_varchar=True).create("truth")
    measured = db.sql(f"""
        with sessions as (select count(*) as n, max(ts) - min(ts) as ms from train group by session),
        items as (select count(*) as n, percent_rank() over (order by count(*) desc) as place from train group by aid),
        firsts as (select type, place > min(place) over (partition by session, aid) as seen from train),
        labels as (
            select split_part(session_type, '_', 1)::int as session, split_part(session_type, '_', 2) as type,
                unnest(split(labels, ' '))::int as aid
            from truth
        ),
        own as (select type, ((session, aid) in (select (session, aid) from test))::int as hit from labels)
        from (
            select count(*) / {SCALE} as sessions, avg(n) as mean_length, median(n) as median_length,
                quantile_cont(n, 0.95) as p95_length, max(n) as max_length, avg((ms > 864e5)::int) as over_a_day
            from sessions
        ), (
            select count(*) / {SCALE} as items, median(n) as median_item_events,
                sum(n) filter (place < 0.01) / sum(n) as top_item_share
            from items
        ), (
            select avg((type = 'carts')::int) as cart_share, avg((type = 'orders')::int) as order_share,
                avg(seen::int) filter (type = 'orders') as orders_seen_before
            from firsts
        ), (
            select avg(hit) filter (type = 'clicks') as own_clicks, avg(hit) filter (type = 'carts') as own_carts,
                avg(hit) filter (type = 'orders') as own_orders
            from own
        ), (
            select count(distinct session) / {SCALE} as test_sessions, count(*) / count(distinct session) as visible,
                (min(ts) - (select min(ts) from train)) / 864e5 as first_test_day
            from test
        )
    """)
    return measured.df().iloc[0].to_dict()


@pytest.mark.parametrize(
    ("fact", "published", "tolerance"),
    [
        ("sessions", 12.9e6, 0.01),
        ("mean_length", 16.8, 0.05),
        ("median_length", 6, 0),
        ("p95_length", 68, 0.1),
        ("max_length", 500, 0),
        ("over_a_day", 0.55, 0.1),
        ("items", 1.86e6, 0.05),
        ("median_item_events", 20, 0.25),
        ("top_item_share", 0.38, 0.2),
        ("cart_share", 0.078, 0.1),
        ("order_share", 0.024, 0.1),
        ("orders_seen_before", 0.96, 0.02),
        ("own_clicks", 0.32, 0.1),
        ("own_carts", 0.31, 0.15),
        ("own_orders", 0.60, 0.15),
        ("test_sessions", 1.67e6, 0.01),
        ("visible", 4.1, 0.1),
        ("first_test_day", 28, 0.01),
    ],
)
def test_fact(facts: dict[str, float], fact: str, published: float, tolerance: float) -> None:
    assert facts[fact] == pytest.approx(published, rel=tolerance)


def test_the_seed_fixes_the_files(tmp_path: Path) -> None:
    first, again, other = (
        (simulate("session", tmp_path / name, 0.00002, seed) / "train.jsonl").read_bytes()
        for name, seed in [("first", 1), ("again", 1), ("other", 2)]
    )
    assert first == again != other
