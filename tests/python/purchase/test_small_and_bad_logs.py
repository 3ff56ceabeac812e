import pandas as pd
import pytest

from support import nextbuy, table

HEADER = "user_id,item_id,behavior_type,item_category,time\n"
ONE_DAY = HEADER + "1,7,3,1,2014-12-18 20\n1,8,3,1,2014-12-18 21\n1,8,4,1,2014-12-18 22\n007,7,3,1,2014-12-18 23\n"


def run_on(tmp_path, text, *options, ok=True):
    (tmp_path / "log.csv").write_text(text)
    return nextbuy("run", "purchase", tmp_path / "log.csv", "--out", tmp_path / "out", *options, ok=ok)


def test_one_day_gives_a_rule_and_says_so(tmp_path):
    result = run_on(tmp_path, ONE_DAY + "2,7,3,1,1970-03-01 00\n2,7,3,1,2037-01-01 00\n")
    assert (tmp_path / "out/submission.csv").read_text() == "user_id,item_id\n1,7\n007,7\n"
    for said in ("No test score", "Too little data to learn from", "Predicting 2014-12-19", "2 rows set aside: stray"):
        assert said in result.stdout


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (ONE_DAY.replace("1,7,3,", "1,7,shrug,"), [], '"shrug" (1 rows). Map each with --behavior'),
        (ONE_DAY.replace("item_id", "item_di"), [], "item_di"),
        pytest.param(HEADER, [], "no rows", marks=pytest.mark.slow),
        pytest.param(ONE_DAY, ["--cutoff", "2001-01-01"], "no usable events before the cutoff", marks=pytest.mark.slow),
        pytest.param(ONE_DAY, ["--cutoff", "2014-13-45"], "2014-13-45", marks=pytest.mark.slow),
        pytest.param(ONE_DAY, ["--set", "max_user_events=2"], "User 1 has 3 events", marks=pytest.mark.slow),
        (ONE_DAY, ["--set", "horizn=2"], "Did you mean horizon?"),
        (ONE_DAY, ["--lookahead"], "no setting lookahead"),
    ],
)
def test_bad_input_is_refused_with_its_cause(tmp_path, text, options, cause):
    message = run_on(tmp_path, text, *options, ok=False).stderr
    assert cause in message
    assert "dbt stopped" not in message
    assert not (tmp_path / "out/submission.csv").exists()


def test_a_missing_file_is_named(tmp_path):
    assert "nowhere.csv" in nextbuy("run", "purchase", tmp_path / "nowhere.csv", "--out", tmp_path, ok=False).stderr


def test_score_counts_distinct_pairs(tmp_path):
    (tmp_path / "mine.csv").write_text("user_id,item_id\n1,7\n1,7\n1,8\n2,7\n")
    (tmp_path / "truth.csv").write_text("user_id,item_id\n1,7\n3,9\n")
    lines = nextbuy("score", "purchase", tmp_path / "mine.csv", tmp_path / "truth.csv").stdout.splitlines()
    expected = {"score": "0.4000", "precision": "0.3333", "recall": "0.5000", "hits": "1", "predicted": "3"}
    assert dict(map(str.split, lines)) == expected | {"actual": "2"}


@pytest.mark.slow
def test_a_log_that_stops_at_noon_predicts_that_day(sample_run, tmp_path):
    log = pd.read_csv(sample_run("purchase").data / "tianchi_mobile_recommend_train_user.csv", dtype=str)
    text = log[log.time.between("2014-12-15", "2014-12-18 11")].to_csv(index=False)
    assert "incomplete last day" in run_on(tmp_path, text).stdout
    folds = table(tmp_path / "out", "purchase_folds")
    assert folds.role.tolist() == ["predict", "validate", "train"]
    assert folds.first_date[0] == pd.Timestamp("2014-12-18")
