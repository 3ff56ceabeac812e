"""SQL that turns one cell into a typed value, and says what is wrong where it cannot.

Nearly every cell is clean, so each expression tries the clean form first and keeps trimming and
patterns in a CASE branch that few rows reach.
"""

from collections.abc import Collection
from dataclasses import dataclass, field

from nextbuy.quoting import literal, literals
from nextbuy.tasks.layout import Field

MISSING = ("", "NA", "N/A", "n/a", "#N/A", "<NA>", "NULL", "Null", "null", "NaN", "nan", "NaT", "None", "\\N")
INTEGER_TYPES = ("TINYINT", "SMALLINT", "INTEGER", "BIGINT", "UTINYINT", "USMALLINT", "UINTEGER")
# Past 15 digits a double no longer holds every integer.
_ROUNDED = r"\d[eE]\+\d+|\d[.,]\d+[eE]\+?\d+|\d{16,}[.,]0+"
_FLOAT_EXACT = 2**24
# A list or an object, as JSON or Python writes it. A GUID in braces is neither.
_NESTED = r"""(?s)\[\s*([-\d"'{[].*)?\]|\{\s*(["'].*)?\}"""
UNUSUAL = "nextbuy met a cell unlike those of the first rows"


@dataclass(frozen=True)
class Cell:
    """A column of the scan."""

    name: str
    type: str = "VARCHAR"
    # The characters that may be a number's decimal mark.
    decimal_marks: str = "."

    @property
    def text(self) -> str:
        return self.name if self.type == "VARCHAR" else f"{self.name}::varchar"

    @property
    def double(self) -> str:
        if self.type in (*INTEGER_TYPES, "DOUBLE"):
            return f"{self.name}::double"
        # Beside decimal commas a point groups thousands, or else is a mistake. Either way it is refused.
        text = {".": "{}", ".,": "replace({}, ',', '.')", ",": "translate({}, ',.', '.?')"}[self.decimal_marks]
        return f"try_cast({text.format(self.text)} as double)"


@dataclass(frozen=True)
class Parsed:
    # Named expressions, each of which may use those before it.
    steps: dict[str, str]
    # The steps that go into the Parquet file.
    outputs: tuple[str, ...]
    # Conditions under which the row is bad, and what to say of the value then.
    faults: dict[str, str] = field(default_factory=dict)


def code(text: str, real: Collection[str] = ()) -> str:
    """Without padding, and null where the text stands for no value, unless it is among the `real` ones."""
    missing = literals(word for word in MISSING if word not in real)
    trimmed = f"trim({text}, ' \t\r\n' || chr(160))"
    is_padded = f"{text} < '!' or suffix({text}, ' ') or suffix({text}, '\t') or contains({text}, chr(160))"
    return (
        f"case when {is_padded} then (case when {trimmed} not in ({missing}) then {trimmed} end) "
        f"when strlen({text}) > 4 or {text} not in ({missing}) then {text} end"
    )


def id_column(key_column: str) -> str:
    return key_column.removesuffix("_key") + "_id"


def hashed(text: str) -> str:
    # DuckDB's hash mixes eight bytes at a time and only upwards, so ids that differ in the last byte of two such
    # blocks collide easily. Hashing the text again four bytes along removes that.
    return f"-1 - (hash({text}, '....' || {text}) >> 1)::bigint"


def _as_own_key(cell: Cell, number: str) -> tuple[str, str]:
    """The step `number`, and whether that is the id exactly as it is written."""
    if cell.type in INTEGER_TYPES:
        return f"try_cast({cell.name} as bigint)", f"{number} >= 0"
    return f"try_cast({cell.text} as bigint)", f"{number} >= 0 and {number}::varchar = {cell.text}"


def parse_whole_id(cell: Cell, column: str) -> Parsed:
    """The keys of `parse_id` in a third of its time, or the error UNUSUAL at the first id of another form."""
    number = f"{column}_number"
    value, is_own_key = _as_own_key(cell, number)
    key = f"case when {is_own_key} or {cell.name} is null then {number} else error('{UNUSUAL}') end"
    return Parsed({number: value, column: key}, (column,))


def parse_id(cell: Cell, column: str, real: Collection[str] = ()) -> Parsed:
    number, odd, text = f"{column}_number", f"{column}_odd", f"{column}_text"
    value, is_own_key = _as_own_key(cell, number)
    steps = {
        number: value,
        odd: f"case when {is_own_key} then null else {code(cell.text, real)} end",
        text: rf"case when {odd} like '%.0%' or {odd} like '%,0' "
        rf"then regexp_replace({odd}, '^(-?(?:0|[1-9]\d{{0,14}}))(?:\.0+|,0)$', '\1') else {odd} end",
        column: f"case when {text} is null then {number} "
        f"when {text} between '0' and ':' and try_cast({text} as bigint)::varchar = {text} then {text}::bigint "
        f"else {hashed(text)} end",
        id_column(column): f"case when {column} < 0 then {text} end",
    }
    may_be = " or ".join(f"{text} like '{shape}'" for shape in ("%+%", "%.%", "%,%"))
    rounded = f"case when {may_be} then regexp_full_match({text}, '{_ROUNDED}') end"
    if cell.type == "FLOAT":
        rounded = f"abs({cell.name}) > {_FLOAT_EXACT}"
    problem = "is an id rounded like a number, so its last digits are lost. Export the column as text"
    nested = f"case when {text}[1] in ('[', '{{') then regexp_full_match({text}, {literal(_NESTED)}) end"
    return Parsed(steps, (column, id_column(column)), {rounded: problem, nested: "is a list or an object, not an id"})


def parse_number(cell: Cell, column: str, sql_type: str) -> Parsed:
    number = f"{column}_number"
    is_valid = f"isfinite({number})" if sql_type == "double" else f"{number} = floor({number})"
    steps = {
        number: cell.double,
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
