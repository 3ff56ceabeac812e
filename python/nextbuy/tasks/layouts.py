"""Every kind of file that nextbuy reads."""

from dataclasses import replace

from nextbuy.tasks.layout import Field, Layout

CHINA = "Asia/Shanghai"
NO_ITEM = -1
YES_NO = dict.fromkeys(("1", "true", "t", "yes", "y"), "1") | dict.fromkeys(("0", "false", "f", "no", "n"), "0")
OBJECTIVES = {
    spelling: word
    for code, word in enumerate(("clicks", "carts", "orders"))
    for spelling in (word, word[:-1], str(code))
}

USER = Field(
    "user",
    "user_key",
    "id",
    "user_id user | customer_id customer visitor_id visitor shopper_id shopper household_id household_key "
    "member_id client_id uid | device_id",
    "column",
)
ITEM = Field("item", "item_key", "id", "item_id product_id | sku sku_id article_id stock_code | item product", "value")
TIME = Field(
    "time",
    "instant_ms",
    "time",
    "timestamp event_time event_timestamp datetime ts | time | created_at occurred_at ordered_at order_date "
    "invoice_date transaction_timestamp transaction_date event_date | date day",
    "value",
)
# The time of day, where the time is only a date. Its values find it, and the names choose among several.
CLOCK = Field("clock", "clock", "clock", "time time_of_day order_time transaction_time invoice_time event_time")
BEHAVIOR = Field(
    "behavior",
    "behavior",
    "behavior",
    "behavior behaviour behavior_type behaviour_type | event_type event_name action_type | event action | type",
)
CATEGORY = Field("category", "category_key", "id", "category_id item_category | category product_category")
_ORDER_IDS = (
    "order_id | basket_id transaction_id invoice_id invoice_no | order basket | invoice | order_no | receipt_id"
)
# A shop may have these beside the id by which lines find their order.
_ORDER_NUMBERS = "id_order | order_number | invoice_number | receipt_number receipt_no | transaction_number"
ORDER = Field("order", "order_key", "id", f"{_ORDER_IDS} | {_ORDER_NUMBERS}")
SESSION = Field("session", "session_key", "id", "session_id session | user_session visit_id")
QUANTITY = Field(
    "quantity", "quantity", "number", "quantity qty | lineitem_quantity | quantity_purchased | qty_ordered"
)
PRICE = Field("price", "price", "amount", "unit_price price_per_unit | price lineitem_price item_price product_price")
# Not `total` or `amount`, which may be the order's.
REVENUE = Field(
    "revenue",
    "revenue",
    "amount",
    "line_total line_amount line_revenue lineitem_total row_total item_revenue "
    "| revenue gross_sales net_sales sales_value sales_amount",
)
STATUS = Field("status", "status", "word", "order_status | financial_status | payment_status | status | state")
CANCELLED = Field(
    "cancelled",
    "cancelled",
    "word",
    "cancelled_at canceled_at | cancellation_date | is_cancelled is_canceled | cancelled canceled",
)
# A second such column. Only --column gives it, since a refund may be of a part.
MARKS = (CANCELLED, Field("refunded", "refunded", "word", ""))
SEQUENCE = Field("sequence", "sequence", "ordinal", "sequence seq")
GEOHASH = Field("geohash", "geohash", "code", "user_geohash geohash")

