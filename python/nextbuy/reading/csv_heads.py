"""The head of a CSV file: its delimiter, its header, and any title above that."""

import csv
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from nextbuy.errors import Refusal
from nextbuy.reading import limits
from nextbuy.reading.head import SAMPLE_ROWS, Head
from nextbuy.reading.quotes import Splitter
from nextbuy.reading.sources import GZIP, Source
from nextbuy.reading.text import first_lines, too_wide
from nextbuy.tasks.layout import bare_name

TITLE_ROWS = 30
DELIMITERS = ",\t;|"


def csv_head(source: Source, known_names: Collection[str]) -> Head:
    lines = first_lines(source, SAMPLE_ROWS, limits.LINE_BYTES)
    head = _head_of(source, lines, known_names)
    # An open quote would hide the rows below it from the sample too.
    settled = [text if is_whole else "\n" for text, is_whole in Splitter(head).records(lines)]
    if not head.columns or "".join(settled) == "".join(lines):
        return head
    if not "".join(lines).startswith("".join(settled[: head.skip])):
        raise Refusal(f"{source.name}: a quote in the header or above it is not closed, or has text after it.")
    rows = list(csv.reader(settled, delimiter=head.delimiter, skipinitialspace=True))
    return replace(head, rows=[row for row in rows[head.skip :] if not is_blank(row)])


def is_blank(row: list[str]) -> bool:
    return not "".join(row).strip()


def _head_of(source: Source, lines: list[str], known_names: Collection[str]) -> Head:
    def known(row: list[str]) -> int:
        return len({bare_name(cell) for cell in row if cell.strip()}.intersection(known_names))

    def fit(delimiter: str) -> tuple[int, int, int]:
        rows = tables[delimiter]
        width, count = _usual_width(rows)
        return max(map(known, rows[:TITLE_ROWS]), default=0), count if width > 1 else 0, width

    try:
        tables = {d: list(csv.reader(lines, delimiter=d, skipinitialspace=True)) for d in DELIMITERS}
    except csv.Error as error:
        raise Refusal(f"{source.name} cannot be read as CSV: {error}.") from None
    delimiter = max(DELIMITERS, key=fit)
    rows = tables[delimiter]
    filled = [place for place, row in enumerate(rows) if not is_blank(row)]
    if not filled:
        return Head(source.name, "csv", (), [], source, has_header=False)
    width = _usual_width(rows)[0]
    if width > limits.COLUMNS:
        raise too_wide(source, width)

    top = max(filled[:TITLE_ROWS], key=lambda place: known(rows[place]))
    # A row of data may hold one word such as `order`, and sorting a file can put its header below rows of data.
    has_header = known(rows[top]) > any(cell.strip().isdigit() for cell in rows[top])
    has_header = has_header and not any(_is_data(row, width) for row in rows[:top])
    if not has_header:
        top = next((place for place in filled if not _is_title(rows[place], width)), filled[0])
    skip = top + has_header
    body = [row for row in rows[skip:] if not is_blank(row)]
    columns = _header(rows[top], body) if has_header else (rows[top] + [""] * width)[:width]
    columns = [cell.strip() for cell in columns]
    return Head(
        source.name,
        "csv",
        tuple(columns),
        body,
        source,
        has_header,
        delimiter=delimiter,
        skip=skip,
        has_mixed_line_ends=len(set(re.findall(r"\r\n?|\n", re.sub(r'"[^"]*"', "", "".join(lines))))) > 1,
        open_row=_open_row(source, delimiter),
    )


def _open_row(source: Source, delimiter: str) -> tuple[str, ...]:
    """A cut zip or gzip fails its own checksum, so only a plain file is looked at."""
    if source.member or source.copy or source.starts_with(GZIP) or "\n".encode(source.encoding) != b"\n":
        return ()
    with source.open() as file:
        file.seek(max(0, source.size - 4096))
        last = re.split(rb"[\r\n]", file.read())[-1]
    return tuple(last.decode(source.encoding, errors="replace").split(delimiter)) if last else ()


def _is_data(row: list[str], width: int) -> bool:
    cells = [cell for cell in row if cell.strip()]
    return 2 * len(cells) > width and sum(any(map(str.isdigit, cell)) for cell in cells) >= 2


def _usual_width(rows: list[list[str]]) -> tuple[int, int]:
    """The commonest number of cells, the greater where two tie, and how many rows have it."""
    widths = Counter(len(row) for row in rows if not is_blank(row))
    return max(widths.items(), key=lambda item: item[::-1], default=(0, 0))


def _is_title(row: list[str], width: int) -> bool:
    cells = [cell for cell in row if cell.strip()]
    return width > 1 and len(cells) == 1 and any(map(str.isalpha, cells[0]))


def _header(names: list[str], body: list[list[str]]) -> list[str]:
    width = _usual_width(body)[0]
    # R's write.table gives its row names no header cell.
    if len(body) > 1 and all(len(row) == len(names) + 1 for row in body) and any(row[-1] for row in body):
        numbers = [row[0] for row in body]
        if all(map(str.isdigit, numbers)) and len(set(numbers)) == len(numbers):
            return ["", *names]
    return names[:width] if body and is_blank(names[width:]) else names
