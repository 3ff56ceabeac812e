"""On an own log, the backtest, the live run and session_outcomes ask one question. The answers are worked by hand."""

import pandas as pd
import pytest

from support import nextbuy, query, table

# Kim closes each day at 22:00, so the test fold of the whole log is cut where the log up to 4 May ends.
KIM = [
    ("kim", f"k{day}", item, "view", f"{day} {time}")
    for day in range(1, 6)
    for item, time in [("tea", "21:50"), ("cup", "22:00")]
]
OTHERS = [
    ("ann", "a1", "tea", "view", "4 09:00"),
    ("ann", "a2", "tea pot", "view", "4 12:00"),
    ("ann", "a3", "jam", "view", "5 08:00"),
    ("ann", "a3", "cup", "view", "5 08:01"),
    ("ann", "a3", "jam", "cart", "5 08:02"),
    ("ann", "a4", "cup", "buy", "5 15:00"),
    ("bob", "b1", "cup", "view", "4 21:55"),
    ("bob", "b1", "tea", "view", "4 22:05"),
    ("bob", "b2", "cup", "cart", "5 10:00"),
    ("eve", "e1", "cup", "view", "4 15:00"),
    (None, "x1", "tea", "view", "4 10:00"),
    (None, "x2", "tea", "view", "4 21:58"),
    (None, "x2", "cup", "view", "4 22:10"),
]
ASKED = {"a2", "b1", "e1", "k4", "x2"}


def log_of(rows):
    log = pd.DataFrame(rows, columns=["user_id", "session_id", "item_id", "behavior", "time"])
    return log.assign(time=pd.to_datetime("2024-05-" + log["time"], format="%Y-%m-%d %H:%M"))


def milliseconds(time):
    return pd.Timestamp(time).value // 10**6


@pytest.fixture(scope="module")
def days(tmp_path_factory):
    """A run on the evening of 4 May, and another into the same folder a day later."""
    folder = tmp_path_factory.mktemp("days")
    log, out = log_of(KIM + OTHERS), folder / "out"
    log[log["time"] <= "2024-05-04 22:00"].to_csv(folder / "first.csv", index=False)
    log.to_csv(folder / "second.csv", index=False)
    said = nextbuy("run", "session", folder / "first.csv", "--out", out).stdout
    answers = table(out, "session_answers")
    nextbuy("run", "session", folder / "second.csv", "--out", out)
    return said, answers, out


def test_each_visitor_with_a_future_is_predicted_for_once(days):
    said, answers, _ = days
    assert set(answers["session_id"]) == ASKED
    assert "from 2024-05-01 to 2024-05-04" in said
    assert "the rest of 3 sessions that may still be open, and the next visit after 2" in said
    assert "1 sessions of the last 24 hours are not predicted for" in said


def test_answers_keep_an_id_with_a_space_whole(days):
    listed = days[1].query("session_id == 'a2' and objective == 'clicks'").sort_values("position")
    assert listed[["user_id", "item_id"]].to_numpy().tolist() == [["ann", "tea pot"], ["ann", "tea"], ["ann", "cup"]]


def test_the_label_periods_follow_one_another(days):
    periods = query(days[2], "select labels_from_ms, labels_to_ms from session_folds where is_backtest order by 1")
    ends = [milliseconds(f"2024-05-0{day} 22:00") + 1 for day in (2, 3, 4, 5)]
    assert periods.to_numpy().tolist() == [ends[0:2], ends[1:3], ends[2:4]]


def test_the_backtest_asks_about_the_same_visitors_and_what_they_did_next(days):
    out = days[2]
    assert set(table(out, "session_features", "role = 'test'")["session_id"]) == ASKED
    labels = query(
        out,
        """select session_id, objective, text_id from main_work.int_session__labels as labels
        inner join main_work.int_session__targets using (fold_id, session_key)
        inner join main_work.stg_session__ids on item_key = text_key
        where labels.role = 'test' order by all""",
    )
    assert labels.to_numpy().tolist() == [
        ["a2", "carts", "jam"],
        ["a2", "clicks", "jam"],
        ["b1", "clicks", "tea"],
        ["k4", "clicks", "tea"],
        ["x2", "clicks", "cup"],
    ]
    segments = table(out, "session_breakdown", "role = 'test' and dimension = 'segment' and method = 'covisitation'")
    assert segments.set_index("slice")["actual"].to_dict() == {"next visit": 3, "open session, one event seen": 2}


def test_the_backtest_scores_what_the_live_lists_then_scored(days):
    """Every list holds tea and cup, and none jam: three clicks of four, no cart of one, and no orders."""
    expected = [pytest.approx(0.1 * 3 / 4 / (0.1 + 0.3)), 3, 5]
    backtest = table(days[2], "session_scoreboard", "role = 'test' and chosen")
    for result in (backtest, table(days[2], "session_outcomes")):
        assert result[["score", "hits", "actual"]].to_numpy().tolist() == [expected]


@pytest.mark.slow
def test_a_late_row_moves_nothing_and_a_lasting_id_is_a_visitor(tmp_path):
    """Sixty cookies each look in twice a day for ten days, the last of them at 17:00."""
    rows = [
        (None, f"c{cookie}", f"item{(cookie + day) % 7}", "view", f"{day} {hour + cookie % 5}:00")
        for cookie in range(60)
        for day in range(1, 11)
        for hour in (7, 13)
    ]
    log_of([*rows, (None, "c0", "late", "view", "12 12:00")]).drop(columns="user_id").to_csv(tmp_path / "log.csv")
    said = nextbuy("run", "session", tmp_path / "log.csv", "--out", tmp_path / "out", "--preset", "quick").stdout
    assert "1 rows set aside: stray time" in said
    answers = table(tmp_path / "out", "session_answers")
    assert answers["session_id"].nunique() == 60
    assert "late" not in set(answers["item_id"])
    live = table(tmp_path / "out", "session_folds", "role = 'predict'")
    assert live["cutoff_ms"].item() == milliseconds("2024-05-10 17:00") + 1
    assert table(tmp_path / "out", "session_scoreboard", "role = 'test' and chosen")["score"].item() == 1