_SOLD = (QUANTITY, PRICE, REVENUE)
OWN_LOG = Layout(
    "own",
    "events",
    (USER, ITEM, TIME, CLOCK, BEHAVIOR, CATEGORY, ORDER, SESSION, *_SOLD, STATUS, *MARKS, SEQUENCE, GEOHASH),
    mappable=True,
)
OWN_SESSIONS = replace(OWN_LOG, fields=(USER.optional, *OWN_LOG.fields[1:]), either=("user", "session"))
# Orders and their lines as two files. `pairing` tries these on the files that are no log by themselves.
OWN_LINES = Layout(
    "own_lines",
    "events",
    (ORDER.filled, ITEM, TIME.optional, BEHAVIOR, CATEGORY, *_SOLD, STATUS, *MARKS, SEQUENCE),
    mappable=True,
)
_OF_ORDER = (USER, TIME, CLOCK, replace(BEHAVIOR, names="behavior event_type"), SESSION, STATUS, *MARKS)
_ORDER_OR_ID = replace(ORDER.filled, names=f"{_ORDER_IDS} | id | {_ORDER_NUMBERS}")
OWN_ORDERS = (
    Layout(
        "own_orders",
        "own_orders",
        (_ORDER_OR_ID, *_OF_ORDER),
        r"orders(?![a-z])|^order\.",
        by_name_only=True,
        mappable=True,
    ),
    Layout("own_orders", "own_orders", (ORDER.filled, *_OF_ORDER), mappable=True),
)
TIANCHI = replace(
    OWN_LOG,
    name="tianchi",
    file=r"(train|comp)_user|user_online",
    hallmarks=("behavior_type", "user_geohash"),
    signs={"behavior": r"[1-4]([.,]0)?", "time": r"\d+[-/.]\w+[-/.]\d+.*|\d{8,}(\.0)?"},
    order=("user", "item", "behavior", "geohash", "category", "time"),
    timezone=CHINA,
)
USER_BEHAVIOR = replace(
    OWN_LOG,
    name="user_behavior",
    file=r"^user_?behavior",
    hallmarks=("pv",),
    signs={"behavior": "pv|fav|cart|buy", "category": r"\d+([.,]0)?"},
    order=("user", "item", "category", "behavior", "time"),
    timezone=CHINA,
)

ITEM_NAME = Field("name", "name", "text", "item_name product_name | name title | description")
# In a log a bare `name` may be the order's number or the customer's name.
LOGGED_NAME = Field(
    "name",
    "logged_name",
    "code",
    "item_name product_name lineitem_name | item_title product_title lineitem_title "
    "| item_description product_description | description",
)
ITEM_GEOHASH = Field("geohash", "geohash", "code", "item_geohash", "column")
TIANCHI_ITEMS = Layout("tianchi", "items", (ITEM, ITEM_GEOHASH, CATEGORY, ITEM_NAME), derived={"is_subset": "true"})
TIANCHI_ITEMS_BY_NAME = replace(
    TIANCHI_ITEMS,
    fields=(ITEM, ITEM_GEOHASH.optional, CATEGORY, ITEM_NAME),
    file=r"(train|comp)_item|item_online",
    by_name_only=True,
    order=("item", "geohash", "category"),
)
OWN_ITEMS = Layout(
    "own",
    "items",
    (replace(ITEM, names=f"{ITEM.names} | id"), ITEM_NAME, CATEGORY),
    either=("name", "category"),
    derived={"is_subset": "false"},
    mappable=True,
)
USER_FILE = Layout("own", "user_file", (replace(USER, names=f"{USER.names} | id"),), mappable=True)

OTTO = Layout(
    "otto",
    "events",
    (
        SESSION.filled,
        replace(ITEM, names="aid"),
        replace(TIME, names="ts"),
        Field("behavior", "behavior", "choice", "type", "value", OBJECTIVES),
        SEQUENCE,
    ),
    file=r"^(otto-recsys-)?(train|test)(_sessions)?\.(jsonl|parquet)",
    order=("session", "item", "time", "behavior"),
    hallmarks=("aid",),
    signs={"behavior": "|".join(OBJECTIVES) + r"|[012]\.0"},
    parts=("train", "test"),
    numbered="sequence",
    mappable=True,
)
OTTO_WHOLE = replace(
    OTTO, name="otto_whole", file=r"otto-recsys-test|test.*[-_](untruncated|uncut|full)", by_name_only=True
)

PRODUCT = replace(ITEM, names="product_id")
ORDER_ID = replace(ORDER, names="order_id", needs="value")
AISLE = Field("aisle", "aisle_key", "id", "aisle_id")
DEPARTMENT = Field("department", "department_key", "id", "department_id")


def _instacart(input: str, file: str, *fields: Field) -> Layout:
    return Layout("instacart", input, fields, file, order=tuple(field.role for field in fields))


