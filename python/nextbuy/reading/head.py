"""What is known of a file from its first rows, whatever its format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from nextbuy.reading.sources import Source

SAMPLE_ROWS = 200

# A type's name, a struct's fields, or a list with the shape of its elements.
type Shape = str | dict[str, Shape] | list[Shape]
# The keys that lead to a value. None is the step from a list to each of its elements.
type Keys = tuple[str | None, ...]


@dataclass(frozen=True)
class Head:
    """Columns are known by their place. `source` is None for a table."""

    name: str
    format: Literal["csv", "json", "parquet", "table"]
    columns: tuple[str, ...]
    rows: list[list[str]]
    source: Source | None = None
    has_header: bool = True
    types: tuple[str, ...] = ()
    # The values of the last columns, which come from folder names.
    folder_values: tuple[str, ...] = ()

    # For CSV.
    delimiter: str = ","
    # Records before the first row of data.
    skip: int = 0
    has_mixed_line_ends: bool = False
    # The cells of a last line that has no line end.
    open_row: tuple[str, ...] = ()

    # For the other formats: a record's shape, and where in it each column is.
    shape: Mapping[str, Shape] = field(default_factory=dict)
    keys: tuple[Keys, ...] = ()
    # OTTO's label lines, which are read as the rows of a submission.
    is_labels: bool = False

    @property
    def file_name(self) -> str:
        return self.source.file_name if self.source else ""

    @property
    def width(self) -> int:
        """How many columns the file itself holds."""
        return len(self.columns) - len(self.folder_values)

    @property
    def unit(self) -> str:
        return "line" if self.format in ("csv", "json") else "row"

    @property
    def first_place(self) -> str:
        return f"{self.unit} {self.skip + 1}"

    def values(self, place: int) -> list[str]:
        return [row[place].strip() for row in self.rows if place < len(row) and row[place].strip()]

    def type_of(self, place: int) -> str:
        return self.types[place] if place < len(self.types) else "VARCHAR"

    def list_of(self, place: int) -> Keys:
        """The way to the elements of the innermost list that holds the column. Empty if none does."""
        keys = self.keys[place] if place < len(self.keys) else ()
        return keys[: len(keys) - keys[::-1].index(None)] if None in keys else ()
