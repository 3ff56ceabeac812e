"""Cells that stand only on an order's first row, and orders and lines as two files."""

import pytest

from reading.bench import Bench, ms

HEADER = "order_id,customer_id,timestamp,status,sku\n"
ORDERS = "order_id,customer_id,order_date,status\n1,7,2024-03-01 10:00,paid\n2,8,2024-03-02 11:00,voided\n"
LINES = "order_id,product_id\n1,10\n1,11\n2,12\n"
CELLS = "item_key, user_key, status"


def test_a_first_row_speaks_for_its_order_but_not_for_a_namesake(bench: Bench) -> None:
    bench.load(
        HEADER + "1,7,2024-03-01 10:00,voided,10\n1,,2024-03-01 10:02,,11\n"
        "1,,2024-03-01 10:30,paid,12\n1,,2024-03-01 10:30,,13\n"
        "2,8,2024-03-01 23:50,paid,14\n2,,2024-03-02 00:10,,15\n"
        "3,9,2024-03-03 09:00,paid,16\n3,,2024-03-03 15:00,,17\n"
    )
    assert bench.rows(CELLS) == [
        (10, 7, "voided"),
        (11, 7, "voided"),
        (12, None, "paid"),
        (13, None, "paid"),
        (14, 8, "paid"),
        (15, None, None),
        (16, 9, "paid"),
        (17, None, None),
    ]


def test_a_placeholder_order_gives_no_guest_a_customer(bench: Bench) -> None:
    views = "(not set),7,2024-03-01 10:00,,10\n" + "(not set),,2024-03-01 10:05,,11\n" * 2
    bench.load(HEADER + views + "1,7,2024-03-02,,12\n")
    assert bench.rows("item_key, user_key, order_key") == [
        (10, 7, None),
        (11, None, None),
        (11, None, None),
        (12, 7, 1),
    ]


def test_a_time_comes_from_the_row_above_where_ids_restart(bench: Bench) -> None:
    bench.load(
        HEADER + "1,7,2024-03-02 10:00,paid,10\n1,,,,11\n1,,2024-03-01 09:00,voided,12\n1,,,,13\n5,,,,14\n,,,,15\n"
    )
    later, earlier = ms("2024-03-02 10:00"), ms("2024-03-01 09:00")
    assert bench.rows(f"{CELLS}, local_ms, left_out") == [
        (10, 7, "paid", later, None),
        (11, 7, "paid", later, None),
        (12, None, "voided", earlier, None),
        (13, None, "voided", earlier, None),
        (14, None, None, None, "no time"),
        (15, None, None, None, "no time"),
    ]


def test_an_order_with_no_time_at_all_is_still_a_bad_row(bench: Bench) -> None:
    assert "line 3: the row has no time" in bench.refusal(HEADER + "1,7,2024-03-02,paid,10\n2,8,,paid,11\n")


def test_without_an_order_id_a_status_holds_for_the_users_rows_of_that_moment(bench: Bench) -> None:
    log = "user,time,status,sku\n7,2024-03-01 10:00,voided,10\n7,2024-03-01 10:00,,11\n8,2024-03-01 10:00,paid,12\n"
    bench.load(log)
    assert bench.values("status") == ["paid", "voided", "voided"]


def test_a_status_that_marks_single_lines_stays_on_them(bench: Bench) -> None:
    bench.load(HEADER + "1,7,2024-03-01,returned,10\n1,7,2024-03-01,,11\n2,8,2024-03-01,,12\n3,9,2024-03-01,,13\n")
    assert bench.rows("item_key, status") == [(10, "returned"), (11, None), (12, None), (13, None)]


@pytest.mark.parametrize(
    ("column", "mark", "lines", "marked"),
    [
        ("status", "cancelled", [0], 3),
        ("status", "voided", [0, 0, 0], 9),
        ("status", "voided", [0, 0, 0, 1], 4),
        ("status", "returned", [0, 1, 0, 1, 0, 1], 6),
        ("status", "cancelled", [1], 1),
        ("refunded_at", "2024-03-02", [0, 1], 2),
        ("refunded_at", "2024-03-02", [0, 0, 0], 9),
    ],
)
def test_a_rare_mark_is_the_orders_if_it_keeps_to_first_rows(bench: Bench, column, mark, lines, marked) -> None:
    """Ten orders of three lines. `lines` says which line of the first orders has the mark."""
    places = set(enumerate(lines))
    rows = [f"{n + 1},7,2024-03-01,{mark * ((n, line) in places)},{line}\n" for n in range(10) for line in range(3)]
    bench.load(
        HEADER.replace("status", column) + "".join(rows), columns={} if column == "status" else {"cancelled": column}
    )
    assert bench.values("count(status)") == [marked]


def test_an_order_column_of_any_name_is_not_passed_over(bench: Bench) -> None:
    log = ",user,date,sku\n" + "".join(f"{n},{n},2024-03-01,1\n{n},,2024-03-01,2\n" for n in range(1, 6))
    assert "--column order=Beleg, or pass --column order= " in bench.refusal("Beleg" + log)
    bench.load("Order Number" + log)
    assert bench.values("count(user_key)") == [10]