INSTACART = (
    _instacart(
        "orders",
        r"^orders\.",
        ORDER_ID,
        USER.filled,
        Field("eval_set", "eval_set", "choice", "eval_set", "value", {s: s for s in ("prior", "train", "test")}),
        Field("order_number", "order_number", "integer", "order_number", "value"),
        Field("order_dow", "order_dow", "integer", "order_dow", "value"),
        Field("order_hour", "order_hour", "integer", "order_hour_of_day", "value"),
        Field("gap_days", "gap_days", "integer", "days_since_prior_order", "column"),
    ),
    replace(
        _instacart(
            "lines",
            r"^order_products",
            ORDER_ID,
            PRODUCT,
            Field("cart_position", "cart_position", "integer", "add_to_cart_order", "value"),
            Field("reordered", "reordered", "choice", "reordered", "value", YES_NO),
        ),
        parts=("prior", "train"),
    ),
    _instacart(
        "products",
        r"^products\.",
        PRODUCT,
        Field("name", "name", "text", "product_name"),
        replace(AISLE, needs="column"),
        replace(DEPARTMENT, needs="column"),
    ),
    _instacart("aisles", r"^aisles\.", AISLE.filled, Field("name", "name", "text", "aisle", "column")),
    _instacart(
        "departments", r"^departments\.", DEPARTMENT.filled, Field("name", "name", "text", "department", "column")
    ),
)

DEVICE = Field("user", "user_key", "id", "deviceid", "column")
GUID = Field("guid", "guid_key", "id", "guid")
IMPRESSION = Field("impression", "impression_key", "id", "impression_id impression | id", "value")
CLICKED = Field("clicked", "clicked", "choice", "clicked is_click is_clicked | click target label", "column", YES_NO)
CONTEXT = (
    GUID,
    Field("position", "position", "integer", "position pos | slot rank"),
    Field("app_version", "app_version", "code", "app_version"),
    Field("device_vendor", "device_vendor", "code", "device_vendor"),
    Field("network", "network", "code", "netmodel network"),
    Field("os_version", "os_version", "code", "os_version"),
    Field("lng", "lng", "number", "lng longitude"),
    Field("lat", "lat", "number", "lat latitude"),
    Field("device_version", "device_version", "code", "device_version"),
)
_SHOWN = (DEVICE, replace(ITEM, names="newsid"), *CONTEXT, replace(TIME, names="ts"))
_PART_BY_LABEL = {"part": "case when clicked is null then 'test' else 'train' end"}


def _turing(input: str, file: str, *fields: Field) -> Layout:
    return Layout("turing", input, fields, file, order=tuple(field.role for field in fields), timezone=CHINA)


def _impressions(part: str, file: str, *fields: Field) -> Layout:
    layout = _turing("impressions", file, IMPRESSION, *fields)
    return replace(layout, parts=(part,), hallmarks=("newsid", "netmodel"), by_name_only=part == "test", mappable=True)


TURING = (
    _impressions("train", r"^train\.", CLICKED.filled, Field("click_time", "click_ms", "unix", "timestamp"), *_SHOWN),
    _impressions("test", r"(?<![a-z])test", *_SHOWN),
    _turing(
        "users",
        r"^user\.",
        DEVICE,
        GUID,
        Field("outer_tags", "outer_tags", "code", "outertag", "column"),
        Field("tags", "tags", "code", "tag", "column"),
        *(
            Field(name, name, "number", name)
            for name in ("level", "person_identification", "follow_score", "personal_score", "gender")
        ),
    ),
    _turing("apps", r"^app\.", DEVICE, Field("apps", "apps", "code", "applist", "column")),
)
OWN_IMPRESSIONS = Layout(
    "own",
    "impressions",
    (USER, ITEM, TIME, CLOCK, CLICKED, IMPRESSION.optional, *CONTEXT),
    derived=_PART_BY_LABEL,
    numbered="impression_key",
    mappable=True,
)
UNLABELLED = replace(
    OWN_IMPRESSIONS,
    fields=tuple(field for field in OWN_IMPRESSIONS.fields if field != CLICKED),
    derived={"part": "'test'"},
)

ALIBABA = (TIANCHI, USER_BEHAVIOR)
SUBSET = (TIANCHI_ITEMS_BY_NAME, TIANCHI_ITEMS)
ITEM_LAYOUTS = (*SUBSET, OWN_ITEMS)
EXCLUSION_LAYOUTS = {
    input: Layout("own", input, (replace(field, names=f"{field.names} | id"),), order=(field.role,), mappable=True)
    for input, field in (("excluded_users", USER.filled), ("excluded_items", ITEM), ("unavailable_items", ITEM))
}


def answers(name: str, *fields: Field, listed: str = "") -> Layout:
    return Layout(name, "submission", fields, order=tuple(dict.fromkeys(field.role for field in fields)), listed=listed)
