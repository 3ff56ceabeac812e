"""The views that staging reads: each input's columns, and each task's inputs."""


def _columns(declaration: str) -> dict[str, str]:
    """`name` or `name:type`; the type is bigint unless given."""
    pairs = (column.partition(":") for column in declaration.split())
    return {name: kind or "bigint" for name, _, kind in pairs}


COLUMNS = {
    "ids": _columns("key id:text"),
    "set_aside": _columns("input:text file:text line reason:text text:text"),
    "notes": _columns("check_name:text amount message:text"),
    "items": _columns("item_key name:text category_key geohash:text is_subset:boolean"),
    "excluded_users": _columns("user_key"),
    "excluded_items": _columns("item_key"),
    "events": _columns(
        "user_key item_key category_key order_key session_key instant_ms local_ms behavior:text quantity:double "
        "sequence geohash:text part:text status:text left_out:text"
    ),
    "behaviors": _columns("behavior:text events kind:text"),
    "statuses": _columns("status:text spelling:text behavior:text events kind:text"),
    "orders": _columns("order_key user_key eval_set:text order_number:int order_dow:int order_hour:int gap_days:int"),
    "lines": _columns("order_key item_key cart_position:int reordered:int part:text"),
    "products": _columns("item_key name:text aisle_key department_key"),
    "aisles": _columns("aisle_key name:text"),
    "departments": _columns("department_key name:text"),
    "impressions": _columns(
        "impression_key part:text clicked:int click_ms user_key item_key guid_key position:int app_version:text "
        "device_vendor:text network:text os_version:text device_version:text lng:double lat:double instant_ms local_ms "
        "left_out:text"
    ),
    "users": _columns(
        "user_key guid_key outer_tags:text tags:text level:double person_identification:double follow_score:double "
        "personal_score:double gender:double"
    ),
    "apps": _columns("user_key apps:text"),
}

_COMMON = ("ids", "set_aside", "notes", "items", "excluded_users", "excluded_items")
TASK_INPUTS = {
    "purchase": (*_COMMON, "events", "behaviors", "statuses"),
    "session": (*_COMMON, "events", "behaviors", "statuses"),
    "reorder": (*_COMMON, "events", "behaviors", "statuses", "orders", "lines", "products", "aisles", "departments"),
    "click": (*_COMMON, "impressions", "users", "apps"),
}

ANSWER_COLUMNS = {
    "purchase": _columns("user_key item_key"),
    "reorder": _columns("order_key item_key"),
    "session": _columns("session_key objective:text item_key position"),
    "click": _columns("impression_key clicked:int"),
}
