"""The four data sets in the forms that their downloads have, and their submissions."""

import json
from typing import Any

import pytest

from nextbuy.errors import Refusal
from nextbuy.reading import load_answers
from nextbuy.tasks import TASKS
from nextbuy.tasks.inputs import COLUMNS
from reading.bench import HOUR, TIANCHI, Bench, zipped

ORDERS = """order_id,user_id,eval_set,order_number,order_dow,order_hour_of_day,days_since_prior_order
10,1,prior,1,2,08,
11,1,train,2,3,17,15.0
"""
LINES = "order_id,product_id,add_to_cart_order,reordered\n"
PRODUCTS = 'product_id,product_name,aisle_id,department_id\n5,"6\\"" Cake, Iced ",3,4\n'
SHOWN = "deviceid,newsid,guid,pos,app_version,device_vendor,netmodel,osversion,lng,lat,device_version,ts"
TS = 1659304800000


def session(number: int, *items: int) -> str:
    return json.dumps({"session": number, "events": [{"aid": aid, "ts": TS, "type": "carts"} for aid in items]}) + "\n"


@pytest.mark.parametrize("task", TASKS)
def test_without_data_the_sample_is_simulated_and_every_input_has_its_view(bench: Bench, task: str) -> None:
    files = bench.load(None, task)
    # No contest gives customer a layout.
    assert all(file["simulated"] and file["rows_loaded"] for file in files)
    assert {file["layout"] == "own" for file in files} == {task == "customer"}
    for input in TASKS[task].inputs:
        assert bench.connection.table(f"raw.{task}_{input}").columns == list(COLUMNS[input])
        if rows := sum(file["rows_loaded"] for file in files if file["input"] == input):
            assert bench.values("count(*)", f"{task}_{input}") == [rows]


def test_tianchis_online_edition(bench: Bench) -> None:
    lines = TIANCHI.replace(",", "\t").splitlines(keepends=True)
    bench.write("tianchi_fresh_comp_train_user_online_partA.txt", "".join(lines[1:3]))
    bench.write("tianchi_fresh_comp_train_user_online_partB.txt", "".join(lines[3:]))
    bench.write("tianchi_fresh_comp_train_item_online.txt", "501\t\t70\n501\t96nn52n\t70\n")
    bench.load(bench.data)
    assert bench.values("user_key") == [11, 11, 12, 13]
    assert bench.rows(view="purchase_items") == [(501, None, 70, "96nn52n", True), (501, None, 70, None, True)]


def test_instacarts_zip_of_zips(bench: Bench) -> None:
    files = {
        "orders.csv": ORDERS,
        "order_products__prior.csv": LINES + "10,5,1,0\n",
        "order_products__train.csv": LINES + "11,5,1,1\n",
        "products.csv": PRODUCTS,
        "aisles.csv": "aisle_id,aisle\n3,cakes\n",
        "departments.csv": "department_id,department\n4,bakery\n",
        "sample_submission.csv": "order_id,products\n17,1 2\n",
    }
    inner = {f"{name}.zip": zipped({name: text, f"__MACOSX/._{name}": b"\0\5"}) for name, text in files.items()}
    bench.load(bench.write("instacart.zip", zipped(inner)), "reorder")
    assert bench.rows(view="reorder_orders") == [(10, 1, "prior", 1, 2, 8, None), (11, 1, "train", 2, 3, 17, 15)]
    assert bench.rows(view="reorder_lines") == [(10, 5, 1, 0, "prior"), (11, 5, 1, 1, "train")]
    assert bench.rows(view="reorder_products") == [(5, '6\\" Cake, Iced ', 3, 4)]
    assert bench.rows(view="reorder_aisles") + bench.rows(view="reorder_departments") == [(3, "cakes"), (4, "bakery")]


def test_instacart_needs_its_history(bench: Bench) -> None:
    bench.write("orders.csv", ORDERS)
    assert "no order_products__prior file" in bench.refusal(bench.data, "reorder")
    bench.write("order_products__prior.csv", LINES)
    assert "order_products__prior.csv has column names but no rows" in bench.refusal(bench.data, "reorder")
    bench.write("order_products__prior.csv", LINES + "10,5,1.5,0\n")
    assert "'1.5' is not a whole number" in bench.refusal(bench.data, "reorder")


@pytest.mark.parametrize(("prefix", "layout"), [("", "otto"), ("otto-recsys-", "otto_whole")])
def test_otto_keeps_the_order_of_tied_events(bench: Bench, prefix: str, layout: str) -> None:
    bench.write(f"{prefix}train.jsonl", session(1, 9, 3, 5))
    bench.write(f"{prefix}test.jsonl", session(2, 4))
    assert [file["layout"] for file in bench.load(bench.data, "session")] == [layout, "otto"]
    assert bench.rows("session_key, sequence, item_key, part, behavior, local_ms", "session_events") == [
        (*row, "carts", TS) for row in [(1, 1, 9, "train"), (1, 2, 3, "train"), (1, 3, 5, "train"), (2, 1, 4, "test")]
    ]


def test_the_folder_of_ottos_testset_script_is_read_with_the_cut_sessions(bench: Bench) -> None:
    bench.write("train_sessions.jsonl", session(1, 9, 3))
    bench.write("test_sessions_full.jsonl", session(2, 4, 5))
    cut = bench.write("test_sessions.jsonl", session(2, 4))
    bench.write("test_labels.jsonl", '{"session": 2, "labels": {"carts": [5]}}\n')
    assert [file["layout"] for file in bench.load(bench.data, "session")] == ["otto", "otto"]
    assert bench.rows("part, item_key", "session_events") == [("test", 4), ("train", 3), ("train", 9)]
    assert "Files passed over: test_labels.jsonl, test_sessions_full.jsonl." in bench.values("message", "session_notes")
    cut.unlink()
    assert [file["layout"] for file in bench.load(bench.data, "session")] == ["otto_whole", "otto"]


