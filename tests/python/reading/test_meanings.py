"""What a log's values say about its columns and its ids."""

import pytest

from reading.bench import Bench, ms


def log(**columns: list[str]) -> str:
    """A row for each value of the further columns."""
    rows = [f"{n},{n},2024-03-01,{','.join(cells)}\n" for n, cells in enumerate(zip(*columns.values(), strict=True), 1)]
    return f"user_id,item_id,date,{','.join(columns)}\n" + "".join(rows)


@pytest.mark.parametrize(
    ("role", "values"),
    [
        ("behavior", ["View", "buy"]),
        ("behavior", ["browse"] * 300 + ["purchase"]),
        ("behavior", ["view"]),
        ("behavior", ["sale", "return"]),
        ("behavior", ["Viewed Product", "Placed Order"]),
        ("behavior", ["product_viewed", "checkout_completed"]),
        ("behavior", ["ViewItem", "purchase", *(f"custom_{number}" for number in range(30))]),
        ("status", ["Sale", "Return", "Exchange"]),
        ("status", ["Delivered", "Cancelled by customer"]),
        ("status", ["completed"] * 300 + ["Cancelled"]),
        ("status", [""] * 300 + ["wc-refunded"]),
    ],
)
def test_an_unused_column_of_known_words_stops_the_run(bench: Bench, role: str, values: list[str]) -> None:
    content = log(what=values)
    message = bench.refusal(content)
    assert f"--column {role}=what, or pass --column {role}= " in message
    bench.load(content, columns={role: ""})
    assert bench.values(f"count({role})") == [0]
    bench.load(content, columns={role: "what"})
    assert bench.values(f"count({role})") == [sum(map(bool, values))]


@pytest.mark.parametrize(
    "columns",
    [
        {"rating": ["1", "2", "3", "4"]},
        {"product_type": ["basket", "sale", "vase"]},
        {"product_type": ["basket"]},
        {"brand": ["View", *(f"brand {letter}" for letter in "abcdefghijklmnopqrstuvwxyz")]},
        {"product_type": ["Cart", "Wheel"], "customer_type": ["New", "Return"]},
        {"good": ["Ocean View Print", "Cart wheel", "Return to Oz"]},
        {"returning_customer": ["true", "false"], "is_returnable": ["1", "0"]},
        {"refunded": ["false", ""], "qty_canceled": ["0", "0.00"], "voided_at": ["", "0001-01-01"]},
        {"return_by": ["2024-04-01", "2024-04-02"], "stock_qty": ["-1", "4"]},
        {"status": ["refunded", "partially_refunded", "paid", "paid"], "Refunded Amount": ["9.50", "2", "1", "0.00"]},
        {"quantity": ["1", "-1"], "is_return": ["no", "yes"], "line": ["", "Return"]},
        {"event": ["buy", "refund"], "refund_id": ["", "7"]},
        {"listing": ["active", "draft"]},
        {"kind": ["purchase", "purchase"]},
        {"delivery": ["shipped", "delivered"]},
        {"financial_status": ["paid", "refunded"], "fulfillment_status": ["fulfilled", "cancelled"]},
        {"event": ["view", "buy"], "page": ["detail", "cart"]},
    ],
)
def test_an_ordinary_column_stops_nothing(bench: Bench, columns: dict[str, list[str]]) -> None:
    (file,) = bench.load(log(**columns))
    assert file["rows_loaded"] == len(next(iter(columns.values())))


@pytest.mark.parametrize(
    ("column", "values", "role", "read", "expected"),
    [
        ("interaction_type", ["1", "4"], "behavior", "behavior", ["1", "4"]),
        ("product_qty", ["1", "-1"], "quantity", "quantity", [1, -1]),
        ("refunded", ["false", "true"], "cancelled", "status", [None, "refunded"]),
        ("voided_at", ["", "2024-03-02"], "cancelled", "status", [None, "voided"]),
        ("qty_canceled", ["0.0000", "2.0000"], "cancelled", "status", [None, "cancelled"]),
        ("returnReason", ["", "too small"], "cancelled", "status", [None, "refunded"]),
    ],
)
def test_a_columns_name_may_stop_the_run(bench: Bench, column, values, role, read, expected) -> None:
    content = log(**{column: values})
    assert f"--column {role}={column}, or pass --column {role}= " in bench.refusal(content)
    bench.load(content, columns={role: ""})
    assert bench.values(read) == [None, None]
    bench.load(content, columns={role: column})
    assert [value for _, value in bench.rows(f"item_key, {read}")] == expected


def test_refunds_are_used_beside_cancellations(bench: Bench) -> None:
    content = log(cancelled_at=["2024-03-02", "", ""], refunded_at=["", "2024-03-02", ""])
    assert "--column refunded=refunded_at, or pass --column refunded= " in bench.refusal(content)
    bench.load(content, columns={"refunded": "refunded_at"})
    assert bench.rows("item_key, status") == [(1, "cancelled"), (2, "refunded"), (3, None)]
    bench.load(log(back=["yes", "no"]), columns={"refunded": "back"})
    assert bench.values("events", "purchase_statuses") == [1]


