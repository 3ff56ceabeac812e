import gzip

import pytest

from reading.bench import Bench

CSV = "user_id\tsku\ttime\r\n" + "1\t2\t2024-01-01\r\n" * 300 + "{name}\t2\t2024-01-01\r\n"
JSON = '{"user_id": "{name}", "sku": 2, "time": "2024-01-01"}\n'


@pytest.mark.parametrize("content", [CSV, JSON], ids=["csv", "json"])
@pytest.mark.parametrize(
    ("encoding", "name"), [("latin-1", "René"), ("cp1252", "€uro"), ("utf-16", "顾客"), ("gbk", "顾客")]
)
def test_text_is_read_in_the_encoding_given(bench: Bench, content: str, encoding: str, name: str) -> None:
    text = content.replace("{name}", name).encode(encoding)
    assert "--set encoding=" in bench.refusal(text)
    bench.load(gzip.compress(text) if encoding == "gbk" else text, encoding=encoding)
    assert bench.values("id", "purchase_ids") == [name]


def test_another_encoding_reads_the_file_again(bench: Bench) -> None:
    path = bench.write("log.csv", CSV.replace("{name}", "€").encode("cp1252"))
    for encoding, name in (("cp1251", "Ђ"), ("cp1252", "€")):
        bench.load(path, encoding=encoding)
        assert bench.values("id", "purchase_ids") == [name]


def test_the_encoding_is_only_for_text_files(bench: Bench) -> None:
    bench.write("log_1.csv", CSV.replace("{name}", "René").encode("utf-16"))
    bench.parquet("log_2.parquet", "select 'Zoë' as user_id, 2 as sku, '2024-01-02' as time")
    bench.write("notes.txt", "Exported on Monday.")
    bench.load(bench.data, encoding="utf-16")
    assert bench.values("id", "purchase_ids") == ["René", "Zoë"]


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [("utf-16", "is not UTF-16"), ("ascii", "line 302: the text is not ASCII"), ("latin-99", "is not an encoding")],
)
def test_a_wrong_encoding_is_refused(bench: Bench, encoding: str, cause: str) -> None:
    assert cause in bench.refusal(CSV.replace("{name}", "René").encode("latin-1"), encoding=encoding)


def test_a_late_json_line_in_another_encoding_is_not_set_aside(bench: Bench) -> None:
    content = (JSON * 10_000 + JSON.replace("{name}", "René")).encode("latin-1")
    assert "line 10001: the text is not UTF-8" in bench.refusal(content, bad_rows="set_aside")
