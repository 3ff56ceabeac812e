import pytest

from nextbuy.reading import cells, load_answers
from reading.bench import Bench


def log(*users: str) -> str:
    return "user_id,item_id,time\n" + "".join(f'"{user}",1,2024-01-01\n' for user in users)


def test_integers_are_their_own_keys(bench: Bench) -> None:
    bench.load(log("0", "8000000000000000001", "8000000000000000002", "9223372036854775807"))
    assert bench.values("user_key") == [0, 8000000000000000001, 8000000000000000002, 2**63 - 1]
    assert bench.rows(view="purchase_ids") == []


def test_other_ids_keep_their_text(bench: Bench) -> None:
    texts = ["007", "+7", "-7", "7.5", "1e3", "12e45", "0x1F", "1_000", "9223372036854775808", "U-1", "u-1", "顾客"]
    bench.load(log("7", *texts, *texts))
    ids = dict(bench.rows(view="purchase_ids"))
    assert sorted(ids.values()) == sorted(texts)
    assert set(bench.values("user_key")) == {7, *ids}
    assert max(ids) < 0


def test_a_key_depends_on_the_id_alone(bench: Bench) -> None:
    bench.load(log("ann"))
    (key,) = bench.values("user_key")
    bench.load(log("zoe", " ann "), exclude_items=["ann"])
    assert key in bench.values("user_key")
    assert bench.values("item_key", "purchase_excluded_items") == [key]


def test_anonymous_users_have_no_key(bench: Bench) -> None:
    bench.load(log("", " ", "NA", "NULL", "null", "nan", "\\N", "5"))
    assert bench.values("user_key") == [5, *[None] * 7]


def test_ids_that_differ_in_every_eighth_byte_do_not_collide(bench: Bench) -> None:
    letters = [chr(code) for code in range(48, 123)]
    bench.load(log(*(f"SKU-000{first}-VAR-00{second}" for first in letters for second in letters)))
    assert bench.values("count(distinct user_key)") == [len(letters) ** 2]


def test_a_collision_is_refused(bench: Bench, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(cells, "hashed", lambda text: f"-length({text})")
    assert "'ann' and 'bob' hash to the same key" in bench.refusal(log("ann", "bob", "carol"))


@pytest.mark.parametrize("rounded", ["1.15E+18", "1e+05", "1.15E18", "8000000000000000000.0"])
def test_rounded_ids_are_refused(bench: Bench, rounded: str) -> None:
    assert f"line 3: in column user_id, '{rounded}' is an id rounded" in bench.refusal(log("1", rounded))


@pytest.mark.parametrize("value", ["1.15e18::double", "123456789::float"])
def test_rounded_ids_in_parquet_are_refused(bench: Bench, value: str) -> None:
    path = bench.parquet("log.parquet", f"select {value} as user_id, 1 as item_id, date '2024-01-01' as time")
    assert "row 1: in column user_id" in bench.refusal(path)


def test_ids_with_thousands_separators_are_refused(bench: Bench) -> None:
    assert "'98,047,837' is an id written with thousands separators" in bench.refusal(log("98,047,837", "12"))


@pytest.mark.parametrize(("late", "text_ids"), [("007", ["007"]), ("-3", ["-3"]), ("12.0", []), ("NA", [])])
def test_an_id_reads_the_same_however_many_whole_numbers_come_first(bench: Bench, late: str, text_ids: list) -> None:
    bench.load(log(late))
    (alone,) = bench.values("user_key")
    bench.load(log(*["5"] * 5_000, late))
    assert bench.values("user_key").count(alone) == 1
    assert bench.values("id", "purchase_ids") == text_ids


@pytest.mark.parametrize("users", [("5", "ann"), ("ann", "5")])
def test_parts_of_a_log_may_differ_in_the_form_of_their_ids(bench: Bench, users: tuple[str, str]) -> None:
    for number, user in enumerate(users):
        bench.write(f"log_{number}.csv", log(user))
    bench.load(bench.data)
    ((key, text),) = bench.rows(view="purchase_ids")
    assert (text, bench.values("user_key")) == ("ann", [key, 5])


def test_a_product_may_be_called_none(bench: Bench) -> None:
    header = "user_id,item_id,time\n"
    bench.load(header + "None,None,2024-01-01\n1,NA,2024-01-01\n1,7,2024-01-01\n")
    assert bench.values("id", "purchase_ids") == ["NA", "None"]
    assert bench.rows("count(user_key), count(distinct item_key)") == [(2, 3)]
    for missing in ("", "NULL", "\\N"):
        assert "the row has no item" in bench.refusal(f"{header}1,{missing},2024-01-01\n")


def test_none_in_a_reorder_submission_is_no_product(bench: Bench) -> None:
    path = bench.write("answers.csv", "order_id,products\n1,None\n2,tea None\n")
    load_answers(bench.connection, "reorder", path, path, bench.settings)
    assert bench.rows("order_key, item_key is null", "submission") == [(1, True), (2, False), (2, True)]
