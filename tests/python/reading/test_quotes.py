"""An open quote never swallows rows, and a cell of several lines is still one cell."""

import pytest

from reading.bench import Bench


def log(delimiter: str, names: dict[int, str], rows: int = 12) -> str:
    lines = [("user_id", "item_id", "name", "time")]
    lines += [(str(row), "7", names.get(row, "Tea"), "2024-03-01 10:00:00") for row in range(rows)]
    return "".join(delimiter.join(line) + "\n" for line in lines)


@pytest.mark.parametrize(
    ("names", "rows"),
    [
        ({0: '"Morning blend', 9: 'Tray 12"'}, 12),
        ({3: '"Morning blend', 4: 'Tray 12"'}, 12),
        ({300: '"Morning blend', 700: 'Tray 12"'}, 900),
        ({300: '"Morning blend'}, 80_000),
        ({11: '"Morning blend'}, 12),
        ({2: '"Morning" blend', 5: '"', 8: '"Frame 4"" wide"'}, 12),
        ({2: '"two\nlines\twith a tab"', 5: '"open', 7: '"more\nlines"'}, 12),
    ],
)
def test_a_quote_in_a_tab_file_may_be_only_text(bench: Bench, names: dict[int, str], rows: int) -> None:
    bench.load(log("\t", names, rows))
    assert bench.values("user_key") == list(range(rows))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("names", "rows"),
    [
        ({3: '"Morning blend', 9: 'Tray 12"'}, 12),
        ({3: '"Morning blend', 4: 'Tray 12"'}, 12),
        ({3: '"Morning blend', 6: '"Tea, green"'}, 12),
        ({3: '"Morning blend'}, 12),
        ({3: '"Morning blend'}, 80_000),
    ],
)
def test_an_open_quote_in_a_comma_file_is_one_bad_row(bench: Bench, names: dict, rows: int, line_end: str) -> None:
    content = log(",", names, rows).replace("\n", line_end)
    assert "log.csv, line 5: a quote is not closed" in bench.refusal(content)
    (file,) = bench.load(content, bad_rows="set_aside")
    assert (file["rows_read"], bench.values("line", "purchase_set_aside")) == (rows, [5])
    assert bench.values("user_key") == [row for row in range(rows) if row != 3]


@pytest.mark.parametrize("delimiter", ",\t")
def test_a_quote_in_the_header_or_a_title_hides_no_rows(bench: Bench, delimiter: str) -> None:
    content = log(delimiter, {5: 'Tray 12"', 8: '"Tea"'})
    for broken in ('"Tea" sales\n' + content, content.replace("name", '"name')):
        assert "a quote in the header or above it" in bench.refusal(broken)
    for whole in ('Trays of 12"\n' + content, content.replace("name", 'size in "')):
        bench.load(whole)
        assert bench.values("user_key") == list(range(12))


def test_later_passes_see_the_rows_below_an_open_quote(bench: Bench) -> None:
    rows = ['1\t7\t"Tea\t2024-03-01\tsale', *["2\t7\tTea\t2024-03-02\trefund"] * 3, '3\t7\t12"\t2024-03-03\tsale']
    assert "'kind' holds" in bench.refusal("user_id\tsku\tname\ttime\tkind\n" + "\n".join(rows) + "\n")


def test_prose_of_several_lines_is_one_cell(bench: Bench) -> None:
    names = {1: '"Main\n  Store\n\n  View"', 4: '"Good, hot\nstrong, dark, sweet, cheap\nred, ""big"", round"'}
    bench.load(log(",", names))
    assert bench.values("user_key") == list(range(12))
    assert "line 19: the row has no item" in bench.refusal(log(",", names) + "1,,Tea,2024-03-01\n")
