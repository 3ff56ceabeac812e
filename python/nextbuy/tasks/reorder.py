from nextbuy.tasks import layouts as files
from nextbuy.tasks.inputs import EVENT_INPUTS, columns
from nextbuy.tasks.layout import Field
from nextbuy.tasks.panels import Axis, Bars, rate_line
from nextbuy.tasks.task import Task

REORDER = Task(
    name="reorder",
    question="What is in the next basket?",
    source="reorder",
    layouts=(*files.INSTACART, *files.ALIBABA, files.OWN_LOG, *files.SUBSET),
    inputs=(*EVENT_INPUTS, "orders", "lines", "products", "aisles", "departments"),
    main_file="orders file or event log",
    answer_layout=files.answers(
        "instacart", files.ORDER_ID, Field("products", "item_key", "id", "products", "column"), listed="products"
    ),
    answer_columns=columns("order_key item_key"),
    id_columns=("user_id", "product_id"),
    panels=(
        rate_line(
            "Reorders by days since the last order", "gap_rates", "gap_days", Axis("days"), "reorder_rate", "orders"
        ),
        rate_line(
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
    ),
)
