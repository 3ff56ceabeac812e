from nextbuy.tasks import layouts as files
from nextbuy.tasks.inputs import EVENT_INPUTS, columns
from nextbuy.tasks.layout import Field
from nextbuy.tasks.panels import DAY, Axis, Bars, Lines, Table, count_lines
from nextbuy.tasks.task import Task

SESSION = Task(
    name="session",
    question="What does this visitor click, cart and order?",
    source="session",
    layouts=(files.OTTO_WHOLE, files.OTTO, *files.ALIBABA, files.OWN_SESSIONS, *files.SUBSET),
    inputs=EVENT_INPUTS,
    usual_kind="view",
    needs_users=False,
    only_item_features=True,
    answer_layout=files.answers(
        "otto",
        Field("session_type", "session_key", "id", "session_type", "value", piece="(.*)_[^_]*"),
        Field(
            "session_type", "objective", "choice", "session_type", "value", files.OBJECTIVES, piece=".*_([a-zA-Z]*) *"
        ),
        Field("labels", "item_key", "id", "labels", "column"),
        listed="labels",
    ),
    answer_columns=columns("session_key objective:text item_key position"),
    id_columns=("session_id", "item_id"),
    measures={"recall": "of what visitors went on to do was among the 20 items predicted"},
    panels=(
        count_lines("Activity by day", "days", "date", DAY, "clicks, carts, orders"),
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
    ),
)
