"""Structs and lists as columns with dotted names, such as `user.id` and `items.item_id`."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from nextbuy.errors import Refusal
from nextbuy.quoting import identifier, literal
from nextbuy.reading.head import Head, Keys, Shape
from nextbuy.tasks.layout import bare_name
from nextbuy.tasks.layouts import CATEGORY, PRICE, QUANTITY, REVENUE

EVENTS = "events"
# These describe one item of a list. A `date` or `type` in there may mean anything, so it has to be asked for.
_ITEM_FIELDS = (QUANTITY, CATEGORY, PRICE, REVENUE)


def sql_type(shape: Shape) -> str:
    if isinstance(shape, dict):
        return f"STRUCT({', '.join(f'{identifier(key)} {sql_type(inner)}' for key, inner in shape.items())})"
    return f"{sql_type(shape[0])}[]" if isinstance(shape, list) else shape


def leaves(shape: Shape, keys: Keys = ()) -> Iterator[tuple[Keys, str]]:
    """The way to each single value, and its type."""
    if isinstance(shape, dict):
        for key, inner in shape.items():
            yield from leaves(inner, (*keys, key))
    elif isinstance(shape, list):
        yield from leaves(shape[0], (*keys, None))
    else:
        yield keys, shape


def column_names(all_keys: Sequence[Keys], known_names: Collection[str]) -> tuple[str, ...]:
    """Dotted names, but the last part alone for a record's `events`, and for the quantity beside a chosen item."""
    dotted = {keys: ".".join(key for key in keys if key is not None) for keys in all_keys}
    taken = {bare_name(name) for name in dotted.values()}
    chosen = {keys[:-1] for keys, name in dotted.items() if None in keys and bare_name(name) in known_names}
    unused = [names for field in _ITEM_FIELDS if not (names := set[str]().union(*field.tiers)) & taken]

    def name(keys: Keys) -> str:
        if bare_name(dotted[keys]) in known_names or None not in keys:
            return dotted[keys]
        if is_events(keys[:2]) and (short := dotted[keys].partition(".")[2]) and bare_name(short) not in taken:
            return short
        last = keys[-1] or ""
        return last if keys[:-1] in chosen and any(bare_name(last) in names for names in unused) else dotted[keys]

    return tuple(map(name, all_keys))


def is_events(keys: Keys) -> bool:
    return keys[1:] == (None,) and bare_name(keys[0] or "") == EVENTS


def value_at(start: str, keys: Keys) -> str:
    """SQL for what lies at `keys` below `start`. Of a list it takes the first element."""
    return start + "".join("[1]" if key is None else f"[{literal(key)}]" for key in keys)


def column_at(keys: Keys) -> str:
    return value_at(identifier(keys[0] or ""), keys[1:])


def row_list(head: Head, places: Mapping[str, int]) -> Keys:
    """The list whose elements are the rows. Spreading any but that of the item or the time would repeat purchases."""
    spread = max((head.list_of(places[role]) for role in ("item", "time") if role in places), key=len, default=())
    for role, place in places.items():
        keys = head.list_of(place)
        if keys != spread[: len(keys)] or head.type_of(place).startswith(("MAP", "UNION")):
            if role.startswith("feature_"):
                raise Refusal(
                    f"{head.name}, column {head.columns[place]}: a row has several values, so it is no feature."
                )
            raise Refusal(
                f"{head.name}, column {head.columns[place]}: a row has several values here, so this cannot be its "
                f"{role}. Choose another column with --column {role}=NAME, or none with --column {role}=."
            )
    return spread


def select_columns(head: Head, relation: str, record: str, spread: Keys) -> str:
    """The columns as c0, c1..., with a row for each element at `spread`. Columns of other lists are null."""
    ends = [end + 1 for end, key in enumerate(spread) if key is None]
    lists = [head.list_of(place) for place in range(head.width)]

    def level(start: int, end: int | None) -> list[str]:
        def at(keys: Keys) -> str:
            return value_at("element", keys[start:]) if start else column_at(keys)

        here = [f"{at(head.keys[place])} as c{place}" for place, keys in enumerate(lists) if keys == spread[:start]]
        return [*here, f"{at(spread[: end - 1])} as elements"] if end else here

    others = [f"null::varchar as c{place}" for place, keys in enumerate(lists) if keys != spread[: len(keys)]]
    sql = f"select {', '.join([*level(0, ends[0] if ends else None), *others])}{record} from {relation}"
    for start, end in zip(ends, [*ends[1:], None], strict=False):
        # The range is never empty, so a record with an empty list still leaves a row to count.
        sql = f"""
            select * exclude (element), {", ".join(level(start, end))}
            from (
                select
                    * exclude (elements), unnest(elements) as element,
                    unnest(range(1, greatest(len(elements), 1) + 1)) as place{"" if start == ends[0] else start}
                from ({sql})
            )
        """
    return sql
