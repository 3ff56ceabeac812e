from nextbuy.tasks import layouts as files
from nextbuy.tasks.inputs import EVENT_INPUTS, columns
from nextbuy.tasks.panels import DAY, HOUR, SHARE, Axis, Bars, Lines, Table, count_lines, rate_line
from nextbuy.tasks.task import Task

_BEHAVIORS = "views, favorites, carts, buys"

PURCHASE = Task(
    name="purchase",
    question="Who buys which item next?",
    source="log",
    layouts=(*files.ALIBABA, files.OWN_LOG, *files.SUBSET),
    inputs=EVENT_INPUTS,
    answer_layout=files.answers("tianchi", files.USER.filled, files.ITEM),
    answer_columns=columns("user_key item_key"),
    id_columns=("user_id", "item_id"),
    panels=(
        count_lines("Activity by day", "days", "date", DAY, _BEHAVIORS),
        count_lines("Activity by hour", "hours", "hour", HOUR, _BEHAVIORS),
        Lines(
            "Bought some days later",
            "conversion_by_lag",
            "select behavior as series, lag_days as x, conversion as y from this order by series, x",
            "The share of users who buy an item, by what they did with it before.",
            x=Axis("days later"),
            y=SHARE,
        ),
        rate_line(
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
        from this qualify count_if(visits > 0) over () > 1 order by step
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
    ),
)
