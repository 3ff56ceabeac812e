"""Where a log begins and ends. The macros are plain SQL, so they are compiled once and tried on many logs."""

import random
import re
from datetime import date, timedelta

import duckdb
import pandas as pd
import pytest

from nextbuy.project import default_project
from nextbuy.runner.dbt_session import Dbt
from nextbuy.runner.task_copy import copy_macros

MONDAY = 20_150
CALENDAR = """
{% macro calendar_view() %}
    {% set view %}
        create table hours (day int, hour int, events bigint);
        create view calendar as
        with days as (select day, events, null as set_aside from hours),
        span as ({{ day_span('days') }}),
        verdict as ({{ last_day_verdict('hours', 'span') }})
        select * from span left join verdict on true
    {% endset %}
    {% do run_query(view) %}
{% endmacro %}
"""


@pytest.fixture(scope="module")
def calendar(tmp_path_factory):
    """From rows of day, hour and events to the first day, the first day that is not whole, and any refusal."""
    folder = tmp_path_factory.mktemp("calendar")
    copy_macros(default_project(), folder)
    (folder / "macros/calendar_view.sql").write_text(CALENDAR)
    Dbt(folder, {}).operation("calendar_view")
    with duckdb.connect(folder / "warehouse.duckdb") as connection:

        def judge(rows):
            connection.register("given", pd.DataFrame(rows, columns=["day", "hour", "events"]))
            connection.execute(f"delete from hours; insert into hours select day + {MONDAY}, hour, events from given")
            ((first, last, refusal, is_cut_short),) = connection.sql("from calendar").fetchall()
            return refusal or (first - MONDAY, last - MONDAY + (not is_cut_short))

        yield judge


def open_on(days, hourly=60, hours=range(8, 22)):
    return [(day, hour, hourly) for day in days for hour in hours]


def trade(days):
    """Nearly idle at weekends, which end early."""
    return open_on(d for d in days if d % 7 < 5) + open_on((d for d in days if d % 7 >= 5), 8, [8, 9])


def dates(days, events=900):
    return [(day, 0, events) for day in days]


MONTH = open_on(range(30))
SMALL = open_on(range(60), 3, [9, 13, 18])
LOGS = {
    "pre-orders": (MONTH + open_on(range(30, 51), 3, [12]), 0, 30),
    "pre-orders of a million a day": (open_on(range(30), 70_000) + open_on(range(30, 90), 900), 0, 30),
    "pre-orders at ten a day": (SMALL + open_on([64, 71, 80], 2, [12]), 0, 60),
    "pre-orders beside quiet weekends": (trade(range(24)) + open_on(range(24, 45), 9, [12]), 0, 24),
    "a thin last day at all hours": (MONTH + open_on([30], 1), 0, 30),
    "one row two days ahead": ([*MONTH, (31, 12, 1)], 0, 30),
    "one row two days after a short log": ([*open_on(range(3)), (4, 12, 1)], 0, 3),
    "mistyped years at ten a day": ([*SMALL, (400, 12, 8), (410, 9, 5), (-340, 9, 4)], 0, 60),
    "a tenth of the rows in 1970, and some in 2099": ([*MONTH, (-MONDAY, 0, 2500), (27_000, 0, 900)], 0, 30),
    "a few rows before the start": ([*MONTH, (-1, 23, 20), (-9, 1, 5)], 0, 30),
    "a quiet weekend": (trade(range(28)), 0, 28),
    "a first quiet weekend": (trade(range(7)), 0, 7),
    "a quiet weekend and Monday's first hour": ([*trade(range(28)), (28, 8, 5)], 0, 28),
    "half a Tuesday after quiet weekends": (trade(range(29)) + open_on([29], hours=range(8, 14)), 0, 29),
    "half a Tuesday where Saturdays close at noon": (
        open_on(d for d in range(29) if d % 7 != 5) + open_on([5, 12, 19, 26], 200, range(8, 12)) + [(29, 13, 400)],
        0,
        29,
    ),
    "a Sunday without the last order after four": (
        open_on(d for d in range(27) if d % 7 < 6)
        + open_on([6, 13, 20, 27], hours=range(10, 16))
        + [(6, 16, 8), (13, 16, 30), (20, 16, 50)],
        0,
        28,
    ),
    "half a Tuesday in dates": (dates(range(29)) + dates([29], 500), 0, 29),
    "a quiet Sunday in dates": (dates(d for d in range(28) if d % 7 < 6) + dates([6, 13, 20, 27], 20), 0, 28),
    "a day after Easter": (MONTH + open_on([34]), 0, 35),
    "two days after the holidays": (MONTH + open_on([44, 45]), 0, 46),
    "a week after the closed season": (MONTH + open_on(range(200, 207)), 0, 207),
    "a quiet season": (MONTH + open_on(range(30, 120), 8), 0, 120),
    "a large order a year ahead at ten a day": ([*SMALL, (400, 12, 25)], 0, 60),
    "a small beginning": (open_on(range(20), 30, [12]) + open_on(range(20, 50)), 0, 50),
    "a bulk import on the first day": ([(0, 12, 500_000), *open_on(range(1, 8))], 0, 8),
    "a monthly billing run": (dates([0, 31, 59, 90]), 0, 91),
    "one day": (open_on([0]), 0, 1),
}


@pytest.mark.parametrize("name", LOGS)
def test_the_first_day_and_the_cutoff(calendar, name):
    rows, first_day, cutoff = LOGS[name]
    assert calendar(rows) == (first_day, cutoff)


IN_DOUBT = {
    "a busy day a year on": (MONTH + open_on([394], 140), 30, 395),
    "a launch date": ([*MONTH, (42, 0, 450)], 30, 43),
    "months of pre-orders": (MONTH + open_on(range(30, 150), 20, [12]), 30, 150),
    "a day's worth a month on, at ten a day": ([*SMALL, (89, 12, 6)], 60, 90),
    "two days after six weeks, at ten a day": (SMALL + open_on([102, 103], 3, [9, 13, 18]), 60, 104),
    "a pre-order at one order a day": (dates(range(60), 2) + dates([85], 2), 60, 86),
}


@pytest.mark.parametrize("name", IN_DOUBT)
def test_where_the_end_is_in_doubt_both_cutoffs_are_offered(calendar, name):
    rows, *cutoffs = IN_DOUBT[name]
    offered = re.findall(r"--cutoff ([-\d]+)", calendar(rows))
    assert offered == [str(date(1970, 1, 1) + timedelta(MONDAY + day)) for day in cutoffs]


def test_an_ordinary_log_of_any_size_keeps_its_days(calendar):
    chance = random.Random(0)
    for daily_orders in (1, 2, 4, 10, 30, 100) * 4:
        moments = [(chance.randrange(60), chance.randrange(7, 23)) for _ in range(60 * daily_orders)]
        first_day, cutoff = calendar([(day, hour, chance.randint(1, 5)) for day, hour in moments])
        assert first_day == min(moments)[0]
        assert cutoff >= max(moments)[0]
