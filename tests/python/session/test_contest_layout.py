"""Runs on files in OTTO's layout."""

import json
import shutil

import pandas as pd
import pytest

from benchmarks.peers import session_pandas, session_polars
from support import nextbuy, query, table


@pytest.fixture
def run(sample_run):
    return sample_run("session")


def read_lists(path):
    return pd.read_csv(path, dtype=str).set_index("session_type")["labels"].str.split().sort_index()


def score(submission, truth):
    return json.loads(nextbuy("score", "session", submission, truth, "--json").stdout)["score"]


def test_each_test_session_gets_three_lists_of_20_distinct_items(run):
    sessions = pd.read_json(run.data / "test.jsonl", lines=True)["session"]
    lists = read_lists(run.out / "submission.csv")
    assert sorted(lists.index) == sorted(f"{s}_{kind}" for s in sessions for kind in ("clicks", "carts", "orders"))
    assert {(len(items), len(set(items))) for items in lists} == {(20, 20)}
    assert '"' not in (run.out / "submission.csv").read_text()


def test_item_cf_agrees_with_pandas_and_polars(run, tmp_path):
    session_pandas.main(run.data, tmp_path / "pandas.csv")
    session_polars.main(run.data, tmp_path / "polars.csv")
    in_sql = query(
        run.out,
        """select session_key || '_' || objective as name,
            list(item_key::text order by score desc, item_key)[:20] as items
        from main_work.int_session__rules where method = 'item_cf' and fold_id = 0 group by all""",
    )
    expected = read_lists(tmp_path / "pandas.csv").to_dict()
    assert {name: list(items) for name, items in in_sql.itertuples(index=False)} == expected
    assert read_lists(tmp_path / "polars.csv").to_dict() == expected


def test_held_out_sessions_are_cut_as_otto_cuts_them(run):
    sessions = query(
        run.out,
        """with cutoff as (select cutoff_ms from session_folds where role = 'test'),
        seen as (select item_key from main_work.stg_session__events, cutoff where instant_ms < cutoff_ms)
        select count(*) as n, count_if(not is_hidden) as k, bool_and(item_key in (from seen)) as all_seen,
            min(instant_ms) >= (from cutoff) as starts_late,
            max(position) filter (not is_hidden) < min(position) filter (is_hidden) as in_order
        from main_work.stg_session__cut_events group by session_key""",
    )
    assert sessions[["all_seen", "starts_late", "in_order"]].all(axis=None)
    assert sessions["k"].between(1, sessions["n"] - 1).all()
    assert (sessions["k"] / sessions["n"]).mean() == pytest.approx(0.5, abs=0.03)


def test_no_candidate_is_lost_or_multiplied(run):
    counts = query(
        run.out,
        """select (select count(*) from main_work.int_session__candidates) as candidates,
            (select count(*) from session_features) as features,
            (select count(*) from session_features where role != 'train') as to_score,
            (select count(*) from session_scores) as scored""",
    ).iloc[0]
    assert counts["candidates"] == counts["features"] > counts["to_score"] == counts["scored"] > 0


def test_the_metric_on_a_case_worked_by_hand(tmp_path):
    first_21 = " ".join(map(str, range(21)))
    (tmp_path / "submission.csv").write_text(
        f"session_type,labels\n1_clicks,0 0 4\n1_carts,{first_21}\n1_orders,{first_21}\n9_clicks,1\n"
    )
    labels = [
        {"session": 1, "labels": {"clicks": 0, "carts": list(range(10, 35)), "orders": [3, 20]}},
        {"session": 2, "labels": {"clicks": 5, "orders": [5]}},
    ]
    (tmp_path / "labels.jsonl").write_text("".join(json.dumps(line) + "\n" for line in labels))
    expected = 0.1 * 1 / 2 + 0.3 * 10 / 20 + 0.6 * 1 / 3
    assert score(tmp_path / "submission.csv", tmp_path / "labels.jsonl") == pytest.approx(expected)


@pytest.mark.slow
def test_the_ranker_beats_covisitation_which_beats_item_cf(tmp_path):
    """Judged on the simulator's own answers, which are more than the test fold has."""
    nextbuy("simulate", "session", tmp_path, "--scale", 0.005)
    nextbuy("run", "session", tmp_path / "data", "--out", tmp_path / "out")
    scores = []
    for method in ("model", "covisitation", "item_cf"):
        query(
            tmp_path / "out",
            f"""select session_key || '_' || objective as session_type,
                array_to_string(list(item_key order by score desc, item_key)[:20], ' ') as labels
            from main_work.int_session__offers where method = '{method}' and fold_id = 0 group by all""",
        ).to_csv(tmp_path / "submission.csv", index=False)
        scores.append(score(tmp_path / "submission.csv", tmp_path / "truth.csv"))
    assert scores[0] > scores[1] > scores[2]


@pytest.mark.slow
def test_threads_partitions_and_the_order_of_lines_change_nothing(run, tmp_path):
    data = shutil.copytree(run.data, tmp_path / "data")
    for file in data.glob("*.jsonl"):
        file.write_text("".join(reversed(file.read_text().splitlines(keepends=True))))
    nextbuy("run", "session", data, "--out", tmp_path / "out", "--set", "threads=1", "--set", "partition_rows=60000")
    for name in ("session_features", "session_scores", "session_scoreboard", "session_item_pairs"):
        pd.testing.assert_frame_equal(table(tmp_path / "out", name), table(run.out, name), check_exact=True)
    assert (tmp_path / "out/submission.csv").read_bytes() == (run.out / "submission.csv").read_bytes()


@pytest.mark.slow
def test_whole_test_sessions_are_cut_and_labelled(run, tmp_path):
    lines = (run.data / "train.jsonl").read_text().splitlines(keepends=True)
    (tmp_path / "data").mkdir()
    (tmp_path / "data/otto-recsys-train.jsonl").write_text("".join(lines[:-400]))
    (tmp_path / "data/otto-recsys-test.jsonl").write_text("".join(lines[-400:]))
    result = nextbuy("run", "session", tmp_path / "data", "--out", tmp_path / "out", "--preset", "quick")
    assert "The test sessions are whole" in result.stdout
    whole = {str(line["session"]): len(line["events"]) for line in map(json.loads, lines[-400:])}
    seen = query(tmp_path / "out", "select distinct session_id, session_events from session_features where fold_id = 0")
    assert len(seen) == len(whole)
    assert (seen["session_events"] < seen["session_id"].map(whole)).all()
    assert 0.3 < table(tmp_path / "out", "session_outcomes")["score"].item() < 0.9
