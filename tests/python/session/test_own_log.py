"""A shop's own log: sessions given or derived, no test file, and a prediction every day."""

import pandas as pd
import pytest

from nextbuy.simulate import shops
from support import nextbuy, query, table


def columns(**roles):
    return [part for role, name in roles.items() for part in ("--column", f"{role}={name}")]


CLICK_COLUMNS = columns(session="visit", item="product", time="day")


@pytest.fixture(scope="module")
def clicks(tmp_path_factory):
    path = tmp_path_factory.mktemp("clicks") / "clicks.csv"
    shops.click_log(path, sessions=3000)
    return path


def test_sessions_are_derived_from_pauses_and_a_tiny_log_gets_the_default_rule(tmp_path):
    (tmp_path / "log.csv").write_text(
        "user_id,item_id,time\n"
        "ann,tea,2024-05-01 09:00:00\n"
        "ann,cup,2024-05-03 10:00:00\n"
        "ann,pot,2024-05-03 10:30:00\n"
        "ann,tea,2024-05-03 11:00:01\n"
        "ann,tobacco,2024-05-03 11:01:00\n"
        "NA,pot,2024-05-03 11:00:00\n"
        "bob,cup,2024-05-03 11:05:00\n"
        "eve,cup,2024-05-03 11:06:00\n"
        "joe,tea,2037-01-01 00:00:00\n"
    )
    out = tmp_path / "out"
    excluded = ["--set", "exclude_items=[tobacco]", "--set", "exclude_users=[eve]"]
    result = nextbuy("run", "session", tmp_path / "log.csv", "--out", out, *excluded)
    assert "No test score" in result.stdout
    assert "1 rows set aside: stray time" in result.stdout
    lists = pd.read_csv(out / "submission.csv").set_index("session_type")["labels"]
    assert lists.filter(like="_clicks").to_dict() == {
        "ann@1714734001000_clicks": "tea pot cup",
        "bob@1714734300000_clicks": "cup pot tea",
    }


@pytest.mark.slow
def test_tied_times_without_a_sequence_are_refused(clicks, tmp_path):
    result = nextbuy("run", "session", clicks, "--out", tmp_path, *CLICK_COLUMNS, ok=False)
    assert "--column sequence=NAME" in result.stderr


@pytest.mark.slow
def test_a_session_past_the_limit_is_refused(tmp_path):
    times = 1_700_000_000 + pd.RangeIndex(100_001)
    pd.DataFrame({"session_id": "robot", "item_id": times % 977, "time": times}).to_csv(tmp_path / "log.csv")
    result = nextbuy("run", "session", tmp_path / "log.csv", "--out", tmp_path / "out", ok=False)
    assert "Session robot has 100001 events, past the limit of 100000" in result.stderr


@pytest.mark.slow
def test_a_click_log_is_predicted_and_later_scored(clicks, tmp_path):
    log, out = pd.read_csv(clicks), tmp_path / "out"
    last_day = log["day"] == log["day"].max()
    # Each session of the last day is seen up to its first click, and those of the day before end in a new product.
    so_far = log[~last_day | (log["step"] == 1)].copy()
    so_far.loc[(so_far["day"] == so_far.loc[~last_day, "day"].max()) & (so_far["step"] > 1), "product"] = 1
    so_far.to_csv(tmp_path / "so_far.csv", index=False)
    options = [*CLICK_COLUMNS, *columns(sequence="step"), "--set", "active_hours=12"]
    result = nextbuy("run", "session", tmp_path / "so_far.csv", "--out", out, *options)

    assert "no labels for carts or orders" in result.stdout
    assert len(table(out, "main_work.int_session__labels", "item_key = 1")) > 0
    assert table(out, "session_top_n")["recall"].is_monotonic_increasing
    active = set(log.loc[last_day, "visit"])
    assert pd.read_csv(out / "recommendations.csv").groupby("session_id").size().to_dict() == dict.fromkeys(active, 10)
    submitted = pd.read_csv(out / "submission.csv").set_index("session_type")["labels"].str.split()
    assert len(submitted) == 3 * len(active)

    first_submission = (out / "submission.csv").read_bytes()
    nextbuy("predict", "session", tmp_path / "so_far.csv", "--out", out)
    assert (out / "submission.csv").read_bytes() == first_submission
    assert query(out, "select role from session_folds")["role"].tolist() == ["predict"]

    next_day = str(pd.Timestamp(log["day"].max()) + pd.Timedelta(days=1))[:10]
    tomorrow = log[last_day].assign(visit=log["visit"] + 10**7, day=next_day)
    pd.concat([log, tomorrow]).to_csv(tmp_path / "later.csv", index=False)
    nextbuy("predict", "session", tmp_path / "later.csv", "--out", out)
    second_clicks = log[last_day & (log["step"] == 2)]
    hits = [str(click.product) in submitted[f"{click.visit}_clicks"] for click in second_clicks.itertuples()]
    assert table(out, "session_outcomes")["score"].item() == pytest.approx(sum(hits) / len(hits))
