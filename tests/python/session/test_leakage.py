"""What the backtest may not see changes none of its candidates or features."""

import shutil

import numpy as np
import pytest

from support import edited_project, nextbuy, query, table

pytestmark = pytest.mark.slow

# Item statistics from the whole log, the hidden ends included.
LEAK = (
    "models/session/features/int_session__items.sql",
    "select * from {{ ref('int_session__known_events') }}",
    "select * from {{ ref('stg_session__events') }} cross join (values (true), (false)) as cutoffs (is_backtest)",
)


@pytest.fixture(scope="module")
def scrambled(sample_run, tmp_path_factory):
    """The sample as Parquet, with another item, type and time for every event that the backtest may not see.

    How many events a held-out session has decides where it is cut, so those of unseen items stay as they are.
    """
    events = query(
        sample_run("session").out,
        """select session_key as session, events.item_key as aid, events.instant_ms as ts, events.event_type as type,
            is_test, events.instant_ms < cutoff_ms as is_history,
            is_test or coalesce(is_hidden, start_ms < cutoff_ms and not is_history) as is_secret
        from main_work.stg_session__events as events
        inner join main_work.stg_session__sessions using (session_key)
        left join main_work.stg_session__cut_events using (session_key, position)
        cross join (from session_folds where role = 'test')
        order by session_key, position""",
    )
    rng, secret = np.random.default_rng(0), events["is_secret"]
    events.loc[secret, "aid"] = rng.choice(events.loc[events["is_history"], "aid"], secret.sum())
    events.loc[secret, "type"] = rng.choice(["clicks", "carts", "orders"], secret.sum())
    events.loc[secret.groupby(events["session"]).cummax(), "ts"] += 3_600_000
    data = tmp_path_factory.mktemp("scrambled")
    for is_test, part in events.groupby("is_test"):
        part[["session", "aid", "ts", "type"]].to_parquet(data / ("test.parquet" if is_test else "train.parquet"))
    return data


def backtest_features(out):
    return table(out, "session_features", "role != 'predict'").filter(regex="^(?!label_)")


def build(data, out, *options):
    nextbuy("run", "session", data, "--out", out, "--set", "rankers=false", *options)
    return backtest_features(out)


def test_hidden_events_change_no_feature(sample_run, scrambled, tmp_path):
    before = backtest_features(sample_run("session").out)
    assert len(before) > 10_000
    assert build(scrambled, tmp_path / "out").equals(before)


def test_a_planted_leak_changes_them_and_check_names_it(sample_run, scrambled, tmp_path):
    project = edited_project(tmp_path / "project", LEAK)
    before = build(sample_run("session").data, tmp_path / "before", "--project", project)
    assert not build(scrambled, tmp_path / "after", "--project", project).equals(before)
    assert "item_cart_rate" in nextbuy("check", "session", "--out", tmp_path / "before", ok=False).stdout


def test_check_finds_no_leak(sample_run, tmp_path):
    out = shutil.copytree(sample_run("session").out, tmp_path / "out")
    assert "No leak found" in nextbuy("check", "session", "--out", out).stdout
