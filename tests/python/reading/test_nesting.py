"""Fields inside structs and lists, and columns in folder names."""

import json

import pytest

from reading.bench import Bench, ms, zipped

ITEM = {"item": "items.item_id"}


def event(name: str, user: int, *items: tuple[str, int]) -> str:
    return json.dumps(
        {
            "ts": 1_700_000_000,
            "event_name": name,
            "params": [{"key": "a"}, {"key": "b"}, {"key": "c"}],
            "user": {"id": user},
            "items": [{"item_id": item, "quantity": quantity, "type": "physical"} for item, quantity in items],
        }
    )


EVENTS = "\n".join([event("view", 1, ("5", 1)), event("purchase", 2, ("5", 2), ("6", 3))]) + "\n"


@pytest.mark.parametrize("form", ["json", "parquet", "table"])
def test_each_item_of_a_list_is_a_row(bench: Bench, form: str) -> None:
    path = bench.write("log.jsonl", EVENTS)
    if form == "table":
        bench.connection.execute(f"create table nested as from '{path}'")
        bench.load(None, events_table="nested", columns=ITEM | {"quantity": "items.quantity"})
    else:
        bench.load(path if form == "json" else bench.parquet("log.parquet", f"from '{path}'"), columns=ITEM)
    assert bench.rows("user_key, item_key, behavior, quantity") == [
        (1, 5, "view", 1),
        (2, 5, "purchase", 2),
        (2, 6, "purchase", 3),
    ]


def test_lists_of_ids_and_lists_within_lists_are_spread(bench: Bench) -> None:
    bench.load('{"user_id": 1, "ts": 1700000000, "sku": [5, 6]}\n')
    assert bench.values("item_key") == [5, 6]
    orders = [{"at": "2024-01-01", "lines": [{"sku": 5}, {"sku": 6}]}, {"at": "2024-01-02", "lines": [{"sku": 7}]}]
    bench.load(json.dumps({"user_id": 1, "orders": orders}), columns={"item": "orders.lines.sku", "time": "orders.at"})
    assert bench.rows("item_key, local_ms") == [(5, ms("2024-01-01")), (6, ms("2024-01-01")), (7, ms("2024-01-02"))]


def test_events_without_items_are_named_with_the_way_out(bench: Bench) -> None:
    content = f"{event('session_start', 1)}\n{event('scroll', 1)}\n{EVENTS}"
    assert "--behavior ignore=scroll --behavior ignore=session_start." in bench.refusal(content, columns=ITEM)
    bench.load(content, columns=ITEM, behaviors={"ignore": ["scroll", "session_start"]})
    assert bench.values("count(item_key)") == [3]


def test_a_list_is_no_id(bench: Bench) -> None:
    assert "items.item_id" in bench.refusal(EVENTS, columns={"item": "items"})
    assert "cannot be its category" in bench.refusal(EVENTS, columns=ITEM | {"category": "params.key"})
    flat = '{"user_id": 1, "ts": 1700000000, "sku": "{AB-12}"}\n'
    for nested in ("[5, 6]", '{"id": 5}'):
        message = bench.refusal(flat + flat.replace('"{AB-12}"', nested))
        assert "line 2: in column sku" in message
        assert "is a list or an object" in message
    assert "is a list or an object" in bench.refusal("user_id,sku,time\n1,\"['a', 'b']\",2024-01-01\n")


@pytest.mark.parametrize("form", ["csv", "jsonl", "parquet", "zip"])
def test_folder_names_are_columns(bench: Bench, form: str) -> None:
    files = {}
    for folder, item in (("date=2025-01-06/event=view", 5), ("date=2025-01-07/event=add%20to%20cart", 6)):
        if form == "parquet":
            bench.parquet(f"{folder}/part-0.parquet", f"select 1 as user_id, {item} as sku")
        elif form == "jsonl":
            bench.write(f"{folder}/part-0.jsonl", json.dumps({"user_id": 1, "sku": item}))
        else:
            files[f"{folder}/part-0.csv"] = f"user_id,sku\n1,{item}\n"
    for name, content in ({"all.zip": zipped(files)} if form == "zip" else files).items():
        bench.write(name, content)
    bench.load(bench.data)
    assert bench.rows("item_key, behavior, local_ms") == [
        (5, "view", ms("2025-01-06")),
        (6, "add to cart", ms("2025-01-07")),
    ]


def test_one_partition_keeps_its_folders_and_a_files_own_column_wins(bench: Bench) -> None:
    path = bench.write("sku=9/event=view/year=2025/month=1/day=6/log.csv", "user_id,sku\n1,5\n")
    bench.load(path)
    assert bench.rows("item_key, behavior, local_ms") == [(5, "view", ms("2025-01-06"))]
