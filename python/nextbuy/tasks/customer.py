from nextbuy.tasks import layouts as files
from nextbuy.tasks.inputs import EVENT_INPUTS, columns
from nextbuy.tasks.layout import Field
from nextbuy.tasks.panels import SHARE, Axis, Lines, Table
from nextbuy.tasks.task import Task

CUSTOMER = Task(
    name="customer",
    question="Who buys again, and for how much?",
    source="log",
    layouts=(*files.ALIBABA, files.OWN_LOG, *files.SUBSET),
    inputs=EVENT_INPUTS,
    needs_items=False,
    answer_layout=files.answers(
        "customers",
        files.USER.filled,
        Field("buy_probability", "buy_probability", "number", "buy_probability | buys bought", "value"),
        Field("expected_spend", "expected_spend", "number", "expected_spend | spend"),
    ),
    answer_columns=columns("user_key buy_probability:double expected_spend:double"),
    id_columns=("user_id",),
    measures={
        "precision": "of the top tenth of customers bought",
        "recall": "of the buyers were in that tenth",
        "top_tenth_spend_share": "of the spend came from the tenth expected to spend most",
    },
    panels=(
        Table(
            "The segments",
            "segments",
            """
        select segment, customers, expected_buyers::bigint as expected_buyers, past_spend::bigint as past_spend,
            expected_spend::bigint as expected_spend
        from this order by list_position(['new', 'active', 'lapsing', 'lapsed'], segment), segment
        """,
            "A lapsing customer is overdue by their own rhythm.",
            wide=True,
        ),
        Lines(
            "Retention",
            "cohorts",
            """
        select year(cohort) || ' Q' || quarter(cohort) as series, months_later as x,
            sum(buyers) / sum(customers) as y
        from this where months_later > 0 and is_whole_month group by series, x
        qualify dense_rank() over (order by series desc) <= 4 order by series, x
        """,
            "The share of customers who buy in a later month, for the last four quarters of first purchase.",
            x=Axis("months after the first purchase"),
            y=SHARE,
        ),
    ),
)
