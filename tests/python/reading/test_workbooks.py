from reading.bench import Bench, ms, zipped

SPACE = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
FORMATS = '<cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs>'
HEADER = ["Customer ID", "SKU", "Date"]


class Day(float):
    """A number that is shown as a date."""


def cell(place: str, value: object) -> str:
    if isinstance(value, str):
        return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
    return f'<c r="{place}" s="{int(isinstance(value, Day))}"><v>{value}</v></c>'


def sheet(rows: list[list[object]]) -> str:
    lines = (
        f'<row r="{n}">{"".join(cell(f"{letter}{n}", value) for letter, value in zip("BCD", row, strict=False))}</row>'
        for n, row in enumerate(rows, 1)
    )
    return f"<worksheet {SPACE}><sheetData>{''.join(lines)}</sheetData></worksheet>"


def relations(kind: str, targets: list[str]) -> str:
    links = (f'<Relationship Id="r{n}" Type="{RELATIONS}/{kind}" Target="{to}"/>' for n, to in enumerate(targets))
    return f"<Relationships>{''.join(links)}</Relationships>"


def workbook(**sheets: list[list[object]]) -> bytes:
    names = "".join(f'<sheet name="{name}" sheetId="{n + 1}" r:id="r{n}"/>' for n, name in enumerate(sheets))
    return zipped(
        {
            "[Content_Types].xml": "<Types/>",
            "_rels/.rels": relations("officeDocument", ["xl/workbook.xml"]),
            "xl/workbook.xml": f'<workbook {SPACE} xmlns:r="{RELATIONS}"><sheets>{names}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": relations("worksheet", [f"worksheets/{name}.xml" for name in sheets]),
            "xl/styles.xml": f"<styleSheet {SPACE}>{FORMATS}</styleSheet>",
        }
        | {f"xl/worksheets/{name}.xml": sheet(rows) for name, rows in sheets.items()}
    )


def test_ids_and_dates_under_a_title_come_out_as_shown(bench: Bench) -> None:
    rows = [[], ["Sales, 2025"], HEADER, [123456789012345, "007", Day(45663.372697)], [17028.0, 7, Day(45664)]]
    (file,) = bench.load(bench.write("sales.xlsx", workbook(Sheet1=rows, Sheet2=[])), encoding="utf-16")
    assert file["file"] == "sales.xlsx"
    assert bench.rows("user_key, local_ms") == [
        (17028, ms("2025-01-07")),
        (123456789012345, ms("2025-01-06 08:56:41")),
    ]
    assert bench.values("id", "purchase_ids") == ["007"]


def test_a_number_too_long_for_excel_is_refused_by_its_row(bench: Bench) -> None:
    rows = [[], HEADER, [1, "two\nlines", Day(45663)], [1.15e18, 7, Day(45663)]]
    assert "line 4: in column Customer ID, '1.15000000000000E+18' is an id rounded" in bench.refusal(workbook(a=rows))


def test_sheets_are_like_the_files_of_a_folder(bench: Bench) -> None:
    first, second = [HEADER, [1, 7, Day(45300)]], [HEADER, [2, 7, Day(45700)]]
    bench.write("all.zip", zipped({"sales.xlsx": workbook(About=[["Made by Ann"]], Y2024=first, Y2025=second)}))
    bench.write("broken.xlsx", b"PK\x03\x04")
    bench.load(bench.data)
    assert bench.values("user_key") == [1, 2]
    message = bench.refusal(bench.write("two.xlsx", workbook(Sales=first, Returns=second)))
    assert "two.xlsx/Returns and two.xlsx/Sales could both be the log" in message
