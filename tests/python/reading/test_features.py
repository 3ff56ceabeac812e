"""Columns named with --feature: where they are found, and whether they are numbers."""

from typing import Any

import pytest

from nextbuy.errors import Refusal
from nextbuy.reading import load
from reading.bench import Bench
from reading.test_amounts import log, said


def values(bench: Bench, column: str) -> list[Any]:
    return [value for _, value in bench.rows(f"user_key, {column}")]


@pytest.mark.parametrize(
    ("name", "cells", "given", "expected", "cause"),
    [
        ("age", ["31", "", "4.5"], "age", [31, None, 4.5], "age is a number"),
        ("weight", ["1,5", "1.200,5"], "weight", [1.5, 1200.5], "weight is a number"),
        ("price", ["$3", "$1,000.50"], "price", [3, 1000.5], "price is a number"),
        ("age", [*["7"] * 300, "teen"], "age", [*["7"] * 300, "teen"], "it holds 'teen', which is no number"),
        ("author_id", ["39.0", "7"], "author_id", ["39", "7"], "the name of a code"),
        ("PIN_CODE", ["115", "NA"], "pin code", ["115", None], "--feature PIN_CODE:number"),
        ("area", ["0115", "221"], "area", ["0115", "221"], "'0115' has a leading zero"),
        ("brand", ["Acme"], "brand", ["Acme"], "brand is a category: it holds no numbers."),
        ("floor", ["1", "2"], "floor:category", ["1", "2"], "as given"),
        ("age_group", ["1", "teen"], "age_group:number", [1, None], "count as empty"),
    ],
)
def test_numbers_are_numbers_and_codes_are_text(
    bench: Bench, name: str, cells: list[str], given: str, expected: list[Any], cause: str
) -> None:
    bench.load(log(**{name: cells}), features=[given])
    assert values(bench, f"feature_{name.lower()}") == expected
    assert cause in said(bench)


def test_each_feature_goes_to_its_own_view_under_a_safe_name(bench: Bench) -> None:
    odd = "Größe'); {{ x }}"
    items = bench.write("items.csv", "sku,Marque é\n7,Acme\n")
    users = bench.write("users.csv", "id,age,email\nann,30,a@b.c\n")
    bench.write("log.csv", log(**{odd.replace(";", ""): ["L"]}))
    files = bench.load(bench.data, items=items, users=users, features=["age", "marque é", odd, "age"])
    assert [file["input"] for file in files] == ["events", "items", "user_file"]
    assert bench.rows("columns('^feature_gro_e_x_[0-9a-f]{6}$')") == [("L",)]
    assert bench.rows("item_key, feature_marque_e", "purchase_items") == [(7, "Acme")]
    assert bench.rows("id, feature_age", "purchase_user_file join raw.purchase_ids on key = user_key") == [("ann", 30)]


def test_a_column_of_the_orders_file_reaches_the_lines(bench: Bench) -> None:
    bench.write("orders.csv", "order_id,customer_id,order_date,channel\n1,5,2024-03-01,app\n")
    bench.write("lines.csv", "order_id,sku,discount\n1,7,0.5\n1,8,0\n")
    bench.load(bench.data, features=["channel", "discount"])
    assert bench.rows("item_key, feature_channel, feature_discount") == [(7, "app", 0.5), (8, "app", 0)]


def test_unknown_and_ambiguous_names_are_refused(bench: Bench) -> None:
    items, sales = bench.write("items.csv", "sku,brand\n7,Acme\n"), log(brand=["Other"])
    assert "The columns found are: user_id, item_id, time, brand" in bench.refusal(sales, features=["brnd"])
    assert "--feature log:brand or items:brand" in bench.refusal(sales, items=items, features=["brand"])
    assert "would both be" in bench.refusal(sales, items=items, features=["log:brand", "items:brand"])
    assert "cannot be a number: it holds 'Other'" in bench.refusal(sales, features=["brand:number"])
    assert "from the --items file only" in bench.refusal(sales, "session", features=["brand"])
    bench.load(sales, items=items, features=["items:brand"])
    assert bench.values("feature_brand", "purchase_items") == ["Acme"]


def test_a_column_that_the_rows_to_predict_lack_is_refused(bench: Bench) -> None:
    bench.write("past.csv", "user_id,item_id,time,clicked,play_time\n1,2,2024-03-01,1,30\n")
    bench.write("new.csv", "user_id,item_id,time\n1,2,2024-03-02\n")
    assert "but new.csv has not" in bench.refusal(bench.data, "click", features=["play_time"])


def test_a_feature_may_mark_refunds_but_not_hide_behaviours(bench: Bench) -> None:
    bench.load(log(refunded=["0", "1"]), features=["refunded"])
    assert "Rows marked refunded count as purchases" in said(bench)
    assert "holds behaviours" in bench.refusal(log(step=["view", "purchase"]), features=["step"])


def test_predict_keeps_the_kind_of_the_fit(bench: Bench) -> None:
    def predict(cells: list[str], was_number: bool) -> None:
        given = {"purchase_data": str(bench.write("log.csv", log(size=cells))), "nextbuy_features": ["size"]}
        fitted = {"fitted_feature_kinds": {"log": {"feature_size": was_number}}}
        load(bench.connection, "purchase", bench.settings | given | fitted)

    predict(["38", "40"], was_number=False)
    assert values(bench, "feature_size") == ["38", "40"]
    predict(["", ""], was_number=True)
    assert bench.values("distinct typeof(feature_size)") == ["DOUBLE"]
    with pytest.raises(Refusal, match="was a number when the model was fitted, and now holds 'XL'"):
        predict(["38", "XL"], was_number=True)


def test_a_table_may_stand_for_the_user_file(bench: Bench) -> None:
    bench.connection.execute("create table people as select 1 as customer_id, 30 as age, true as is_member")
    files = bench.load(log(note=["x"]), users="people", users_table="people", features=["age", "is_member"])
    assert bench.rows("*", "purchase_user_file") == [(1, 30, "true")]
    assert files[-1]["file"] == "people"
