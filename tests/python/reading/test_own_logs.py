import pytest

from reading.bench import HOUR, OWN, TIANCHI, Bench, ms


def test_usual_names_need_no_flags(bench: Bench) -> None:
    (file,) = bench.load("Customer ID,SKU,date,timestamp,basket_id,qty\n1,2,2024-03-01,2024-03-01 10:00,3,-1.5\n")
    at = ms("2024-03-01 10:00")
    assert file["layout"] == "own"
    assert bench.rows() == [(1, 2, None, 3, None, at, at, None, -1.5, None, None, None)]
    assert bench.rows(view="purchase_behaviors") == []


def test_columns_are_mapped_by_name(bench: Bench) -> None:
    roles = {"user": "顾客", "item": "user_id", "time": "When", "session": "v", "sequence": "n", "category": "c"}
    bench.load("顾客,user_id,when,v,n,c\n1,2,2024-03-01,3,4,5\n", "session", columns=roles)
    assert bench.rows("user_key, item_key, session_key, sequence, category_key", "session_events") == [(1, 2, 3, 4, 5)]


def test_columns_are_mapped_by_number(bench: Bench) -> None:
    bench.load("2024-03-01,order,5,6\n", columns={"time": 1, "behavior": 2, "item": 3, "user": 4})
    assert bench.rows("user_key, item_key, behavior") == [(6, 5, "order")]


def test_a_misspelt_header_lists_the_columns_and_can_be_mapped(bench: Bench) -> None:
    misspelt = TIANCHI.replace("item_id", "item_di")
    message = bench.refusal(misspelt)
    assert "`item_id` is missing. The columns found are: user_id, item_di, behavior_type" in message
    assert "--column item=NAME" in message
    assert bench.load(misspelt, columns={"item": "item_di"})[0]["layout"] == "tianchi"


def test_a_misspelt_behavior_does_not_make_every_row_a_purchase(bench: Bench) -> None:
    misspelt = TIANCHI.replace("behavior_type", "behavoir_type")
    assert "--column behavior=behavoir_type" in bench.refusal(misspelt)
    bench.load(misspelt, columns={"behavior": ""})
    assert bench.values("count(behavior)") == [0]


@pytest.mark.parametrize("role", ["behavior", "category"])
def test_a_mapped_column_must_exist(bench: Bench, role: str) -> None:
    assert f"has no column 'kind' (--column {role}=kind)" in bench.refusal(OWN, columns={role: "kind"})


def test_two_columns_for_one_role_are_refused(bench: Bench) -> None:
    log = "customer_id,visitor_id,sku,time\n1,2,3,2024-03-01\n"
    assert "'customer_id' (column 1) and 'visitor_id' (column 2) could each be the user" in bench.refusal(log)


def test_sessions_need_a_user_or_a_session(bench: Bench) -> None:
    assert bench.load("session_id,item_id,date\n1,2,2024-03-01\n", "session")[0]["rows_loaded"] == 1
    assert "--column user=NAME or --column session=NAME" in bench.refusal("item_id,date\n2,2024-03-01\n", "session")


@pytest.mark.parametrize(
    ("task", "log", "columns"),
    [
        ("purchase", "user_id,item_id,event,ts\n1,2,1,1700000000\n", {}),
        ("purchase", "user_id,item_id,category,event,ts\n1,2,3,buy,1700000000\n", {}),
        ("session", "session,p,type,ts\n1,2,click,1700000000\n", {"item": "p"}),
        ("click", "id,device_id,p,target,ts\n1,2,3,0,1700000000\n", {"item": "p"}),
    ],
)
def test_a_log_that_resembles_a_data_set_is_still_own(
    bench: Bench, task: str, log: str, columns: dict[str, str]
) -> None:
    assert bench.load(log, task, columns=columns)[0]["layout"] == "own"


