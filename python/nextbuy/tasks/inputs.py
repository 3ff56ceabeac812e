"""The views that staging reads: each input's columns, apart from the named features."""


def columns(declaration: str) -> dict[str, str]:
    """`name` or `name:type`; the type is bigint unless given."""
    pairs = (column.partition(":") for column in declaration.split())
    return {name: kind or "bigint" for name, _, kind in pairs}


COLUMNS = {
    "ids": columns("key id:text"),
    "set_aside": columns("input:text file:text line reason:text text:text"),
    "notes": columns("check_name:text amount message:text"),
    "items": columns("item_key name:text category_key geohash:text is_subset:boolean"),
    "item_names": columns("item_key name:text"),
    "user_file": columns("user_key"),
    "excluded_users": columns("user_key"),
    "excluded_items": columns("item_key"),
    "unavailable_items": columns("item_key"),
    "events": columns(
        "user_key item_key category_key order_key session_key instant_ms local_ms behavior:text quantity:double "
        "price:double revenue:double sequence geohash:text part:text status:text left_out:text"
    ),
    "behaviors": columns("behavior:text events kind:text"),
    "statuses": columns("status:text spelling:text behavior:text events kind:text"),
    "orders": columns("order_key user_key eval_set:text order_number:int order_dow:int order_hour:int gap_days:int"),
    "lines": columns("order_key item_key cart_position:int reordered:int part:text"),
    "products": columns("item_key name:text aisle_key department_key"),
    "aisles": columns("aisle_key name:text"),
    "departments": columns("department_key name:text"),
    "impressions": columns(
        "impression_key part:text clicked:int click_ms user_key item_key guid_key position:int app_version:text "
        "device_vendor:text network:text os_version:text device_version:text lng:double lat:double instant_ms local_ms "
        "left_out:text"
    ),
    "users": columns(
        "user_key guid_key outer_tags:text tags:text level:double person_identification:double follow_score:double "
        "personal_score:double gender:double"
    ),
    "apps": columns("user_key apps:text"),
}

COMMON_INPUTS = (
    "ids",
    "set_aside",
    "notes",
    "items",
    "user_file",
    "excluded_users",
    "excluded_items",
    "unavailable_items",
)
EVENT_INPUTS = (*COMMON_INPUTS, "events", "behaviors", "statuses", "item_names")
