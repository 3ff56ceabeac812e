"""SQL that turns one cell into a typed value, and says what is wrong where it cannot.

Nearly every cell is clean, so each expression tries the clean form first and keeps trimming and
patterns in a CASE branch that few rows reach.
"""

from collections.abc import Collection
from dataclasses import dataclass, field

from nextbuy.reading.layout import Field
from nextbuy.reading.sql import literal, literals

MISSING = ("", "NA", "N/A", "n/a", "#N/A", "<NA>", "NULL", "Null", "null", "NaN", "nan", "NaT", "None", "\\N")
INTEGER_TYPES = ("TINYINT", "SMALLINT", "INTEGER", "BIGINT", "UTINYINT", "USMALLINT", "UINTEGER")
# Past 15 digits a double no longer holds every integer.
_ROUNDED = r"\d([.,]\d+)?[eE]\+\d+|\d{16,}[.,]0+"
_FLOAT_EXACT = 2**24


@dataclass(frozen=True)
class Cell:
    """A column of the scan."""

    name: str
    type: str = "VARCHAR"
    decimal_comma: bool = False

    @property
    def text(self) -> str:
        return self.name if self.type == "VARCHAR" else f"{self.name}::varchar"


@dataclass(frozen=True)
class Parsed:
    # Named expressions, each of which may use those before it.
    steps: dict[str, str]
    # The steps that go into the Parquet file.
    outputs: tuple[str, ...]
    # Conditions under which the row is bad, and what to say of the value then.
    faults: dict[str, str] = field(default_factory=dict)


def code(text: str) -> str:
    """Without padding, and null where the text stands for no value."""
    missing = literals(MISSING)
    return (
        f"case when {text} like ' %' or {text} like '% ' then "
        f"(case when trim({text}) not in ({missing}) then trim({text}) end) "
        f"when strlen({text}) > 4 or {text} not in ({missing}) then {text} end"
    )


def id_column(key_column: str) -> str:
    return key_column.removesuffix("_key") + "_id"


def parse_id(cell: Cell, column: str) -> Parsed:
    number, odd, text = f"{column}_number", f"{column}_odd", f"{column}_text"
    is_own_key = f"{number} >= 0"
    if cell.type not in INTEGER_TYPES:
        is_own_key += f" and {number}::varchar = {cell.text}"
    # DuckDB's hash mixes eight bytes at a time and only upwards, so ids that differ in the last byte of two such
    # blocks collide easily. Hashing the text again four bytes along removes that.
    hashed = f"-1 - (hash({text}, '....' || {text}) >> 1)::bigint"
    steps = {
        number: f"try_cast({cell.name if cell.type in INTEGER_TYPES else cell.text} as bigint)",
        odd: f"case when {is_own_key} then null else {code(cell.text)} end",
        text: rf"case when {odd} like '%.0%' or {odd} like '%,0' "
        rf"then regexp_replace({odd}, '^(-?(?:0|[1-9]\d{{0,14}}))(?:\.0+|,0)$', '\1') else {odd} end",
        column: f"case when {text} is null then {number} "
        f"when {number} >= 0 and {number}::varchar = {text} then {number} "
        f"when {odd} like '%,0' and try_cast({text} as ubigint) is not null then {text}::bigint else {hashed} end",
        id_column(column): f"case when {column} < 0 then {text} end",
    }
    rounded = f"case when {text} like '%+%' or {odd} like '%.0' then regexp_full_match({text}, '{_ROUNDED}') end"
    if cell.type == "FLOAT":
        rounded = f"abs({cell.name}) > {_FLOAT_EXACT}"
    problem = "is an id rounded like a number, so its last digits are lost. Export the column as text"
    return Parsed(steps, (column, id_column(column)), {rounded: problem})


def parse_number(cell: Cell, column: str, sql_type: str) -> Parsed:
    text = f"replace({cell.text}, ',', '.')" if cell.decimal_comma else cell.text
    number = f"{column}_number"
    is_valid = f"isfinite({number})" if sql_type == "double" else f"{number} = floor({number})"
    steps = {
        number: f"try_cast({cell.name if cell.type in (*INTEGER_TYPES, 'DOUBLE') else text} as double)",
        column: f"case when {is_valid} then try_cast({number} as {sql_type}) end",
    }
    problem = "is not a number" if sql_type == "double" else "is not a whole number"
    return Parsed(steps, (column,), {unreadable(cell, column): problem})


def parse_word(cell: Cell, column: str, usual: Collection[str]) -> Parsed:
    """Lower-case text. The `usual` spellings are known to be that already."""
    word = rf"regexp_replace(lower({code(cell.text)}), '^(\d+)[.,]0+$', '\1')"
    if usual:
        word = f"case when {cell.text} in ({literals(sorted(usual))}) then {cell.text} else {word} end"
    return Parsed({column: word}, (column,))


def parse_choice(cell: Cell, field: Field, usual: Collection[str]) -> Parsed:
    word = f"{field.column}_word"
    values = sorted(set(field.choices.values()))
    write = str if all(map(str.isdigit, values)) else literal
    spellings = sorted(field.choices, key=lambda spelling: spelling not in usual)
    branches = " ".join(f"when {literal(spelling)} then {write(field.choices[spelling])}" for spelling in spellings)
    steps = parse_word(cell, word, usual).steps | {field.column: f"case {word} {branches} end"}
    return Parsed(steps, (field.column,), {unreadable(cell, field.column): f"is not one of {', '.join(values)}"})


def unreadable(cell: Cell, column: str) -> str:
    return f"case when {column} is null then ({code(cell.text)}) is not null end"
