"""A file as users save it gives the same rows as the clean one."""

import gzip
from collections.abc import Callable

import pytest

from reading.bench import HOUR, OWN, TIANCHI, Bench, ms, zipped

HEADER, *LINES = TIANCHI.splitlines()
BODY = "".join(f"{line}\n" for line in LINES)
EVENTS = [
    (user, item, category, None, None, ms(time) - 8 * HOUR, ms(time), behavior, None, None, geohash, None)
    for user, item, category, time, behavior, geohash in [
        (11, 501, 70, "2014-12-06 02", "1", None),
        (11, 501, 70, "2014-12-06 02", "1", None),
        (12, 502, 71, "2014-12-18 23", "4", "96nn52n"),
        (13, 503, 71, "2014-11-18 00", "3", None),
    ]
]


def each_line(change: Callable[[list[str]], list[str]]) -> str:
    return "".join(",".join(change(line.split(","))) + "\n" for line in TIANCHI.splitlines())


FORMS = {
    "clean": TIANCHI,
    "no last line end": TIANCHI.rstrip(),
    "crlf": TIANCHI.replace("\n", "\r\n"),
    "cr": TIANCHI.replace("\n", "\r"),
    "mixed line ends": HEADER + "\n" + BODY.replace("\n", "\r\n"),
    "bom": "\ufeff" + TIANCHI,
    "semicolons": TIANCHI.replace(",", ";"),
    "sep line": "sep=;\n" + TIANCHI.replace(",", ";"),
    "pipes": TIANCHI.replace(",", "|"),
    "tabs with no header": BODY.replace(",", "\t"),
    "bom, no header, extra columns": "\ufeff" + BODY.replace("\n", ",2014-12-17,08\n"),
    "quotes": each_line(lambda cells: [f'"{cell}"' for cell in cells]),
    "padding": each_line(lambda cells: [f" {cell} " for cell in cells]),
    "tabs after ids": each_line(lambda cells: [cells[0] + "\t", cells[1] + "\xa0", *cells[2:]]),
    "other order": each_line(lambda cells: cells[::-1]),
    "other case": HEADER.title().replace("_", " ") + "\n" + BODY,
    "pandas index": f",{HEADER}\n" + "".join(f"{n},{line}\n" for n, line in enumerate(LINES)),
    "r row names": f"{HEADER}\n" + "".join(f"{n},{line.replace(',,', ',NA,')}\n" for n, line in enumerate(LINES)),
    "trailing commas": TIANCHI.replace("\n", ",\n"),
    "trailing comma in the header": f"{HEADER},\n{BODY}",
    "empty rows": f"\n{HEADER}\n\n,,,,,\n,,\n  \n{BODY},,,,,\n\n",
    "title": f'"Export,\nin full"\nDecember 2014,,,,,\n\n{TIANCHI}',
    "ids as 123.0": TIANCHI.replace("11,501,1,,70", "11.0,501.00,1.0,,70.0"),
    "gzip": gzip.compress(TIANCHI.encode()),
    "zip": zipped({"log.csv": TIANCHI, "__MACOSX/._log.csv": b"\0\5\26", "README.txt": "Read me"}),
    "nested zip": zipped({"all/inner.zip": zipped({"log.csv.gz": gzip.compress(TIANCHI.encode())})}),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_form_gives_the_clean_rows(bench: Bench, form: str) -> None:
    (file,) = bench.load(FORMS[form])
    assert bench.rows() == EVENTS
    assert (file["layout"], file["rows_read"], file["rows_loaded"], file["rows_set_aside"]) == ("tianchi", 4, 4, 0)


@pytest.mark.parametrize(
    ("ids", "time"), [("int", "timestamp"), ("double", "timestamp_ns"), ("decimal(18, 2)", "text"), ("ubigint", "text")]
)
def test_parquet_gives_the_clean_rows(bench: Bench, ids: str, time: str) -> None:
    text = bench.write("clean.csv", TIANCHI)
    changed = f"user_id::{ids} as user_id, item_id::{ids} as item_id, (time || ':00:00')::{time} as time"
    path = bench.parquet("log.parquet", f"select * replace ({changed}) from read_csv('{text}', types = {{time: text}})")
    bench.load(bench.write("all.zip", zipped({"log.parquet": path.read_bytes()})) if ids == "int" else path)
    assert bench.rows() == EVENTS


def test_json_lines_are_read_with_keys_that_come_late(bench: Bench) -> None:
    view = '{"user_id": 1, "sku": "a", "ts": 1700000000, "event": "view"}\n'
    bench.load(view * 300 + '{"user_id": "x", "sku": "a", "ts": 1700000001, "event": "buy", "order_id": 9, "": 1}\n')
    assert bench.rows("count(*), count(distinct user_key), max(order_key)") == [(301, 2, 9)]


@pytest.mark.parametrize("name", ['a b/it\'s "x".csv', "{{ x }}/日志.csv", "user_id=5/[l]og*?.csv", "a\\b/log.csv"])
def test_odd_paths_are_only_paths(bench: Bench, name: str) -> None:
    bench.write("user_id=5/log12.csv", OWN)
    path = bench.write(name, TIANCHI)
    bench.load(path, load_dir=str(bench.root / "out" / name))
    assert bench.rows() == EVENTS


def test_odd_names_and_values_are_only_text(bench: Bench) -> None:
    odd = "x'); drop table t; -- {{ 1 }} \\"
    bench.load(f'"{odd}""",item_id,event,time\n"{odd}",1,"{odd}",2024-01-01\n', columns={"user": odd + '"'})
    assert bench.values("id", "purchase_ids") == bench.values("behavior", "purchase_behaviors") == [odd]


def test_line_ends_may_change_after_the_first_rows(bench: Bench) -> None:
    bench.load(TIANCHI + BODY * 2_000 + BODY.replace("\n", "\r\n") + BODY)
    assert bench.values("count(*)") == [4 * 2_003]