def test_only_a_yes_or_a_plausible_date_cancels(bench: Bench) -> None:
    noes = ["Not cancelled", "nein", "0001-01-01 00:00:00", "1970-01-01T00:00:00Z", "1/1/1900", "0"]
    yeses = ["Cancelled", "Y", "1", "2024-03-02 10:00", "2 Mar 2024"]
    log = "user,sku,date,cancelled\n" + "".join(f"{n},{n},2024-03-01,{cell}\n" for n, cell in enumerate(noes + yeses))
    bench.load(log)
    assert [item for item, status in bench.rows("item_key, status") if status] == [6, 7, 8, 9, 10]
    assert "'maybe' is neither a date, a yes nor a no" in bench.refusal(log + "1,1,2024-03-01,maybe\n")


def test_a_paid_order_with_a_day_of_cancellation_is_cancelled(bench: Bench) -> None:
    rows = "1,7,2024-03-01,paid,10,2024-03-04\n1,7,2024-03-01,paid,11,\n2,7,2024-03-01,paid,12,\n"
    bench.load(HEADER.replace("\n", ",Cancelled at\n") + rows)
    assert bench.rows("item_key, status") == [(10, "cancelled"), (11, "cancelled"), (12, "paid")]


@pytest.mark.parametrize("task", ["purchase", "reorder", "session"])
def test_lines_take_their_orders_cells_and_none_is_lost_or_multiplied(bench: Bench, task: str) -> None:
    bench.write("orders.csv", ORDERS + "1,7,2024-03-01 10:00,paid\n4,7,2024-03-03,paid\n4,9,2024-03-04,paid\n")
    bench.write("order_items.csv", LINES + "3,13\n4,14\n")
    bench.write("products.csv", "product_id,weight\n10,1\n")
    bench.load(bench.data, task)
    assert bench.rows(f"{CELLS}, local_ms, left_out", f"{task}_events") == [
        (10, 7, "paid", ms("2024-03-01 10:00"), None),
        (11, 7, "paid", ms("2024-03-01 10:00"), None),
        (12, 8, "voided", ms("2024-03-02 11:00"), None),
        (13, None, None, None, "line without an order"),
        (14, None, None, None, "order id that several orders share"),
    ]


@pytest.mark.parametrize("columns", [{}, {"order": "id"}])
def test_an_orders_id_is_not_joined_to_a_lines_own(bench: Bench, columns: dict[str, str]) -> None:
    bench.write("orders.csv", ORDERS.replace("order_id", "id"))
    bench.write("lines.csv", "id,order_id,sku,status\n1,2,10,shipped\n2,1,11,returned\n")
    bench.load(bench.data, columns=columns)
    assert bench.rows(CELLS) == [(10, 8, "voided"), (11, 7, "returned")]


def test_an_orders_number_is_not_taken_for_its_id(bench: Bench) -> None:
    bench.write("orders.csv", "id,order_number,user,date\n1,2,7,2024-03-01\n2,1,8,2024-03-02\n")
    bench.write("lines.csv", LINES)
    bench.load(bench.data)
    assert bench.rows("item_key, user_key") == [(10, 7), (11, 7), (12, 8)]


def test_a_lines_date_tells_namesakes_apart(bench: Bench) -> None:
    bench.write("orders.csv", ORDERS.replace("\n2,", "\n1,"))
    bench.write("lines.csv", "order_id,sku,date\n1,10,2024-03-02\n1,11,2024-03-01\n")
    bench.load(bench.data)
    assert bench.rows("item_key, user_key") == [(10, 8), (11, 7)]


def test_a_whole_log_takes_its_statuses_from_the_orders_beside_it(bench: Bench) -> None:
    bench.write("orders.csv", ORDERS)
    bench.write("sales.csv", "order_id,user,sku,date\n2,8,10,2024-03-02\n3,9,11,2024-03-05\n")
    bench.load(bench.data)
    assert bench.rows(f"{CELLS}, left_out") == [(10, 8, "voided", None), (11, 9, None, None)]


def test_overlapping_exports_of_orders_and_lines(bench: Bench) -> None:
    bench.write("orders_1.csv", ORDERS.replace("voided", "paid"))
    bench.write("orders_2.csv", ORDERS + "3,7,2024-03-05,paid\n")
    bench.write("lines_1.csv", LINES)
    bench.write("lines_2.csv", "order_id,product_id\n2,12\n3,13\n")
    bench.load(bench.data)
    assert [row[:2] for row in bench.rows("item_key, status, left_out") if not row[2]] == [
        (10, "paid"),
        (11, "paid"),
        (12, "voided"),
        (13, "paid"),
    ]


@pytest.mark.parametrize(
    ("orders", "lines", "columns", "cause"),
    [
        (ORDERS.replace("order_date", "placed"), LINES, {}, "orders.csv: `timestamp` is missing"),
        (ORDERS, LINES.replace("product_id", "good"), {}, "lines.csv: `item_id` is missing"),
        (ORDERS, LINES, {"quantity": "units"}, "Neither lines.csv nor orders.csv has a column 'units'"),
        (ORDERS, LINES.replace("\n1,", "\n9,"), {}, "2 of its 3 lines have no order there"),
        (ORDERS.replace("\n2,", "\n1,"), LINES, {}, "have an id that several orders share"),
    ],
)
def test_two_files_that_do_not_fit(bench: Bench, orders: str, lines: str, columns: dict[str, str], cause: str) -> None:
    bench.write("orders.csv", orders)
    bench.write("lines.csv", lines)
    assert cause in bench.refusal(bench.data, "reorder", columns=columns)
