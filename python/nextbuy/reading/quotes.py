"""Which quotes of a CSV file enclose a cell, and which were left open and would swallow the rows below."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from nextbuy.quoting import literal
from nextbuy.reading import limits
from nextbuy.reading.head import Head
from nextbuy.reading.text import lines_of, open_text

IN_DOUBT = "nextbuy met a quote that may be open"
SETTLED = "settled quotes"
_OPENED = ' *"(?:[^"]++|"")*+'


def quote_guard_sql(head: Head) -> str:
    """A condition that is true, or fails with IN_DOUBT where a cell could hold swallowed rows."""
    delimiter = literal(head.delimiter if head.width > 1 else "")
    cells = " ".join(
        rf"when contains(c{place}, {delimiter}) and regexp_matches(c{place}, '[\r\n]') then error('{IN_DOUBT}')"
        for place in range(head.width)
    )
    return f"case {cells} else true end"


def settle_quotes(head: Head) -> tuple[Head, dict[int, str]]:
    """A copy that DuckDB splits rightly, and the lines that are blank in it because their quote is open."""
    assert head.source
    path, broken, number = head.source.scratch_file(SETTLED), {}, 1
    with open_text(head.source, None) as file, path.open("w", encoding="utf-8", errors="surrogateescape") as copy:
        for text, is_whole in Splitter(head).records(lines_of(file)):
            if not is_whole:
                broken[number] = text.rstrip("\n")
            copy.write(text if is_whole else "\n")
            number += text.count("\n")
    return replace(head, source=head.source.read_from(path), has_mixed_line_ends=False), broken


@dataclass(frozen=True)
class Splitter:
    head: Head

    def records(self, lines: Iterable[str]) -> Iterator[tuple[str, bool]]:
        """Each record's text, and whether it is whole. One that is not is a single line."""
        rest, ahead = iter(lines), deque[str]()
        while line := ahead.popleft() if ahead else next(rest, ""):
            if '"' not in line:
                yield line, True
            elif self._closed.fullmatch(line):
                is_odd = self._may_lack_quoting(line) and len(self.cells(line)) != self.head.width
                yield self._quoted(line) if is_odd else line, True
            elif more := self._continuation(line, rest, ahead):
                yield line + "".join(ahead.popleft() for _ in range(more)), True
            else:
                yield (self._quoted(line), True) if self._may_lack_quoting(line) else (line, False)

    def cells(self, text: str) -> list[str]:
        return next(csv.reader([text], delimiter=self.head.delimiter, skipinitialspace=True), [])

    def _continuation(self, first: str, rest: Iterator[str], ahead: deque[str]) -> int:
        """How many more lines the record has. Zero if its quote never closes, or takes in what is a row by itself."""
        if not self._open.fullmatch(first):
            return 0
        count, size = 0, len(first)
        while size <= limits.LINE_BYTES:
            if count == len(ahead):
                ahead.append(next(rest, ""))
            line = ahead[count]
            count, size = count + 1, size + len(line)
            if self._closed.fullmatch('"' + line):
                return 0 if self._is_row(first) and self._is_row(line) else count
            if not line or not self._open.fullmatch('"' + line) or self._is_row(line):
                break
        return 0

    def _is_row(self, line: str) -> bool:
        cells = self._split(line)
        # Prose has commas too, but no digits just where the other rows have theirs.
        places = () if self.head.delimiter == "\t" else self._digit_places
        return len(cells) == self.head.width and all(re.search(r"\d|^\s*$", cells[place]) for place in places)

    def _may_lack_quoting(self, line: str) -> bool:
        """Many programs that write tabs or pipes never quote, so a quote there may be only text."""
        return self.head.delimiter in "\t|" and len(self._split(line)) == self.head.width

    def _quoted(self, line: str) -> str:
        cells = (
            cell if self._closed.fullmatch(cell) else '"' + cell.replace('"', '""') + '"' for cell in self._split(line)
        )
        return self.head.delimiter.join(cells) + "\n"

    def _split(self, line: str) -> list[str]:
        return line.rstrip("\r\n").split(self.head.delimiter)

    @cached_property
    def _digit_places(self) -> list[int]:
        columns = enumerate(map(self.head.values, range(self.head.width)))
        return [place for place, values in columns if 2 * sum(bool(re.search(r"\d", v)) for v in values) > len(values)]

    @cached_property
    def _cell(self) -> str:
        return rf'(?>{_OPENED}" *|(?! *")[^{self.head.delimiter}\r\n]*)'

    @cached_property
    def _closed(self) -> re.Pattern[str]:
        return re.compile(rf"(?:{self._cell}[{self.head.delimiter}])*+{self._cell}\r?\n?")

    @cached_property
    def _open(self) -> re.Pattern[str]:
        return re.compile(rf"(?:{self._cell}[{self.head.delimiter}])*+{_OPENED}")
