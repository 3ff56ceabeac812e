"""Items' names from the log's own lines."""

import json
from typing import Any

import pytest

from reading.bench import Bench

HEADER = "user_id,item_id,timestamp"


def log(columns: str, *rows: str) -> str:
    """Each row is an item and the cells of the further `columns`."""
    cells = (row.partition(",") for row in rows)
    return f"{HEADER},{columns}\n" + "".join(f"1,{item},2024-03-01 10:00:00,{rest}\n" for item, _, rest in cells)


def names(bench: Bench, task: str = "purchase") -> list[tuple[Any, ...]]:
    return bench.rows("item_key, name", f"{task}_item_names")


def said(bench: Bench) -> str:
    return " ".join(bench.values("message", "purchase_notes"))


@pytest.mark.parametrize("task", ["purchase", "reorder", "session"])
def test_an_item_takes_its_commonest_name(bench: Bench, task: str) -> None:
    rows = ["1,Damaged", "1,Mug ", "1,Mug", "2,Tea", "2,Assam", "3,", "3, ", "3,Jam", "4,NULL", "5,(not set)"]
    (file,) = bench.load(log("Description", *rows), task)
    assert names(bench, task) == [(1, "Mug"), (2, "Assam"), (3, "Jam")]
    assert file["rows_loaded"] == 10
    assert bench.rows("*", f"{task}_items") == []


@pytest.mark.parametrize(
    ("columns", "settings", "name"),
    [
        ("Name,Lineitem name", {}, "second"),
        ("description,Product title", {}, "second"),
        ("item_name,product_name", {}, "first"),
        ("name,title", {}, None),
        ("item_name,description", {"features": ["item_name"]}, "second"),
        ("item_name,label", {"columns": {"category": "item_name"}}, None),
        ("item_name,label", {"columns": {"name": "label"}}, "second"),
        ("item_name,label", {"columns": {"name": ""}}, None),
    ],
)
def test_which_column_is_the_name(bench: Bench, columns: str, settings: dict[str, Any], name: str | None) -> None:
    bench.load(log(columns, "1,first,second"), **settings)
    assert names(bench) == ([(1, name)] if name else [])


def test_the_choice_is_reported_and_so_is_a_column_that_is_not_there(bench: Bench) -> None:
    bench.load(log("description,item_name", "1,Blue,Mug"), columns={"name": "lable"})
    assert "name = item_name. " in said(bench)
    assert "Not used there: description." in said(bench)
    assert "--column name=lable is not used" in said(bench)


def test_the_item_files_name_column_does_not_make_customers_names_those_of_items(bench: Bench) -> None:
    items = bench.root / "items.csv"
    items.write_text("item_id,name\n2,Tea\n")
    bench.load(log("name", "1,Ann Lee"), columns={"name": "name"}, items=str(items))
    assert names(bench) == []
    assert bench.values("name", "purchase_items") == ["Tea"]
    assert "is not used" not in said(bench)


def test_exports_overlap_whatever_their_names_and_one_may_have_none(bench: Bench) -> None:
    bench.write("log_1.csv", log("item_name", "1,Mug"))
    bench.write("log_2.csv", log("item_name", "1,Cup", "2,Tea"))
    bench.write("log_3.csv", f"{HEADER}\n1,3,2024-03-02 10:00:00\n")
    bench.load(bench.data)
    assert bench.rows("item_key, left_out") == [(1, "already in another file"), (1, None), (2, None), (3, None)]
    assert names(bench) == [(1, "Cup"), (2, "Tea")]


def test_lines_have_names_and_orders_do_not(bench: Bench) -> None:
    bench.write("orders.csv", "order_id,customer_id,order_date,description\n7,1,2024-03-01,By phone\n")
    bench.write("order_items.csv", "order_id,product_id,product_name\n7,1,Mug\n")
    bench.load(bench.data)
    assert names(bench) == [(1, "Mug")]


@pytest.mark.parametrize(("key", "expected"), [("item_name", [(1, "Mug")]), ("colour", [])])
def test_a_nested_name_must_stand_beside_the_item(bench: Bench, key: str, expected: list[tuple[int, str]]) -> None:
    order = {"user_id": 1, "timestamp": "2024-03-01", "description": "By phone", "items": [{"item_id": 1, key: "Mug"}]}
    bench.load(bench.write("log.jsonl", json.dumps(order) + "\n"), columns={"item": "items.item_id"})
    assert names(bench) == expected


def test_a_table_has_names_too(bench: Bench) -> None:
    bench.connection.execute(
        "create table sales as select 1 as user_id, 2 as item_id, date '2024-03-01' as date, 'Tea' as product_name"
    )
    bench.load(None, events_table="sales")
    assert names(bench) == [(2, "Tea")]


def test_a_description_that_holds_order_states_still_stops_the_run(bench: Bench) -> None:
    assert "holds order states (refunded)" in bench.refusal(log("description", "1,paid", "2,refunded"))