def test_a_second_status_that_disagrees_stops_the_run(bench: Bench) -> None:
    message = bench.refusal(log(order_status=["completed", "completed"], payment_status=["paid", "refunded"]))
    assert "in place of order_status with --column status=payment_status" in message


def test_purchases_are_not_taken_for_a_sessions_clicks(bench: Bench) -> None:
    assert "--column behavior=kind" in bench.refusal(log(kind=["purchase"]), "session")


@pytest.mark.parametrize(
    ("columns", "statuses"),
    [
        ({"state": ["OK", "OK", "TX"]}, []),
        ({"state": ["complete", "canceled"]}, ["canceled", "complete"]),
        ({"status": ["storniert"]}, ["storniert"]),
        ({"status": ["200"], "event": ["buy"]}, []),
    ],
)
def test_which_columns_are_a_status(bench: Bench, columns: dict[str, list[str]], statuses: list[str]) -> None:
    bench.load(log(**columns))
    assert bench.values("status", "purchase_statuses") == statuses


@pytest.mark.parametrize(
    ("header", "cells", "at"),
    [
        ("Date,Time", "2024-03-01,19:05:00", "19:05"),
        ("date,Uhrzeit", "2024-03-01,7:05 PM", "19:05"),
        ("date,pickup,time", "2024-03-01,20:00,19:05", "19:05"),
        ("date,watch_time", "2024-03-01,00:03:12", "00:00"),
        ("date,pickup", "2024-03-01 19:05,20:00", "19:05"),
    ],
)
def test_a_time_of_day_joins_a_bare_date(bench: Bench, header: str, cells: str, at: str) -> None:
    bench.load(f"user_id,item_id,{header}\n1,2,{cells}\n")
    assert bench.values("local_ms") == [ms(f"2024-03-01 {at}")]


def with_id(role: str, id: str, rows: int) -> str:
    """Three real ids with four rows each, beside `id`."""
    ids = ["1", "2", "3"] * 4 + [id] * rows
    other = "item_id" if role == "user" else "user_id"
    return f"{role}_id,{other},date,clicked\n" + "".join(f"{id},{n + 1},2024-03-01,0\n" for n, id in enumerate(ids))


@pytest.mark.parametrize(("task", "view"), [("purchase", "purchase_events"), ("click", "click_impressions")])
@pytest.mark.parametrize(
    ("role", "id", "rows", "set_aside"),
    [
        ("user", "0", 13, 13),
        ("user", "0", 12, 0),
        ("user", "-1", 9, 9),
        ("user", "Guest", 9, 9),
        ("user", "guest", 4, 0),
        ("user", "Walk-in Customer", 9, 9),
        ("user", "none", 9, 9),
        ("user", "000000", 13, 13),
        ("user", "999999", 13, 13),
        ("user", "999999", 12, 0),
        ("user", "-99", 13, 13),
        ("user", "Guest House Ltd", 50, 0),
        ("item", "Walk-in shower", 50, 0),
        ("user", "77", 50, 0),
        ("item", "(not set)", 9, 9),
        ("item", "0", 20, 0),
        ("item", "0", 21, 21),
    ],
)
def test_placeholders_hold_far_more_rows_than_real_ids(bench: Bench, task, view, role, id, rows, set_aside) -> None:
    bench.load(with_id(role, id, rows), task)
    reasons = [reason for reason in bench.values("left_out", view) if reason]
    assert reasons == [f"placeholder {role} {id}"] * set_aside


def test_a_placeholder_user_with_a_session_is_merely_anonymous(bench: Bench) -> None:
    rows = "ann,1,5,2024-03-01\nguest,2,5,2024-03-01\nguest,3,6,2024-03-01\nguest,,7,2024-03-01\n"
    bench.load("user_id,session_id,item_id,date\n" + rows, "session")
    assert bench.rows("session_key, user_key is null, left_out", "session_events") == [
        (1, False, None),
        (2, True, None),
        (3, True, None),
        (None, True, "placeholder user guest"),
    ]


def test_the_notes_name_roles_unused_columns_and_files_as_text(bench: Bench) -> None:
    for day in (1, 2):
        bench.write(f"log_{day}.csv", f"user_id,it's {{{{ x }}}},date,colour\n1,2,2024-03-0{day},red\n")
    bench.write("customers.csv", "user_id,town\n1,Ely\n")
    bench.load(bench.data, columns={"item": "it's {{ x }}"})
    assert bench.values("message", "purchase_notes") == [
        "Columns of log_1.csv and 1 more: user = user_id, item = it's {{ x }}, time = date.",
        "Files passed over: customers.csv.",
        "Not used there: colour.",
    ]
