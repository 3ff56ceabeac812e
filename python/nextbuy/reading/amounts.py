"""Prices and line totals. Whether `1,250` is over a thousand only the whole column can say.

A column that the user did not name never stops a run: where it is in doubt it is left unused, with a note.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from nextbuy.errors import Refusal
from nextbuy.quoting import read_parquet
from nextbuy.reading.matching import AMOUNTS, usual_places
from nextbuy.reading.notes import Note
from nextbuy.reading.parse import Loaded
from nextbuy.reading.store import Store

LEAST_ORDERS = 5


def settle(store: Store, files: Sequence[Loaded], mapped: Mapping[str, str]) -> tuple[list[Loaded], list[Note]]:
    """The files with their amounts as the whole column has them, or without a column that is in doubt."""
    files, notes = list(files), []
    for role in AMOUNTS:
        logs = [file for file in files if file.match.layout.input == "events" and file.summary.rows_loaded]
        having = [file for file in logs if role in file.match.places]
        if not having:
            rivals = [[log.match.head.columns[place] for place in usual_places(log.match, role)] for log in logs]
            if role not in mapped and (names := next((names for names in rivals if len(names) > 1), None)):
                notes.append(_unused(role, f"{' and '.join(names)} could each be it"))
            continue
        first = having[0].match
        value, doubt = reading(store, _good_rows(having, f"columns('^{role}')"), role)
        if doubt and role in mapped:
            raise Refusal(
                f"{first.head.name}, column {first.column_name(role)} {doubt}. Write plain numbers, as 1250.5."
            )
        if role not in mapped and (doubt := doubt or _doubt_of_guess(store, logs, having, role)):
            notes.append(_unused(role, f"the column {first.column_name(role)} {doubt}"))
        files = [_with_amount(file, role, None if doubt else value) for file in files]
    return files, notes


def completed(rows: str) -> str:
    """Either amount gives the other."""
    return f"""(
        select * replace (
            coalesce(price, revenue / nullif(coalesce(quantity, 1), 0)) as price,
            coalesce(revenue, price * coalesce(quantity, 1)) as revenue
        ) from {rows}
    )"""


def _unused(role: str, cause: str) -> Note:
    return Note(f"{role} not used", 1, f"No {role} is read: {cause}. Name one with --column {role}=NAME.")


def _good_rows(files: Sequence[Loaded], columns: str) -> str:
    return f"(select {columns} from {read_parquet(*(file.path for file in files))} where fault is null)"


def reading(store: Store, rows: str, role: str) -> tuple[str, str]:
    """The amount as SQL over the `rows` that `parse_amount` gave, and what is wrong with the column if anything is."""
    found = store.rows(f"""
        select {role}_form, upper({role}_sign), min({role}_example), bool_or(round({role} * 1000) % 10 = 0)
        from {rows} group by all
    """)
    examples = {form: example for form, _, example, _ in found}
    if "text" in examples:
        return "", f"holds {examples['text']!r}, which is no {'amount' if role in AMOUNTS else 'number'}"
    if len(signs := sorted({sign for _, sign, *_ in found if sign})) > 1:
        return "", f"holds several currencies ({', '.join(signs[:5])})"
    marks = examples.keys() & {"point", "comma"}
    # Whoever writes 990 beside 1.290 or 1,290 has no decimals.
    is_whole = not marks and "whole" in examples
    ends_in_zero = any(is_round for form, _, _, is_round in found if form == "point or thousands")
    grouped = []
    if marks == {"comma"} or (is_whole and ends_in_zero):
        grouped.append("'point or thousands'")
    if marks == {"point"} or is_whole:
        grouped.append("'comma or thousands'")
    elif marks != {"comma"} and (example := examples.get("comma or thousands")):
        return "", f"holds {example!r}, whose comma may mark thousands or decimals"
    return f"if({role}_form in ({', '.join(grouped)}), round({role} * 1000), {role})" if grouped else role, ""


def _doubt_of_guess(store: Store, logs: Sequence[Loaded], having: Sequence[Loaded], role: str) -> str:
    if len(having) < len(logs):
        return "is not in every file"
    if store.row(f"select 2 * count_if({role} < 0) > count({role}) as found from {_good_rows(having, role)}")[0]:
        return "is mostly negative"
    roles = set.intersection(*(set(file.match.places) for file in having))
    if role != "revenue" or "item" not in roles:
        return ""
    order = "order_key" if "order" in roles else "user_key, instant_ms" if "user" in roles else "instant_ms"
    orders = f"""
        select min(revenue) = max(revenue) as is_alike, min(revenue) as total
        from {_good_rows(having, f"{order}, item_key, revenue")}
        group by {order} having min(item_key) < max(item_key) and max(revenue) > 0
    """
    verdict = f"select count(*) >= {LEAST_ORDERS} and bool_and(is_alike) and min(total) < max(total) from ({orders})"
    return "has one value for all the lines of an order, so it is the order's total" if store.row(verdict)[0] else ""


def _with_amount(file: Loaded, role: str, value: str | None) -> Loaded:
    if role not in file.columns:
        return file
    columns = tuple(column for column in file.columns if column.partition("_")[0] != role)
    if value:
        return replace(file, columns=(*columns, f"{value} as {role}"))
    places = {other: place for other, place in file.match.places.items() if other != role}
    return replace(file, columns=columns, match=replace(file.match, places=places))
