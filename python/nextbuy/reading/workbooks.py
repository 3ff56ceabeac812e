"""A workbook's sheets as CSV files, so that titles, headers and cells are read by the same rules."""

import csv
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path

from python_calamine import CalamineWorkbook, SheetTypeEnum

# Excel keeps 15 digits of a number.
_EXACT = 1e15
_HALF_SECOND = timedelta(seconds=0.5)


def write_sheets(path: Path, target: Callable[[str], Path]) -> list[str]:
    """Write each sheet that has cells to its `target`, one line to a row. Return their names."""
    written = []
    with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
        for name in (sheet.name for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet):
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.start is not None:
                with target(name).open("w", encoding="utf-8", newline="") as copy:
                    csv.writer(copy).writerows(map(_text, row) for row in sheet.iter_rows())
                written.append(name)
    return written


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        # With its exponent, a number that has lost digits is refused as an id.
        return str(int(value)) if abs(value) < _EXACT else f"{value:.14E}"
    if isinstance(value, datetime):
        # It is stored as a part of a day, so 9:00:00 may come back as 8:59:59.999.
        return (min(value, datetime.max - _HALF_SECOND) + _HALF_SECOND).isoformat(" ", "seconds")
    return " ".join(str(value).splitlines())
