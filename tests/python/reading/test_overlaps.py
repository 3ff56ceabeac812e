"""Rows that several files share."""

import pytest

from reading.bench import TIANCHI, Bench

HEADER = "user_id,item_id,date,status\n"
SHOWN = "user_id,item_id,time"


def rows(*days: int, status: str = "paid") -> str:
    return HEADER + "".join(f"1,{day},2024-03-{day:02},{status}\n" for day in days)


def kept(bench: Bench, columns: str = "item_key") -> list[tuple]:
    return bench.connection.sql(
        f"select {columns} from raw.purchase_events where left_out is null order by all"
    ).fetchall()


def test_shared_rows_count_once_and_repeats_within_a_file_stay(bench: Bench) -> None:
    bench.write("sales_1.csv", rows(1, 1, 2, 2, 3))
    bench.write("sales_2.csv", rows(2, 3, 3, 3, 4))
    bench.write("sales_3.csv", rows(3, 4, 5))
    bench.load(bench.data)
    assert [item for (item,) in kept(bench)] == [1, 1, 2, 2, 3, 3, 3, 4, 5]
    assert bench.values("count_if(left_out = 'already in another file')") == [4]


def test_the_export_that_ends_later_has_the_last_word_on_a_status(bench: Bench) -> None:
    bench.write("sales_1.csv", rows(2, 3, status="refunded"))
    bench.write("sales_2.csv", rows(1, 2))
    bench.load(bench.data)
    assert kept(bench, "item_key, status") == [(1, "paid"), (2, "refunded"), (3, "refunded")]


@pytest.mark.parametrize("names", [("part-00000.csv", "part-00001.csv"), ("shop=a/log.csv", "shop=b/log.csv")])
def test_the_files_of_one_table_lose_no_repeat(bench: Bench, names: tuple[str, str]) -> None:
    bench.write(names[0], rows(1, 2))
    bench.write(names[1], rows(2, 3))
    bench.load(bench.data)
    assert kept(bench) == [(1,), (2,), (2,), (3,)]


@pytest.mark.parametrize("order", ["order_id", "note"])
def test_an_export_that_lost_its_seconds_still_overlaps(bench: Bench, order: str) -> None:
    header = f"{order},user_id,item_id,time\n"
    bench.write("sales_1.csv", header + "1,1,1,2024-03-01 09:00\n2,1,2,2024-03-02 10:00\n")
    bench.write("sales_2.csv", header + "2,1,2,2024-03-02 10:00:17\n3,1,3,2024-03-03 11:00:05\n")
    bench.load(bench.data)
    assert kept(bench) == [(1,), (2,), (3,)]


def test_the_later_export_has_the_last_word_on_a_quantity_but_a_return_is_another_row(bench: Bench) -> None:
    header = "order_id,user_id,item_id,time,quantity\n"
    bench.write("sales_1.csv", header + "1,1,1,2024-03-01 09:00,2\n2,1,2,2024-03-01 10:00,1\n")
    bench.write("sales_2.csv", header + "1,1,1,2024-03-01 09:00,0\n2,1,2,2024-03-01 15:00,-1\n")
    bench.load(bench.data)
    assert kept(bench, "item_key, quantity") == [(1, 0), (2, -1), (2, 1)]


@pytest.mark.parametrize("folder", ["taken=2024-03-0{}", "taken=2024-0{}", "snapshot=v{}"])
def test_snapshots_are_exports(bench: Bench, folder: str) -> None:
    bench.write(f"{folder.format(3)}/part-00000.csv", rows(1, 2))
    bench.write(f"{folder.format(4)}/part-00000.csv", rows(1, 2, 3))
    bench.load(bench.data)
    assert kept(bench) == [(1,), (2,), (3,)]


@pytest.mark.parametrize(
    ("names", "second", "events"),
    [
        (("user_partA.csv", "user_partB.csv"), (1, 2, 3), 7),
        (("log_1.csv", "log_2.csv"), (1, 2, 3), 4),
        (("log_1.csv", "log_2.csv"), (1,), 5),
    ],
)
def test_hourly_rows_are_copies_only_where_two_exports_agree_on_a_period(bench: Bench, names, second, events) -> None:
    lines = TIANCHI.splitlines(keepends=True)
    bench.write(names[0], TIANCHI)
    bench.write(names[1], lines[0] + "".join(lines[number] for number in second))
    bench.load(bench.data)
    assert len(kept(bench)) == events


def test_files_of_separate_days_are_not_searched(bench: Bench) -> None:
    for day in (1, 2):
        bench.write(f"sales_{day}.csv", rows(day))
    bench.load(bench.data)
    stored = list((bench.root / "loaded" / "log").glob("*.parquet"))
    assert stored
    assert not [path for path in stored if "export" in bench.connection.read_parquet(str(path)).columns]


def test_a_labelled_impression_replaces_the_unlabelled_one_of_another_file(bench: Bench) -> None:
    bench.write("history.csv", f"{SHOWN},clicked\n1,5,2024-03-01,0\n1,5,2024-03-01,0\n2,6,2024-03-02,1\n")
    bench.write("today.csv", f"{SHOWN}\n3,7,2024-03-03\n2,6,2024-03-02\n")
    bench.load(bench.data, "click")
    assert bench.rows("user_key, clicked, part", "click_impressions") == [
        (1, 0, "train"),
        (1, 0, "train"),
        (2, 1, "train"),
        (3, None, "test"),
    ]
    assert (1, 3) in bench.rows("impression_key, user_key", "click_impressions")
    assert ("already in another file", 1) in bench.rows("check_name, amount", "click_notes")


def test_with_an_id_a_label_also_arrives_within_one_file(bench: Bench) -> None:
    log = f"id,{SHOWN},clicked\n1,1,5,2024-03-01,\n1,1,5,2024-03-01,1\n2,1,5,2024-03-01,\n"
    bench.load(log, "click")
    assert bench.rows("impression_key, clicked", "click_impressions") == [(1, 1), (2, None)]


def test_a_file_without_a_click_column_needs_labels_beside_it_or_a_saved_model(bench: Bench) -> None:
    bench.write("today.csv", f"{SHOWN}\n3,7,2024-03-03\n")
    assert "`clicked` is missing" in bench.refusal(bench.data, "click")
    assert bench.load(bench.data, "click", predict_only=True)[0]["rows_loaded"] == 1


def test_a_misspelt_click_column_does_not_make_impressions_to_predict(bench: Bench) -> None:
    bench.write("day_1.csv", f"{SHOWN},clicked\n1,5,2024-03-01,0\n")
    bench.write("day_2.csv", f"{SHOWN},clickd\n1,5,2024-03-02,1\n")
    assert "day_2.csv: `clicked` is missing" in bench.refusal(bench.data, "click")
