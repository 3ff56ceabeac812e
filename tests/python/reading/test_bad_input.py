"""Broken files are refused by file, line, column and value, or their bad rows are counted."""

import gzip

import pytest

from nextbuy.reading import limits
from reading.bench import OWN, OWN_HEADER, TIANCHI, Bench, zipped

GOOD = "ann,1,view,2024-03-01 10:00:00\n"
LONG = OWN_HEADER + "".join(f"u{n},{n},view,2024-03-01 10:00:00\n" for n in range(5_000))
FLAWED = (
    "Export\n" + OWN_HEADER + '"two\nlines",1,view,2024-03-01\n\n,,,\nbob,2,view\n' + GOOD + "bob,,view,2024-03-01\n"
    "bob,3,view,never\nbob,4,view,2024-03-01,surplus\n" + GOOD
)
SESSION = '{"session": 1, "events": [{"aid": 5, "ts": 1659304800025, "type": "clicks"}]}\n'

BROKEN = {
    "empty": ("", "log.csv is empty"),
    "header only": (OWN_HEADER, "has column names but no rows"),
    "git lfs": ("version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 1\n", "Git LFS pointer"),
    "web page": ("<!DOCTYPE html>\n<html>", "a web page"),
    "workbook": (zipped({"[Content_Types].xml": "<Types/>"}), "a damaged workbook"),
    "old workbook": (b"\xd0\xcf\x11\xe0" + bytes(600), "Save it as .xlsx"),
    "json array": ('[{"user_id": 1}]', "JSON Lines"),
    "gbk": ((OWN + "顾客,1,view,2024-03-01\n").encode("gbk"), "line 4: the text is not UTF-8"),
    "late latin-1": ((LONG + "René,1,view,2024-03-01\n").encode("latin-1"), "line 5002: the text is not UTF-8"),
    "utf-16": (OWN.encode("utf-16"), "line 1: the text is not UTF-8"),
    "cut line": (OWN + "cy,8,view", "line 4: the line has no time"),
    "cut time": (TIANCHI + "13,503,3,,71,2014-12-1", "line 6: in column time, '2014-12-1' is cut short"),
    "open quote": (OWN + 'cy,"8,view,2024-03-01\n' + GOOD, "line 4: a quote is not closed"),
    "no behaviour": (OWN + "cy,8,,2024-03-01\n", "line 4: the row has no behavior"),
    "second header": (OWN + OWN, "line 4: in column timestamp, 'timestamp'"),
    "header below rows": (GOOD + OWN, "has no header"),
    "cut gzip": (gzip.compress(LONG.encode())[:-500], "damaged or cut short"),
    "cut zip": (zipped({"log.csv": LONG})[:-500], "damaged or cut short"),
    "cut parquet": (b"PAR1" + bytes(100), "damaged or cut short"),
    "long first line": ("x" * (limits.LINE_BYTES + 9), "line 1: the line is longer than the limit"),
    "long late line": (LONG + "x" * (limits.LINE_BYTES + 9) + GOOD, "longer than the limit"),
    "wide": (",".join(["a"] * (limits.COLUMNS + 1)), "The limit is 2,000"),
    "deep zip": (zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"log.csv": OWN})})})}), "past the limit"),
    "ids as behaviours": (LONG.replace("item_id,event", "event,item_id"), "too many to be behaviours"),
}


@pytest.mark.parametrize("case", BROKEN)
def test_a_broken_file_is_refused_by_name(bench: Bench, case: str) -> None:
    content, cause = BROKEN[case]
    message = bench.refusal(content)
    assert message.startswith("log.csv")
    assert cause in message


def test_parquet_that_is_damaged_inside_is_refused(bench: Bench) -> None:
    whole = bench.parquet(
        "a.parquet", "select i user_id, i item_id, 1700000000 + i ts from range(300000) r(i)"
    ).read_bytes()
    middle = len(whole) // 2
    assert "damaged" in bench.refusal(whole[:middle] + b"\xff" * 600_000 + whole[middle + 600_000 :])


