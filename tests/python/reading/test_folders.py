"""Which files of a folder are read, and which of them need no second parse."""

import gzip
import os

import pytest

from reading.bench import OWN, OWN_HEADER, TIANCHI, Bench, zipped


def day(number: int) -> str:
    return OWN_HEADER + f"u{number},{number},view,2024-03-{number:02}\n"


def cached(bench: Bench) -> set[str]:
    return {path.name.split(".")[0] for path in (bench.root / "loaded" / "log").iterdir()}


@pytest.mark.parametrize(
    "names",
    [
        ("2024-03-01.csv", "2024-03-02.csv"),
        ("events_9.csv", "events_10.csv.gz"),
        ("day=2024-03-01/log.csv", "day=2024-03-02/log.csv"),
        ("2019-Oct.csv", "2019-Nov.csv"),
        ("user_online_partA.txt", "user_online_partB.txt"),
        ("part-00000", "part-00001"),
        (
            "part-00000-0b9c1c1e-7a4f-4c7e-9d55-1f0e6f3a2b1c-c000.csv",
            "part-00000-fe1d2a3b-1111-4c7e-9d55-aa0e6f3a2b1c-c000.csv",
        ),
    ],
)
def test_parts_are_one_log(bench: Bench, names: tuple[str, str]) -> None:
    for number, name in enumerate(names, 1):
        bench.write(name, day(number))
    bench.load(bench.data)
    assert bench.values("item_key") == [1, 2]


@pytest.mark.parametrize(
    ("first", "second", "content"),
    [
        ("a.csv", "b.csv", day(2)),
        ("log (1).csv", "log (2).csv", day(2)),
        ("log_v1.csv", "log_v2.csv", day(2)),
        ("log_1.csv", "log_1.csv.gz", gzip.compress(day(2).encode())),
        ("log_1.csv", "log_2.csv", day(1)),
    ],
)
def test_two_logs_are_refused(bench: Bench, first: str, second: str, content: str | bytes) -> None:
    bench.write(first, day(1))
    bench.write(second, content)
    assert f"{first} and {second} could both be the log" in bench.refusal(bench.data)


def test_a_zip_beside_its_own_content_is_read_once(bench: Bench) -> None:
    bench.write("log.csv", day(1))
    bench.write("download.zip", zipped({"log.csv": day(1)}))
    assert [file["file"] for file in bench.load(bench.data)] == ["log.csv"]
    bench.write("download.zip", zipped({"log.csv": day(2)}))
    assert "could both be the log" in bench.refusal(bench.data)


def test_unrelated_files_are_passed_over(bench: Bench) -> None:
    bench.write("log.csv", OWN)
    for name in (
        "README.txt",
        "sample_submission.csv",
        "truth.csv",
        ".log.csv",
        "out/more.csv",
        "out/warehouse.duckdb",
    ):
        bench.write(name, OWN)
    bench.write("notes.txt", b"caf\xe9")
    bench.write("customers.csv", "user_id,created_at\n1,2024-01-01\n")
    for _ in range(2):
        (file,) = bench.load(bench.data, load_dir=str(bench.data / "cache"))
    assert (file["file"], file["simulated"]) == ("log.csv", False)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("log_2.csv", day(2).replace("item_id", "item_di"), "log_2.csv: `item_id` is missing"),
        ("log_2.csv", "", "log_2.csv is empty"),
        ("log_2.csv", day(2).replace("event", "other"), "only one of them has a column for behavior"),
        ("rest.zip", "not a zip", "rest.zip"),
    ],
)
def test_a_broken_part_is_not_passed_over(bench: Bench, name: str, content: str, cause: str) -> None:
    bench.write("log_1.csv", day(1))
    bench.write(name, content)
    assert cause in bench.refusal(bench.data)


def test_a_folder_without_a_log_says_why(bench: Bench) -> None:
    bench.data.mkdir()
    assert "holds no data file" in bench.refusal(bench.data)
    bench.write("tianchi_fresh_comp_train_item.csv", "item_id,item_geohash,item_category\n1,,2\n")
    assert "has no event log" in bench.refusal(bench.data)
    bench.write("events.csv", TIANCHI.replace("item_id", "item_di"))
    assert "events.csv: `item_id` is missing" in bench.refusal(bench.data)


def test_only_new_and_changed_files_are_parsed_and_the_result_is_a_fresh_loads(bench: Bench) -> None:
    views = ("purchase_events", "purchase_ids", "purchase_behaviors", "purchase_set_aside")
    for number in (1, 2, 3):
        bench.write(f"log_{number}.csv", day(number) + "cut,1\n")
    before = bench.load(bench.data, bad_rows="set_aside")
    bench.write("log_2.csv", day(12))
    (bench.data / "log_3.csv").unlink()
    bench.write("log_4.csv", day(4))

    after = bench.load(bench.data, bad_rows="set_aside")
    assert [file["reused"] for file in after] == [True, False, False]
    assert [file["fingerprint"] in cached(bench) for file in before] == [True, False, False]
    kept = [bench.rows(view=view) for view in views]
    fresh = bench.load(bench.data, bad_rows="set_aside", load_dir=str(bench.root / "fresh"))
    assert kept == [bench.rows(view=view) for view in views]
    assert [file | {"reused": False} for file in after] == fresh


def test_a_change_that_keeps_size_and_date_is_seen(bench: Bench) -> None:
    path = bench.write("log.csv", day(1))
    bench.load(path)
    stat = path.stat()
    path.write_text(day(2))
    os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    bench.load(path)
    assert bench.values("item_key") == [2]


def test_settings_are_part_of_the_fingerprint(bench: Bench) -> None:
    path = bench.write("log.csv", day(1) + "cut,1\n")
    bench.load(path, bad_rows="set_aside")
    assert not bench.load(path, bad_rows="set_aside", timezone="Asia/Tokyo")[0]["reused"]
    assert "line 3" in bench.refusal(path, timezone="Asia/Tokyo")


def test_leftovers_of_a_killed_load_are_cleared_and_inputs_are_untouched(bench: Bench) -> None:
    packed = zipped({"../log.csv": OWN})
    path = bench.write("log.zip", packed)
    (file,) = bench.load(path)
    folder = bench.root / "loaded" / "log"
    (folder / f"{file['fingerprint']}.json").unlink()
    (folder / "unfinished").mkdir()
    (folder / "unfinished" / f"{file['fingerprint']}.parquet").write_text("half")
    (folder / "mine.txt").write_text("not an entry")

    assert [bench.load(path)[0]["reused"] for _ in range(2)] == [False, True]
    assert bench.values("count(*)") == [2]
    assert {"unfinished", "mine", "log"} & cached(bench) == {"mine"}
    assert [other.read_bytes() for other in bench.data.iterdir()] == [packed]
