from nextbuy.tasks import layouts as files
from nextbuy.tasks.inputs import COMMON_INPUTS, columns
from nextbuy.tasks.panels import DAY, HOUR, Axis, Bars, rate_line
from nextbuy.tasks.task import Task

CLICK = Task(
    name="click",
    question="Is this impression clicked?",
    source="click",
    layouts=(*files.TURING, files.OWN_IMPRESSIONS),
    inputs=(*COMMON_INPUTS, "impressions", "users", "apps"),
    word2vec_setting="click_lookahead",
    main_file="impression log",
    answer_layout=files.answers("turing", files.IMPRESSION, files.CLICKED.filled),
    answer_columns=columns("impression_key clicked:int"),
    id_columns=("impression_id",),
    measures={"precision": "of the predicted clicks came true", "recall": "of all clicks were predicted"},
    panels=(
        rate_line(
            "Click rate by position", "positions", "position", Axis("position in the list"), "click_rate", "labelled"
        ),
        rate_line("Click rate by hour", "hours", "hour", HOUR, "click_rate", "labelled"),
        rate_line("Click rate by day", "days", "date", DAY, "click_rate", "labelled"),
        Bars(
            "Click rate by network",
            "networks",
            """
        select cast(network as varchar) as label, click_rate as value, format('{:,} impressions', labelled) as detail
        from this where network is not null and labelled > 0 order by labelled desc, label limit 8
        """,
            form="share",
        ),
    ),
)
