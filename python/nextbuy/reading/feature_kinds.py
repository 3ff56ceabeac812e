"""Whether a named feature is a number or a category. All its rows decide, unless the user or the saved model has."""

import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from nextbuy.errors import Refusal
from nextbuy.quoting import read_parquet
from nextbuy.reading import amounts
from nextbuy.reading.amount_cells import LARGEST, parse_amount
from nextbuy.reading.cells import Cell
from nextbuy.reading.feature_names import Feature
from nextbuy.reading.notes import Note
from nextbuy.reading.parse import Loaded
from nextbuy.reading.store import Store
from nextbuy.reading.words import spaced

# Whole numbers under such a name tell things apart, and measure nothing.
_CODE_NAME = (
    r"^id\b|\b(id|key|code|no|nr|sku|ean|upc|barcode|zip|zipcode|postcode|type|class|subclass|category|group|segment"
    r"|tag|tab|brand|store|channel|region|country|department|aisle) ?\d*$"
)
_NO_NUMBERS = "it holds no numbers"


@dataclass(frozen=True)
class Typed:
    feature: Feature
    is_number: bool
    # A table of `cell` and `amount`, for numbers that a cast cannot read.
    amounts: str = ""

    def added_to(self, select: str) -> str:
        """The rows of `select`, with the feature's column beside its text."""
        cell, column = self.feature.cell, self.feature.column
        if self.amounts:
            joined = f"({select}) as rows left join {self.amounts} as amounts on rows.{cell} = amounts.cell"
            return f"select rows.*, amounts.amount as {column} from {joined}"
        # pandas writes the code 7 as 7.0 if its column has a gap.
        code = rf"if({cell} like '%.0', regexp_replace({cell}, '^(-?\d+)\.0$', '\1'), {cell})"
        return f"select *, {f'{cell}::double' if self.is_number else code} as {column} from ({select})"


def settle(
    store: Store, files: Sequence[Loaded], features: Sequence[Feature], fitted: Mapping[str, bool]
) -> tuple[list[Typed], list[Note]]:
    """`fitted` says, by column, which features the saved model knows as numbers."""
    typed, notes = [], []
    for feature in features:
        paths = [file.path for file in files if feature.cell in file.columns]
        cells = f"(select {feature.cell} as cell from {read_parquet(*paths)} where fault is null and cell is not null)"
        one, cause = _typed(store, feature, cells, fitted.get(feature.column))
        kind, other = ("number", "category") if one.is_number else ("category", "number")
        message = f"The feature {feature.name} is a {kind}: {cause}."
        if not feature.kind and feature.column not in fitted and cause != _NO_NUMBERS:
            message += f" For a {other}, pass --feature {shlex.quote(f'{feature.name}:{other}')}."
        typed.append(one)
        notes.append(Note(feature.column, 1, message))
    return typed, notes


def _typed(store: Store, feature: Feature, cells: str, was_number: bool | None) -> tuple[Typed, str]:
    if feature.kind == "category" or was_number is False:
        return Typed(feature, False), "as given" if feature.kind else "as in the saved model"
    values, plain, is_whole, padded, has_thousands = store.row(rf"""
        select
            count(*), count(*) filter (abs(try_cast(cell as double)) < {LARGEST}),
            bool_and(try_cast(cell as double) % 1 = 0),
            min(cell) filter (cell between '00' and '0:'), bool_or(cell like '%.__0')
        from {cells}
    """)
    numbers, doubt, readable = "", "", values > 0
    if plain < values or has_thousands:
        numbers, doubt, readable = _amounts(store, cells)
        if feature.kind and not readable:
            raise Refusal(f"The feature {feature.name} cannot be a number: it {doubt}.")
    number = Typed(feature, True, numbers)
    if feature.kind:
        return number, f"as given. It {doubt}, and such cells count as empty" if doubt else "as given"
    if was_number and doubt:
        raise Refusal(
            f"The feature {feature.name} was a number when the model was fitted, and now {doubt}. "
            "Correct the file, or fit again with `nextbuy run`."
        )
    if was_number:
        return number, "as in the saved model"
    if doubt or not readable:
        return Typed(feature, False), f"it {doubt}" if readable else _NO_NUMBERS
    if padded:
        return Typed(feature, False), f"{padded[:40]!r} has a leading zero"
    if is_whole and plain == values and re.search(_CODE_NAME, spaced(feature.name)):
        return Typed(feature, False), "it has whole numbers under the name of a code"
    return number, "so are all its values"


def _amounts(store: Store, cells: str) -> tuple[str, str, bool]:
    """A table of each text's amount, what is wrong with the column if anything is, and whether the table is of use."""
    rows = f"select distinct cell from {cells}"
    parsed = parse_amount(Cell("cell"), "amount", is_asked_for=False)
    for name, expression in parsed.steps.items():
        rows = f"select *, {expression} as {name} from ({rows})"
    read = store.table(f"select cell, {', '.join(parsed.outputs)} from ({rows})")
    doubt = amounts.reading(store, read, "amount")[1]
    value, _ = amounts.reading(store, f"(from {read} where amount is not null)", "amount")
    (readable,) = store.row(f"select count(amount) from {read}")
    return f"(select cell, {value} as amount from {read})", doubt, bool(value and readable)
