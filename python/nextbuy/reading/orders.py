"""What an order says of its lines: from the order's first row, or from a file of orders."""

import re
import shlex
from collections.abc import Mapping, Sequence

from nextbuy.errors import Refusal
from nextbuy.quoting import literal, literals
from nextbuy.reading.parse import Loaded
from nextbuy.reading.store import Store, replacing
from nextbuy.reading.words import MARKS, NO, UNDOING, YES, is_purchase

# Tills that share receipt numbers would otherwise give a guest's receipt to that morning's customer.
LONGEST_ORDER_MS = 3_600_000
# Marks on single lines would all fall on first rows less often than this.
BY_CHANCE = 0.05


def read_marks(store: Store, rows: str, files: Sequence[Loaded]) -> str:
    """Each mark becomes the status that it stands for, or '' where it says no."""
    for role in MARKS:
        if not (found := next((file.match for file in files if role in file.match.places), None)):
            continue
        name = found.column_name(role)
        is_no, is_yes = (f"regexp_full_match({role}, {literal(words)})" for words in (NO, YES))
        unclear = store.row(f"select min({role}) from {rows} where not ({is_no} or {is_yes})")[0]
        if unclear and "reason" not in name.lower():
            raise Refusal(
                f"{found.head.name}, column {name}: {unclear!r} is neither a date, a yes nor a no. If the column holds "
                f"order states, pass --column {shlex.quote(f'status={name}')}. To leave it out, pass --column {role}=."
            )
        status = (
            "refunded"
            if re.search("refund|return", name, re.I)
            else "voided"
            if "void" in name.lower()
            else "cancelled"
        )
        rows = (
            f"(select * replace (case when {is_no} then '' when not {is_no} then '{status}' end as {role}) from {rows})"
        )
    return rows


def fill_from_first_rows(store: Store, rows: str, roles: set[str]) -> str:
    """`roles` are those that the files have."""
    if "order" in roles:
        rows = _fill_times(store, rows)
        rows = _fill_users(store, rows)
    if "status" in roles and (_do_most_orders_have_a_status(store, rows) or _is_on_first_rows(store, rows, "status")):
        rows = _fill_state(store, rows, "status")
    for role in MARKS:
        if role in roles and (_has(store, rows, f"{role} = 'cancelled'") or _is_on_first_rows(store, rows, role)):
            rows = _fill_state(store, rows, role)
    return rows


def with_cancellations(rows: str) -> str:
    """A mark outranks the status: an order may be paid and then cancelled."""
    return f"(select * replace (coalesce(nullif(cancelled, ''), nullif(refunded, ''), status) as status) from {rows})"


def _fill_times(store: Store, rows: str) -> str:
    """An id may come again on another day, so the nearest row above counts, or else the order's only time."""
    if not _has(store, rows, "instant_ms is null and row_in_file is not null"):
        return rows
    times = ", ".join(
        f"""coalesce(
            last_value({time} ignore nulls) over above,
            case when min({time}) over whole = max({time}) over whole then min({time}) over whole end
        ) as {time}"""
        for time in ("instant_ms", "local_ms")
    )
    filled = f"""
        select * replace ({times}) from {rows} where order_key is not null
        window
            whole as (partition by order_key),
            above as (partition by order_key order by row_in_file nulls last, instant_ms)
    """
    rows = replacing(rows, "order_key is not null", store.table(filled))
    return f"(select * replace (if(instant_ms is null, 'no time', left_out) as left_out) from {rows})"


def _fill_users(store: Store, rows: str) -> str:
    """A row with a status is a first row too, and if it has no user then the order is a guest's."""
    is_blank = "user_key is null and order_key is not null"
    if not _has(store, rows, is_blank):
        return rows
    filled = f"""
        with first_rows as (
            select
                order_key, instant_ms, min(local_ms) // 86400000 as day,
                case when min(user_key) = max(user_key) then min(user_key) end as user_key
            from {rows}
            where order_key is not null and (user_key is not null or status is not null)
            group by order_key, instant_ms
        )
        select blank.* replace (
            case when blank.instant_ms - first_rows.instant_ms <= {LONGEST_ORDER_MS} then first_rows.user_key end
                as user_key
        )
        from (from {rows} where {is_blank}) as blank
        asof left join first_rows
            on blank.order_key = first_rows.order_key and blank.local_ms // 86400000 = first_rows.day
            and blank.instant_ms >= first_rows.instant_ms
    """
    return replacing(rows, is_blank, store.table(filled))


def _orders(rows: str) -> str:
    """The rows that belong to an order, and what identifies it. With no id, that is the user and the moment."""
    return f"""(
        select *, (order_key, user_key, if(order_key is null, instant_ms, local_ms // 86400000)) as basket
        from {rows} where order_key is not null or behavior is null
    )"""


