"""Logs that are short, or lack items, prices or purchases."""

from datetime import date, timedelta

import pandas as pd
import pytest

from support import nextbuy, query, table


def write(folder, header, rows):
    lines = [f"{user},{date(2024, 1, 1) + timedelta(day)}{rest}" for user, day, rest in rows]
    (folder / "log.csv").write_text("\n".join([header, *lines]) + "\n")
    return folder / "log.csv"


def test_a_log_too_short_to_judge_gets_the_rule_and_segments_by_own_rhythm(tmp_path):
    days = {"daily": range(70), "paused": range(65), "gone": range(40), "monthly": (3, 33, 63), "first": (68,)}
    log = write(tmp_path, "customer,date", [(user, day, "") for user, own in days.items() for day in own])
    said = nextbuy("run", "customer", log, "--out", tmp_path / "out", "--horizon", 60).stdout
    for words in ("span 70 day(s)", "takes 90", "rule bg_nbd makes the submission", "no expected spend"):
        assert words in said
    found = pd.read_csv(tmp_path / "out/submission.csv", index_col="user_id")
    # Six days away is long for the one, and seven are nothing to the other.
    assert found.segment.to_dict() == {
        "daily": "active",
        "paused": "lapsed",
        "gone": "lapsed",
        "monthly": "active",
        "first": "new",
    }
    assert found.buy_probability["daily"] > 0.9 > 0.1 > found.buy_probability["gone"]
    assert found.expected_spend.isna().all()


@pytest.mark.slow
def test_a_log_without_purchases_is_refused(tmp_path):
    log = write(tmp_path, "customer,date,behavior", [(user, day, ",view") for user in "ab" for day in range(9)])
    assert "no purchases" in nextbuy("run", "customer", log, "--out", tmp_path / "out", ok=False).stderr


@pytest.mark.slow
def test_under_four_horizons_the_last_period_is_split_by_customer(sample_run, tmp_path):
    log = pd.read_csv(sample_run("customer").data / "events.csv").drop(columns=["item_id", "price"])
    log.to_csv(tmp_path / "log.csv", index=False)
    out = tmp_path / "out"
    assert (
        "split by customer" in nextbuy("run", "customer", tmp_path / "log.csv", "--out", out, "--horizon", 180).stdout
    )
    folds = table(out, "customer_folds")
    assert folds.role.tolist() == ["predict", "test", "validate", "train", "train"]
    assert (folds.cutoff_day[0] - folds.cutoff_day).tolist() == [0, 180, 180, 180, 360]
    shared = table(out, "customer_features", "fold_id in (1, 2, 3)")
    assert shared.user_id.is_unique
    assert len(shared) == folds.customers[1]
    assert table(out, "customer_scoreboard", "chosen").method.tolist() == ["model", "model"]
    assert table(out, "customer_submission").expected_spend.isna().all()


def test_train_folds_end_before_the_judged_periods(sample_run):
    spans = "select role, min(cutoff_day) as first, max(last_day) as last from customer_folds group by role order by 2"
    found = query(sample_run("customer").out, spans)
    assert found.role.tolist() == ["train", "validate", "test", "predict"]
    assert (found["last"][:-1] + 1).tolist() == found["first"][1:].tolist()


@pytest.mark.slow
def test_named_columns_are_features_from_before_the_cutoff(tmp_path):
    rows = [(user, day, f",{'web' if day < 25 else 'app'},{day}") for user in "ab" for day in range(60)]
    (tmp_path / "users.csv").write_text("customer,tier\na,gold\n")
    flags = ("--users", tmp_path / "users.csv", "--feature", "tier", "--feature", "channel", "--feature", "wait")
    log = write(tmp_path, "customer,date,channel,wait", rows)
    nextbuy("run", "customer", log, "--out", tmp_path / "out", "--horizon", 20, *flags)
    found = query(
        tmp_path / "out",
        """select distinct role = 'predict', user_id, coalesce(feature_tier__user, ''), feature_channel__user,
        feature_wait__user from customer_features where past_days >= 40 order by all""",
    )
    assert found.to_numpy().tolist() == [
        [False, "a", "gold", "web", 19.5],
        [False, "b", "", "web", 19.5],
        [True, "a", "gold", "app", 29.5],
        [True, "b", "", "app", 29.5],
    ]
