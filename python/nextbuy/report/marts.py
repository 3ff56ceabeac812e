"""Each task's panels about its data."""

from nextbuy.report.panels import Axis, Bars, Lines, Panel, Table

_DAY = Axis(form="date")
_HOUR = Axis("hour of the day")
_SHARE = Axis(form="share")


def _counts(title: str, table: str, by: str, x: Axis, columns: str) -> Lines:
    """One line for each kind of event, on a logarithmic axis, as views dwarf the rest."""
    query = f"select series, {by} as x, y from this unpivot (y for series in ({columns})) order by series, x"
    return Lines(title, table, query, x=x, y=Axis("events, log scale", log=True))


def _rate(title: str, table: str, by: str, x: Axis, column: str, out_of: str) -> Lines:
    query = f"""
        select '{column.replace("_", " ")}' as series, {by} as x, {column} as y
        from this qualify 200 * {out_of} >= max({out_of}) over () order by x
    """
    return Lines(title, table, query, "Points with under 0.5% of the busiest one's rows are left out.", x=x, y=_SHARE)


_BEHAVIORS = "views, favorites, carts, buys"
_PURCHASE = (
    _counts("Activity by day", "days", "date", _DAY, _BEHAVIORS),
    _counts("Activity by hour", "hours", "hour", _HOUR, _BEHAVIORS),
    Lines(
        "Bought some days later",
        "conversion_by_lag",
        "select behavior as series, lag_days as x, conversion as y from this order by series, x",
        "The share of users who buy an item, by what they did with it before.",
        x=Axis("days later"),
        y=_SHARE,
    ),
    _rate(
        "Open carts bought on the next day",
        "conversion_by_cart_hour",
        "cart_hour",
        Axis("hour of the cart addition"),
        "conversion",
        "carts",
    ),
    Bars(
        "The funnel",
        "funnel",
        """
        select behavior as label, share_of_visits as value,
            format('{:,} visits, {:.1f}% with a purchase', visits, 100 * bought_same_day) as detail
        from this order by step
        """,
        "The share of visits with each behaviour. A visit is a user, an item and a day.",
        form="share",
    ),
    Table(
        "The categories bought most",
        "categories",
        """
        select category_id as category, views, carts, buys
        from this where category_id is not null order by buys desc, category_id limit 8
        """,
    ),
)

_REORDER = (
    _rate("Reorders by days since the last order", "gap_rates", "gap_days", Axis("days"), "reorder_rate", "orders"),
    _rate(
        "Reorders by order number",
        "order_number_rates",
        "order_number",
        Axis("the user's order"),
        "reorder_rate",
        "orders",
    ),
    *(
        Bars(
            f"Reorder rate of the {thing}s bought most",
            f"{thing}_rates",
            f"""
            select coalesce({thing}_name, {thing}_id) as label, reorder_rate as value, 1 as full_scale,
                format('{{:,}} purchases', purchases) as detail
            from this where {thing}_id is not null order by purchases desc, {thing}_id limit 8
            """,
            form="share",
        )
        for thing in ("product", "aisle")
    ),
)

_SESSION = (
    _counts("Activity by day", "days", "date", _DAY, "clicks, carts, orders"),
    Lines(
        "Session lengths",
        "lengths",
        "select 'sessions' as series, events as x, sessions as y from this order by x",
        x=Axis("events in the session", log=True),
        y=Axis("sessions, log scale", log=True),
    ),
    Bars(
        "What follows what",
        "transitions",
        "select 'after ' || from_type as heading, to_type as label, share as value from this order by 1, 2",
        form="share",
    ),
    Table(
        "The items with the most events",
        "top_items",
        "select coalesce(item_name, item_id) as item, clicks, carts, orders from this order by rank limit 10",
    ),
)

_CLICK = (
    _rate(
        "Click rate by position",
        "positions",
        "position",
        Axis("position in the list"),
        "click_rate",
        "labelled",
    ),
    _rate("Click rate by hour", "hours", "hour", _HOUR, "click_rate", "labelled"),
    _rate("Click rate by day", "days", "date", _DAY, "click_rate", "labelled"),
    Bars(
        "Click rate by network",
        "networks",
        """
        select cast(network as varchar) as label, click_rate as value, format('{:,} impressions', labelled) as detail
        from this where network is not null and labelled > 0 order by labelled desc, label limit 8
        """,
        form="share",
    ),
)

MARTS: dict[str, tuple[Panel, ...]] = {"purchase": _PURCHASE, "reorder": _REORDER, "session": _SESSION, "click": _CLICK}