def _do_most_orders_have_a_status(store: Store, rows: str) -> bool:
    """A column that names nothing but returns and the like may mark single lines, however many."""
    names_sales = f"not regexp_matches(status, {literal(UNDOING)})"
    if not _has(store, _orders(rows), "status is null") or not _has(store, rows, names_sales):
        return False
    orders = f"select count(status) > 0 as has_status from {_orders(rows)} group by basket"
    return bool(store.row(f"select 2 * count_if(has_status) >= count(*) from ({orders})")[0])


def _is_on_first_rows(store: Store, rows: str, column: str) -> bool:
    """Whether a rare state is the order's. Where too few show it, orders are cancelled but lines are returned."""
    if not _has(store, rows, f"{column} is null and row_in_file is not null"):
        return False
    verdict = f"""
        with partly_marked as (
            select
                count(*) as lines, min({column}) as state,
                max(row_in_file) filter ({column} is not null) = min(row_in_file) as is_first
            from {_orders(rows)}
            group by basket, export
            having count({column}) between 1 and count(*) - 1
        )
        select bool_and(is_first) and (sum(ln(lines)) > -ln({BY_CHANCE}) or bool_and(state like '%cancel%')) as found
        from partly_marked
    """
    return bool(store.row(verdict)[0])


def _fill_state(store: Store, rows: str, column: str) -> str:
    filled = f"""
        with first_rows as (
            select basket, instant_ms, max_by({column}, (export, {column})) as state
            from {_orders(rows)} where {column} is not null
            group by basket, instant_ms
        )
        select blank.* exclude (basket) replace (first_rows.state as {column})
        from (from {_orders(rows)} where {column} is null) as blank
        asof left join first_rows on blank.basket = first_rows.basket and blank.instant_ms >= first_rows.instant_ms
    """
    return replacing(rows, f"{column} is null and (order_key is not null or behavior is null)", store.table(filled))


def _has(store: Store, rows: str, condition: str) -> bool:
    return bool(store.row(f"select exists (from {rows} where {condition}) as found")[0])


def join_orders(store: Store, lines: str, orders: str, files: Sequence[Loaded], kind_of: Mapping[str, str]) -> str:
    """Each line once, with its order's cells. `files` are one file of lines and one of orders."""
    has_own_cells = files[0].match.layout.name != "own_lines"
    sides = ("lines", "found") if has_own_cells else ("found", "lines")
    cells = ", ".join(
        f"coalesce({sides[0]}.{column}, {sides[1]}.{column}) as {column}"
        for column in ("user_key", "session_key", "behavior", "instant_ms", "local_ms")
    )
    features = [field.column for field in files[1].match.fields if field.kind == "feature"]
    statuses = store.rows(f"select distinct status from {orders} where status is not null")
    sold = literals(["", *(status for (status,) in statuses if is_purchase(status, kind_of))])
    joined = store.table(f"""
        with orders as (
            select
                order_key, user_key, local_ms // 86400000 as day, min(session_key) as session_key,
                min(instant_ms) as instant_ms, min(local_ms) as local_ms, min(behavior) as behavior,
                max_by(status, (export, instant_ms, status)) as status,
                {"".join(f"min({cell}) as {cell}, " for cell in features)}
                count(*) over (partition by order_key) as namesakes,
                count(*) over (partition by order_key, day) as namesakes_that_day
            from {orders}
            group by order_key, user_key, day
        )
        select lines.* replace (
            {cells},
            if(found.status not in ({sold}), found.status, coalesce(lines.status, found.status)) as status,
            case
                when found.order_key is not null or {has_own_cells} then null
                when lines.order_key in (select order_key from orders) then 'order id that several orders share'
                else 'line without an order'
            end as left_out
        ){"".join(f", found.{cell}" for cell in features)}
        from {lines} as lines
        left join orders as found
            on lines.order_key = found.order_key
            and (found.namesakes = 1 or (found.namesakes_that_day = 1 and lines.local_ms // 86400000 = found.day))
    """)
    lost, shared, total = store.row(
        f"select count(left_out), count_if(left_out like 'order id%'), count(*) from {joined}"
    )
    if 2 * lost > total:
        first, second = (file.match for file in files)
        cause = (
            "have an id that several orders share. Give the lines a date, or export one file with both"
            if 2 * shared > lost
            else "have no order there. Export both for the same period, or choose the id with --column order=NAME"
        )
        raise Refusal(
            f"{first.head.name} (column {first.column_name('order')}) does not fit {second.head.name} (column "
            f"{second.column_name('order')}): {lost:,} of its {total:,} lines {cause}."
        )
    return joined
