"""Ids that stand for nobody and nothing, such as the customer 0 of every guest checkout."""

from collections.abc import Mapping, Sequence

from nextbuy.quoting import literal, literals
from nextbuy.reading.store import Store

WORDS = (
    *("-1", "-", "?", "guest", "anonymous", "anon", "walk-in", "unknown", "(unknown)", "undefined", "(none)"),
    *("not set", "(not set)", "(other)", "00000000-0000-0000-0000-000000000000"),
)
# More of the kind. A product may have such a name, and a real id such a number.
LOOKALIKES = (
    r"[(<\[]?(guest|walk.?in|anon|anonymous|unknown|unregistered|none|null|cash|default|no|not.(provided|available))"
    r"(.?(customer|client|user|account|checkout|sales?|item|product))?[)>\]]?|0[-0]+|-\d{1,3}|-9+"
)
NUMBERS = (0, *(10**digits - 1 for digits in range(3, 19)))
# A word is hardly anyone's id, so it need only hold this many times the rows of the average one.
WORD_FACTOR = 2
# A number must outdo the busiest real id. Items are often numbered by popularity, so the first may lead by far.
ZERO_FACTORS = {"user": 3, "session": 3, "order": 3, "item": 5}
ZERO_LEAST_ROWS = 10


def without_placeholders(store: Store, rows: str, ids: Sequence[str], roles: set[str], needs_user: bool) -> str:
    """`ids` are the SELECTs of the text ids. Unless a task `needs_user`, a session will do in place of one."""
    names = {number: str(number) for number in NUMBERS}
    is_suspect = f"lower(id) in ({literals(WORDS)}) or regexp_full_match(lower(id), {literal(LOOKALIKES)})"
    for select in ids:
        names |= store.rows(f"select key, id from ({select}) where {is_suspect}")
    for role in ("order", "session", "user", "item"):
        keys = _placeholders(store, rows, role, names) if role in roles else []
        if not keys:
            continue
        reasons = " ".join(f"when {key} then {literal(f'placeholder {role} {names[key]}')}" for key in keys)
        reason = f"case {role}_key {reasons} end"
        if role == "order":
            reason = "null"
        elif role == "session":
            reason = f"case when user_key is null and not {needs_user} then {reason} end"
        elif role == "user" and not needs_user:
            reason = f"case when session_key is null then {reason} end"
        # A row that is set aside keeps its item, as an impression to predict is answered all the same.
        key = "item_key" if role == "item" else f"if({role}_key in ({', '.join(map(str, keys))}), null, {role}_key)"
        rows = f"(select * replace (coalesce(left_out, {reason}) as left_out, {key} as {role}_key) from {rows})"
    return rows


def _placeholders(store: Store, rows: str, role: str, candidates: Mapping[int, str]) -> list[int]:
    is_candidate = f"{role}_key in ({', '.join(map(str, candidates))})"
    counts = f"select {role}_key, count(*) as rows from {rows} where {role}_key is not null group by {role}_key"
    words = {
        key for key, name in candidates.items() if name.lower() in WORDS or (role != "item" and not name[-1].isdigit())
    }
    suspects = store.rows(f"from ({counts}) where {is_candidate}")
    suspects = [(key, count) for key, count in suspects if key in words or count >= ZERO_LEAST_ROWS]
    if not suspects:
        return []
    most, average = store.row(f"select max(rows), avg(rows) from ({counts}) where not {is_candidate}")
    if most is None:
        return []
    return [
        key for key, rows in suspects if rows > (WORD_FACTOR * average if key in words else ZERO_FACTORS[role] * most)
    ]
