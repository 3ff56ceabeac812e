"""The simulated orders against published facts about the Instacart data."""

from pathlib import Path

import duckdb
import pytest

from nextbuy.simulate import reorder, simulate

SCALE = 0.02
FACTS = {
    "users": ("select count(distinct user_id) from orders", 206_209 * SCALE, 0.001),
    "train users": ("select count(*) from orders where eval_set = 'train'", 131_209 * SCALE, 0.001),
    "orders": ("select count(*) from orders", 3_420_000 * SCALE, 0.05),
    "prior lines": ("select count(*) from prior", 32_400_000 * SCALE, 0.07),
    "fewest and most orders": ("select [min(order_number), max(order_number)] from last_orders", [4, 100], 0),
    "orders per user": ("select quantile_disc(order_number, [.25, .5, .75]) from last_orders", [6, 10, 19], 0.06),
    "basket mean": ("select avg(size) from baskets", 9.8, 0.06),
    "basket quartiles": ("select quantile_disc(size, [.25, .5, .75]) from baskets", [4, 8, 13], 0.25),
    "reordered share": ("select avg(reordered) from lines", 0.6, 0.04),
    "None share": ("select avg((reorders = 0)::int) from baskets where eval_set = 'train'", 0.07, 0.25),
    "candidates per user": ("select count(*) / count(distinct user_id) from candidates", 65, 0.06),
    "positive share": ("select avg(label) from candidates", 0.098, 0.08),
    "chance by purchases in the last five orders": (
        "select list(chance order by recent) from (select recent, avg(label) as chance from candidates group by 1)",
        [0.03, 0.11, 0.26, 0.38, 0.57, 0.72],
        0.2,
    ),
    "gaps at the cap": ("select avg((gap = 30)::int) from orders", 0.116, 0.12),
    "target gap": ("select avg(gap) from last_orders", 17, 0.07),
    "prior gap": ("select avg(gap) from orders where eval_set = 'prior'", 11, 0.07),
}


@pytest.fixture(scope="module")
def files(tmp_path_factory: pytest.TempPathFactory) -> duckdb.DuckDBPyConnection:
    data = simulate("reorder", tmp_path_factory.mktemp("reorder"), SCALE)
    connection = duckdb.connect()
    connection.execute(f"""
        create table orders as select *, days_since_prior_order as gap from '{data}/orders.csv';
        create table prior as from '{data}/order_products__prior.csv';
        create table lines as from prior union all from '{data}/order_products__train.csv';
        create table truth as from '{data.parent}/truth.csv';
        create table last_orders as from orders where eval_set <> 'prior';
        create table baskets as
            select order_id, eval_set, count(*) as size, sum(reordered) as reorders
            from lines join orders using (order_id) group by all;
        create table candidates as
            select orders.user_id, product_id,
                count_if(last_orders.order_number - orders.order_number between 1 and 5) as recent,
                count_if(orders.eval_set = 'train') as label
            from lines join orders using (order_id) join last_orders using (user_id)
            where last_orders.eval_set = 'train' group by all having count(*) > label;
    """)
    return connection


def value(files: duckdb.DuckDBPyConnection, query: str) -> object:
    return files.execute(query).fetchall()[0][0]


@pytest.mark.parametrize("fact", FACTS)
def test_matches_the_real_data(files: duckdb.DuckDBPyConnection, fact: str) -> None:
    query, expected, tolerance = FACTS[fact]
    assert value(files, query) == pytest.approx(expected, rel=tolerance)


def test_popular_products_take_their_real_share(files: duckdb.DuckDBPyConnection) -> None:
    for top, share in (100, 0.23), (1_000, 0.54):
        head = f"select count(*) as n from lines group by product_id order by n desc limit {top}"
        assert value(files, f"select sum(n) / (select count(*) from lines) from ({head})") == pytest.approx(
            share, abs=0.03
        )


def test_gaps_spike_weekly_and_give_the_next_weekday(files: duckdb.DuckDBPyConnection) -> None:
    counts = dict(files.execute("select gap, count(*) from orders group by 1").fetchall())
    assert all(counts[gap] > max(counts[gap - 1], counts[gap + 1]) for gap in (7, 14, 21, 28))
    assert not files.execute("""
        from orders qualify gap < 30
            and (lag(order_dow) over (partition by user_id order by order_number) + gap) % 7 <> order_dow
    """).fetchall()


def test_histories_are_whole(files: duckdb.DuckDBPyConnection) -> None:
    assert value(files, "select count(*) from orders anti join lines using (order_id) where eval_set <> 'test'") == 0
    assert not files.execute("""
        from lines join orders using (order_id)
        qualify reordered <> (row_number() over (partition by user_id, product_id order by order_number) > 1)::int
    """).fetchall()
    assert value(files, "select list(order_id order by order_id) from truth") == value(
        files, "select list(order_id order by order_id) from orders where eval_set = 'test'"
    )


def test_the_seed_decides_the_files(tmp_path: Path) -> None:
    def contents(name: str, seed: int) -> list[bytes]:
        data = simulate("reorder", tmp_path / name, reorder.SAMPLE_SCALE, seed)
        return [path.read_bytes() for path in sorted(data.glob("*.csv"))]

    assert contents("a", 1) == contents("b", 1) != contents("c", 2)