@pytest.mark.parametrize("task", ["purchase", "session", "reorder"])
@pytest.mark.parametrize("header", ["", "user_id,item_id,category_id,behavior_type,timestamp\n"])
def test_user_behavior_needs_no_flags(bench: Bench, task: str, header: str) -> None:
    (file,) = bench.load(header + "1,22,333,pv,1511544070\n", task)
    assert file["layout"] == "user_behavior"
    assert bench.rows("user_key, item_key, category_key, local_ms - instant_ms", f"{task}_events") == [
        (1, 22, 333, 8 * HOUR)
    ]


def test_behaviors_are_counted_with_the_users_kinds(bench: Bench) -> None:
    log = OWN + "cy,1, VIEW ,2024-03-01\ncy,,Login,2024-03-01\n"
    bench.load(log, behaviors={"buy": ["Purchase", "unused"], "ignore": "login"})
    assert bench.rows(view="purchase_behaviors") == [("login", 1, "ignore"), ("purchase", 1, "buy"), ("view", 2, None)]


def test_decimal_commas(bench: Bench) -> None:
    log = "user_id;item_id;time;quantity\n1,0;2;2024-03-01;2,5\n"
    bench.load(log)
    assert bench.rows("user_key, quantity") == [(1, 2.5)]
    assert "'1.200' is not a number" in bench.refusal(log + "1;2;2024-03-01;1.200\n")


def test_items_add_names_and_categories(bench: Bench) -> None:
    bench.write("log.csv", OWN)
    items = bench.write("range.csv", 'sku,label,dept\n7,"Tea, ""green""\n1 kg",4\n007,NA,\n')
    bench.load(bench.data, items=str(items), columns={"name": "label", "category": "dept"})
    text_key, seven = bench.values("item_key")
    assert bench.rows(view="purchase_items") == [
        (text_key, "NA", None, None, False),
        (seven, 'Tea, "green"\n1 kg', 4, None, False),
    ]


@pytest.mark.parametrize("content", ["bob\n12\n", "user_id\nbob\n12\n", "reason,User ID\nasked,bob\nleft,12\n", None])
def test_exclusions_come_from_a_file_or_a_list(bench: Bench, content: str | None) -> None:
    bench.write("log.csv", OWN)
    bench.load(bench.data, exclude_users=str(bench.write("out.txt", content)) if content else ["bob", 12])
    bob = {id: key for key, id in bench.rows(view="purchase_ids")}["bob"]
    assert bench.values("user_key", "purchase_excluded_users") == [bob, 12]


def test_an_empty_file_excludes_nobody(bench: Bench) -> None:
    bench.load(OWN, exclude_users=str(bench.write("out.txt", "")))
    assert bench.rows(view="purchase_excluded_users") == []


def test_a_table_is_read_afresh_in_place_of_files(bench: Bench) -> None:
    table = '"shop ""a"""'
    bench.connection.execute(f'create table {table} as select 1 as "user", 2 as sold, date \'2024-03-01\' as "time"')
    settings = {"events_table": table, "columns": {"item": "sold"}}
    bench.load(None, **settings)
    bench.connection.execute(f"insert into {table} values (3, 4, '2024-03-02')")
    (file,) = bench.load(None, **settings)
    assert bench.rows("user_key, item_key") == [(1, 2), (3, 4)]
    assert (file["layout"], file["simulated"], file["reused"]) == ("own", False, False)
    bench.connection.execute(f"insert into {table} values (5, null, '2024-03-02')")
    assert "row 3: the row has no item" in bench.refusal(None, **settings)
    assert "The table absent cannot be read" in bench.refusal(None, events_table="absent")


def test_own_impressions_are_numbered_across_parts(bench: Bench) -> None:
    header = "user_id,item_id,time,clicked,position\n"
    bench.write("day_9.csv", header + "1,5,2024-03-09,TRUE,0\n,,,,\n2,6,2024-03-09,0.0,1\n")
    bench.write("day_10.csv", header + "3,7,2024-03-10,,2\n")
    bench.load(bench.data, "click")
    assert bench.rows("impression_key, user_key, clicked, part, position", "click_impressions") == [
        (1, 1, 1, "train", 0),
        (2, 2, 0, "train", 1),
        (3, 3, None, "test", 2),
    ]