def test_a_zip_that_unpacks_past_the_limit_is_refused(bench: Bench, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(limits, "PACKED_FREELY_BYTES", 1000)
    assert "past the limit" in bench.refusal(zipped({"log.csv": OWN + GOOD * 100_000}))


def test_the_first_bad_row_is_named_with_the_way_out(bench: Bench) -> None:
    message = bench.refusal(FLAWED)
    assert message.startswith("log.csv, line 7: the line has no time")
    assert "first of 4 bad rows" in message
    assert "--set bad_rows=set_aside" in message


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_bad_rows_can_be_set_aside(bench: Bench, line_end: str) -> None:
    (file,) = bench.load(FLAWED.replace("\n", line_end), bad_rows="set_aside")
    assert (file["rows_read"], file["rows_loaded"], file["rows_set_aside"]) == (7, 3, 4)
    assert bench.rows("behavior, events", "purchase_behaviors") == [("view", 3)]
    assert bench.values("count(*)") == [3]
    assert "bob" not in bench.values("id", "purchase_ids")
    assert bench.rows("line, text, left(reason, 22)", "purchase_set_aside") == [
        (7, "bob,2,view", "the line has no time ("),
        (9, "bob,,view,2024-03-01", "the row has no item (c"),
        (10, "bob,3,view,never", "in column timestamp, '"),
        (11, "bob,4,view,2024-03-01,surplus", "the line has 5 columns"),
    ]


def test_a_clean_part_does_not_inherit_the_bad_rows_of_another(bench: Bench) -> None:
    bench.write("log_1.csv", OWN + "cut,1\n")
    bench.write("log_2.csv", OWN_HEADER + GOOD)
    assert [file["rows_set_aside"] for file in bench.load(bench.data, bad_rows="set_aside")] == [1, 0]


@pytest.mark.parametrize("limit", ["MISSING_CELLS", "SET_ASIDE_ROWS"])
def test_too_many_bad_rows_are_refused_not_lost(bench: Bench, monkeypatch: pytest.MonkeyPatch, limit: str) -> None:
    monkeypatch.setattr(limits, limit, 10)
    assert "log.csv, line 5002" in bench.refusal(LONG + "cut,1\n" * 20, bad_rows="set_aside")


def test_a_file_of_only_bad_rows_is_never_set_aside(bench: Bench) -> None:
    assert "the row has no item" in bench.refusal(OWN_HEADER + "ann,,view,2024-03-01\n", bad_rows="set_aside")


def test_bad_json_lines_are_found_and_counted(bench: Bench) -> None:
    lines = [SESSION, "\n", SESSION[:40] + "\n", '{"session": 2, "events": []}\n', SESSION.replace("clicks", "likes")]
    path = bench.write("train.jsonl", "".join(lines))
    assert bench.refusal(path, "session").startswith("train.jsonl, line 3: the line is cut short")
    (file,) = bench.load(path, "session", bad_rows="set_aside")
    assert (file["rows_loaded"], bench.values("line", "session_set_aside")) == (1, [3, 4, 5])


def test_a_refusal_leaves_the_transaction_and_the_last_views_whole(bench: Bench) -> None:
    bench.connection.execute("begin")
    bench.load(OWN)
    bench.refusal(BROKEN["cut gzip"][0])
    bench.connection.execute("commit")
    assert bench.values("count(*)") == [2]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"timezone": "Mars/Olympus"}, "'Mars/Olympus' is not a time zone"),
        ({"date_order": "ydm"}, "dmy, mdy, ymd"),
        ({"bad_rows": "drop"}, "refuse, set_aside"),
        ({"columns": {"shopper": "user_id"}}, "The roles are: user, item, time"),
        ({"columns": "user=x"}, "must be a mapping"),
        ({"behaviors": {"like": ["x"]}}, "The kinds are: view"),
        ({"behaviors": {"view": ["x"], "buy": ["X"]}}, "both view and buy"),
        ({"items": "nowhere.csv"}, "nowhere.csv does not exist"),
    ],
)
def test_bad_settings_are_refused(bench: Bench, settings: dict[str, object], cause: str) -> None:
    assert cause in bench.refusal(OWN, **settings)
