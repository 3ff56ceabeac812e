"""Prices and line totals, and logs without items."""

from dataclasses import replace

import pytest

from nextbuy.errors import Refusal
from nextbuy.reading import load
from nextbuy.tasks import TASKS, reader_of
from reading.bench import Bench

CDS = "customer_id,date,number_of_cds,dollar_value\n1,19970101,1,11.77\n2,19970112,2,12.0\n"


def log(**columns: list[str]) -> str:
    rows = [
        ";".join([str(n + 1), "7", "2024-03-01", *cells]) for n, cells in enumerate(zip(*columns.values(), strict=True))
    ]
    return "\n".join([";".join(["user_id", "item_id", "time", *columns]), *rows, ""])


def prices(bench: Bench) -> list[float | None]:
    return [price for _, price in bench.rows("user_key, price")]


def said(bench: Bench) -> str:
    return " ".join(bench.values("message", "purchase_notes"))


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["$1,250.50", "$3", "-$2.5", "($4.00)", "$1,250", ""], [1250.5, 3, -2.5, -4, 1250, None]),
        (["1.250,50 €", "3,5 €", "1.250 €", "1\xa0250,00 €", "1,125", "5,- €"], [1250.5, 3.5, 1250, 1250, 1.125, 5]),
        (["¥980", "¥1,200", "NA"], [980, 1200, None]),
        (["990", "1.290"], [990, 1290]),
        (["1.125", "2", "0"], [1.125, 2, 0]),
        (["CHF 1'250.50", "12.5 chf"], [1250.5, 12.5]),
        (["Rs. 1,25,000", "1e3", "0.001"], [125000, 1000, 0.001]),
        (["1,250", *["7"] * 300, "2,5"], [1.25, *[7] * 300, 2.5]),
    ],
)
def test_signs_and_separators_are_read(bench: Bench, cells: list[str], expected: list[float | None]) -> None:
    bench.load(log(price=cells))
    assert prices(bench) == expected


def test_either_amount_gives_the_other(bench: Bench) -> None:
    bench.load(log(qty=["2", "4", "", "0", "2"], price=["3", "", "5", "", "3"], line_total=["", "10", "", "1", "5"]))
    assert bench.rows("user_key, price, revenue") == [(1, 3, 6), (2, 2.5, 10), (3, 5, 5), (4, None, 1), (5, 3, 5)]
    bench.load(log(total=["3"]))
    assert bench.rows("price, revenue") == [(None, None)]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ([*["1"] * 300, "on request"], "on request"),
        (["1,250", "2,500"], "thousands or decimals"),
        (["$1", "€1"], "several currencies"),
        (["1", "1e300"], "1e300"),
    ],
)
def test_a_column_in_doubt_stops_only_those_who_asked_for_it(bench: Bench, cells: list[str], cause: str) -> None:
    bench.load(log(price=cells))
    assert prices(bench) == [None] * len(cells)
    assert cause in said(bench)
    assert "Not used there: price." in said(bench)
    assert cause in bench.refusal(log(price=cells), columns={"price": "price"})


def test_of_two_likely_columns_neither_is_guessed(bench: Bench) -> None:
    both = log(**{"Gross Sales": ["3"], "Net Sales": ["2"]})
    bench.load(both)
    assert bench.values("revenue") == [None]
    assert "Gross Sales and Net Sales could each be it" in said(bench)
    bench.load(both, columns={"revenue": "net_sales"})
    assert bench.values("revenue") == [2]


def test_an_orders_total_on_each_line_is_no_revenue(bench: Bench) -> None:
    lines = [f"{order},{order},{item},2024-03-01,{order}0" for order in range(1, 7) for item in (1, 2)]
    bench.load("\n".join(["order_id,user_id,item_id,time,revenue", *lines]))
    assert set(bench.values("revenue")) == {None}
    assert "the order's total" in said(bench)


def test_a_price_in_only_some_parts_is_left_unused(bench: Bench) -> None:
    bench.write("sales_1.csv", log(price=["3"]))
    bench.write("sales_2.csv", log(note=["x"]).replace("03-01", "03-02"))
    bench.load(bench.data)
    assert prices(bench) == [None, None]
    assert "not in every file" in said(bench)


@pytest.fixture
def itemless(monkeypatch: pytest.MonkeyPatch) -> str:
    monkeypatch.setitem(TASKS, "spend", replace(TASKS["purchase"], name="spend", needs_items=False))
    return "spend"


def test_a_task_may_do_without_items(bench: Bench, itemless: str) -> None:
    bench.load(CDS, itemless, columns={"quantity": "number_of_cds", "revenue": "dollar_value"})
    assert bench.rows("user_key, item_key, price, left_out", "spend_events") == [(1, -1, 11.77, None), (2, -1, 6, None)]
    bench.load("user_id,item_id,time\n1,,2024-03-01\n2,5,2024-03-01\n", itemless)
    assert bench.values("item_key", "spend_events") == [-1, 5]
    assert "`item_id` is missing" in bench.refusal(CDS)


def test_orders_keep_their_lines_where_items_are_optional(bench: Bench, itemless: str) -> None:
    bench.write("orders.csv", "order_id,customer_id,order_date\n1,5,2024-03-01\n")
    bench.write("lines.csv", "order_id,sku,qty,unit_price\n1,7,2,1.5\n1,8,1,4\n")
    bench.load(bench.data, itemless)
    assert bench.rows("user_key, item_key, revenue", "spend_events") == [(5, 7, 3), (5, 8, 4)]


def test_the_task_that_has_data_reads_the_shared_log(bench: Bench, itemless: str) -> None:
    both = bench.settings | {"enabled_tasks": ["purchase", itemless]}
    assert reader_of("log", both).name == "purchase"
    assert reader_of("log", {"enabled_tasks": [itemless], "purchase_data": "x"}).name == itemless
    both["spend_data"] = str(bench.write("cds.csv", CDS))
    load(bench.connection, "log", both)
    assert bench.values("user_key", "log_events") == [1, 2]
    with pytest.raises(Refusal, match="purchase_data and spend_data differ"):
        load(bench.connection, "log", both | {"purchase_data": "other.csv"})
