"""`predict` stages only the days that changed, and gives what a fresh folder would."""

import shutil

import duckdb
import pandas as pd
import pytest

from support import edited_project, nextbuy, query, table

LOG = "tianchi_mobile_recommend_train_user.csv"
ITEMS = "tianchi_mobile_recommend_train_item.csv"
STAGED = ("main_work.stg_log__events", "main_work.int_log__pair_days")
FIRST_DAY = "2014-11-18"


def add_a_day(log, items):
    return pd.concat([log, log[log.time >= "2014-12-18"].replace({"time": {"-12-18": "-12-19"}}, regex=True)]), items


def move_an_old_event(log, items):
    row = log.index[log.time.str.startswith("2014-12-10")][0]
    log.loc[row, "item_id"] = items.item_id[0]
    return log, items


CHANGES = {
    "a new day": (add_a_day, "2014-12-19"),
    "an old event changed": (move_an_old_event, "2014-12-10"),
    "the last day gone": (lambda log, items: (log[log.time < "2014-12-18"], items), "2014-12-18"),
    "the first day gone": (lambda log, items: (log[log.time >= "2014-11-19"], items), FIRST_DAY),
    "other items": (lambda log, items: (log, items[::2]), FIRST_DAY),
}


def marked_copy(run, out):
    """A copy whose staged events are marked, which tells them from those built anew."""
    shutil.copytree(run.out, out)
    with duckdb.connect(out / "warehouse.duckdb") as connection:
        connection.execute(f"update {STAGED[0]} set geohash = coalesce(geohash, '') || '!'")
    return out


def kept_days(out):
    return set(query(out, f"select distinct day from {STAGED[0]} where geohash like '%!'").day)


@pytest.mark.parametrize(
    "change", [pytest.param(name, marks=[pytest.mark.slow] * (name != "an old event changed")) for name in CHANGES]
)
def test_days_are_kept_up_to_the_first_change(sample_run, tmp_path, change):
    run, data, fresh = sample_run("purchase"), tmp_path / "data", tmp_path / "fresh"
    rewrite, first_new = CHANGES[change]
    for folder in (data, fresh):
        folder.mkdir()
    files = rewrite(*(pd.read_csv(run.data / name, dtype=str) for name in (LOG, ITEMS)))
    for name, rows in zip((LOG, ITEMS), files, strict=True):
        rows.to_csv(data / name, index=False)
    shutil.copy(run.out / "model.json", fresh)
    out = marked_copy(run, tmp_path / "out")
    nextbuy("predict", "purchase", data, "--out", out, "--set", "partition_rows=20000")
    nextbuy("predict", "purchase", data, "--out", fresh)

    first, new = ((pd.Timestamp(day) - pd.Timestamp(0)).days for day in (FIRST_DAY, first_new))
    assert kept_days(out) == set(range(first, new))
    unmarked = f"select * replace (nullif(rtrim(geohash, '!'), '') as geohash) from {STAGED[0]} order by all"
    assert query(out, unmarked).equals(query(fresh, unmarked))
    assert table(out, STAGED[1]).equals(table(fresh, STAGED[1]))


@pytest.mark.slow
def test_edited_sql_keeps_no_day(sample_run, tmp_path):
    run = sample_run("purchase")
    edit = ("models/log/int_log__pair_days.sql", "18 * 60", "19 * 60")
    out, project = marked_copy(run, tmp_path / "out"), edited_project(tmp_path / "project", edit)
    nextbuy("predict", "purchase", run.data, "--out", out, "--project", project)
    assert kept_days(out) == set()
