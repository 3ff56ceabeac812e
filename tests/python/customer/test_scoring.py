"""`nextbuy score`, on five customers worked out by hand, and the scoreboard against the textbook."""

import json
import math

import numpy as np
import pytest

from support import nextbuy, query, table

TRUTH = "user,buys,spend\na,1,30\nb,0,0\nc,1,10\nd,0,0\ne,0,0\n"
# b and c tie, e is missing, and z is no customer of the truth.
SUBMISSION = """user_id,buy_probability,expected_orders,expected_spend,segment
a,0.8,2,5,active
b,0.5,1,7,new
c,0.5,1,1,new
d,0.2,1,1,lapsed
z,0.9,1,99,new
"""


def scored(folder, submission, truth, ok=True):
    (folder / "s.csv").write_text(submission)
    (folder / "t.csv").write_text(truth)
    return nextbuy("score", "customer", folder / "s.csv", folder / "t.csv", "--json", ok=ok)


def test_every_measure_of_a_small_submission(tmp_path):
    found = json.loads(scored(tmp_path, SUBMISSION, TRUTH).stdout)
    expected = {
        "score": 5.5 / 6,
        "log_loss": -math.log(0.8 * 0.5 * 0.5 * 0.8) / 5,
        "brier_skill": 1 - 0.58 / 5 / (0.4 * 0.6),
        # Ranks about the middle: a is +1 and c is -0.5, where +2 and +1 were right.
        "spend_gini": (30 - 5) / (60 + 10),
        "top_tenth_spend_share": 0,
        "hits": 1,
        "actual": 2,
    }
    assert {name: found[name] for name in expected} == pytest.approx(expected)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("submission", "truth", "words"),
    [
        (TRUTH, SUBMISSION, "Give the submission first"),
        (SUBMISSION + "a,0.1,1,1,new\n", TRUTH, "a customer twice"),
        (SUBMISSION.replace("0.8", "80"), TRUTH, "not between 0 and 1"),
    ],
)
def test_files_that_cannot_be_meant_are_refused(tmp_path, submission, truth, words):
    assert words in scored(tmp_path, submission, truth, ok=False).stderr


def test_the_scoreboard_has_delongs_auc_and_interval(sample_run):
    out = sample_run("customer").out
    rows = query(
        out,
        """select method, score, label_buy from customer_predictions
        inner join customer_features using (fold_id, role, user_key) where role = 'test'""",
    )
    board = table(out, "customer_scoreboard", "role = 'test'").set_index("method")
    assert set(board.index) == {"model", "bg_nbd", "recency", "recent_frequency", "last_period"}
    for method, own in rows.groupby("method"):
        buyers, others = (own.score[own.label_buy == label].to_numpy() for label in (1, 0))
        wins = (1 + np.sign(buyers[:, None] - others)) / 2
        error = math.sqrt(wins.mean(1).var() / len(buyers) + wins.mean(0).var() / len(others))
        assert board.score[method] == pytest.approx(wins.mean(), abs=1e-7)
        assert board.score_high[method] - board.score_low[method] == pytest.approx(2 * 1.96 * error, rel=0.2)


def test_the_live_prediction_comes_true(sample_run):
    run = sample_run("customer")
    found = json.loads(nextbuy("score", "customer", run.out / "submission.csv", run.truth, "--json").stdout)
    rule = table(run.out, "customer_scoreboard", "role = 'test' and method = 'recency'").score[0]
    assert found["score"] > rule
    assert found["expected_buyers"] == pytest.approx(found["actual"], rel=0.1)
    assert found["expected_spend"] == pytest.approx(found["actual_spend"], rel=0.3)
    assert not (run.out / "recommendations.csv").exists()