def test_otto_as_chunks_of_parquet_with_seconds_and_codes(bench: Bench) -> None:
    for name, first in (("train_parquet/0_2", 0), ("train_parquet/2_4", 2), ("test_parquet/0_2", 4)):
        rows = f"from range({first}, {first + 2}) r(i)"
        bench.parquet(f"{name}.parquet", f"select i // 4 as session, 9 - i aid, {TS // 1000} ts, i % 3 as type {rows}")
    bench.load(bench.data, "session")
    assert bench.rows("session_key, sequence, item_key, behavior, part, instant_ms", "session_events")[2:5] == [
        (0, 3, 7, "orders", "train", TS),
        (0, 4, 6, "clicks", "train", TS),
        (1, 1, 5, "carts", "test", TS),
    ]


def test_otto_as_csv_is_numbered_in_the_files_order(bench: Bench) -> None:
    rows = "".join(f"1,{aid},{TS},clicks\n" for aid in range(1, 700_001))
    bench.connection.execute("set preserve_insertion_order = false; set threads = 4")
    bench.load("session,aid,ts,type\n" + rows, "session")
    assert bench.values("count_if(sequence = item_key)", "session_events") == [700_000]


def test_turing(bench: Bench) -> None:
    shown = f"d1,8000000000000000001,,2,2.1.5,HONOR,w,9,4.940656e-324,3.0e+01,STF,{TS}\n"
    bench.write("train.csv", f"id,target,timestamp,{SHOWN}\n1,0,NULL,{shown}2,1,{TS + 5},{shown}")
    bench.write("test.csv", f"id,{SHOWN}\ntest_1,{shown}")
    profile = "deviceid,guid,outertag,tag,level,personidentification,followscore,personalscore,gender\n"
    bench.write("user.csv", profile + "d1,,,天文:7.4|无分数|a:b:1|b:2|c:3|d:4|e:5|f:6|g:7|h:8,21,0,1.5,-4,\n")
    bench.write("app.csv", "deviceid,applist\nd1,[app_1 app_2 ]\n")
    bench.load(bench.data, "click")
    keys = {id: key for key, id in bench.rows(view="click_ids")}
    rest = (
        keys["d1"],
        8000000000000000001,
        None,
        2,
        "2.1.5",
        "HONOR",
        "w",
        "9",
        "STF",
        5e-324,
        30.0,
        TS,
        TS + 8 * HOUR,
    )
    assert bench.rows(view="click_impressions") == [
        (keys["test_1"], "test", None, None, *rest),
        (1, "train", 0, None, *rest),
        (2, "train", 1, TS + 5, *rest),
    ]
    assert bench.rows("left(tags, 10), level, personal_score, gender", "click_users") == [
        ("天文:7.4|无分数", 21, -4, None)
    ]
    assert bench.rows(view="click_apps") == [(keys["d1"], "[app_1 app_2 ]")]


def answers(bench: Bench, task: str, content: str | bytes) -> list[tuple[Any, ...]]:
    path = bench.write("submission.csv", content)
    load_answers(bench.connection, task, path, path, bench.settings)
    assert bench.rows(view="submission") == bench.rows(view="truth")
    return bench.rows(view="submission")


@pytest.mark.parametrize(
    ("task", "content", "rows"),
    [
        ("purchase", "user_id, item_id\n1,2\n", [(1, 2)]),
        ("purchase", "1,2\r\n3,4\r\n", [(1, 2), (3, 4)]),
        ("purchase", ',"item_id","user_id"\n0,2,1\n', [(1, 2)]),
        ("purchase", "user_id,item_id\n", []),
        ("purchase", zipped({"submission.csv": "1,2\n"}), [(1, 2)]),
        ("reorder", "order_id,products\n1,5  None 6\n2,None\n3,\n", [(1, 5), (1, 6), (1, None), (2, None), (3, None)]),
        ("session", "session_type,labels\n4_clicks,9 0\n4_carts,\n", [(4, "clicks", 0, 2), (4, "clicks", 9, 1)]),
        (
            "session",
            '{"session": 1, "labels": {"clicks": 0, "carts": [7, 8]}}\n{"session": 2, "labels": {"orders": []}}\n',
            [(1, "carts", 7, 1), (1, "carts", 8, 2), (1, "clicks", 0, 1)],
        ),
        ("click", "id,target\n1,1.0\n2,0\n", [(1, 1), (2, 0)]),
    ],
)
def test_answers(bench: Bench, task: str, content: str | bytes, rows: list[tuple[Any, ...]]) -> None:
    assert answers(bench, task, content) == rows


@pytest.mark.parametrize(
    ("task", "content", "cause"),
    [
        ("purchase", "who,what\n1,2\n", "has no header with user_id, item_id"),
        ("reorder", "user_id,item_id\n1,2\n", "has no header with order_id, products"),
        ("session", "session_type,labels\n4_likes,9\n", "line 2: in column session_type, '4_likes' is not one of"),
        ("session", '{"session": 1, "labels": {"clicks": 0}}\n{"session": 2, "lab', "line 2: the line is cut short"),
        ("click", "id,target\ntest_1,0.7\n", "line 2: in column target, '0.7' is not one of 0, 1"),
    ],
)
def test_answers_of_another_form_are_refused(bench: Bench, task: str, content: str, cause: str) -> None:
    with pytest.raises(Refusal, match=cause):
        answers(bench, task, content)
