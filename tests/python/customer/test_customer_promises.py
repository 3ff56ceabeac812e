"""No leakage, the same output for the same input, and predictions that stay as made."""

import shutil

import pandas as pd
import pytest

from support import edited_project, nextbuy, query, table

pytestmark = pytest.mark.slow


def rewritten(run, folder, change):
    change(pd.read_csv(run.data / "events.csv")).to_csv(folder / "events.csv", index=False)
    return folder / "events.csv"


def test_what_happens_after_a_cutoff_changes_nothing_before_it(sample_run, tmp_path):
    run = sample_run("customer")

    def change(log):
        later = log.time >= "2025-06-01"
        return log.assign(user_id=log.user_id + 7 * later, price=log.price * (1 + later))

    nextbuy("run", "customer", rewritten(run, tmp_path, change), "--out", tmp_path / "out")
    before, after = (table(out, "customer_features", "fold_id > 0") for out in (run.out, tmp_path / "out"))
    labels = list(before.filter(like="label_"))
    pd.testing.assert_frame_equal(before.drop(columns=labels), after.drop(columns=labels), check_exact=True)
    assert set(before.fold_id[(before[labels] != after[labels]).any(axis="columns")]) == {1}
    before, after = (table(out, "customer_predictions", "fold_id > 0") for out in (run.out, tmp_path / "out"))
    pd.testing.assert_frame_equal(before, after, check_exact=True)


def test_check_passes_the_project_and_finds_a_planted_leak(sample_run, tmp_path):
    out = shutil.copytree(sample_run("customer").out, tmp_path / "out")
    assert "No leak found" in nextbuy("check", "customer", "--out", out).stdout
    leak = ("models/customer/features/int_customer__histories.sql", "max(revenue) as", "max(peak) as")
    peak = (leak[0], " as place,", " as place, max(revenue) over (partition by user_key) as peak,")
    project = edited_project(tmp_path / "project", leak, peak)
    said = nextbuy("check", "customer", "--out", out, "--project", project, ok=False).stdout
    assert [line.split(":")[0].strip() for line in said.splitlines() if "differ" in line] == ["largest_over_mean_spend"]


def test_row_order_threads_and_steps_change_nothing(sample_run, tmp_path):
    run = sample_run("customer")
    shuffled = rewritten(run, tmp_path, lambda log: log.sample(frac=1, random_state=0))
    nextbuy(
        "run", "customer", shuffled, "--out", tmp_path / "out", "--set", "threads=1", "--set", "partition_rows=9000"
    )
    assert (tmp_path / "out/submission.csv").read_bytes() == (run.out / "submission.csv").read_bytes()


def test_a_prediction_stays_as_made_and_is_judged_when_its_days_arrive(sample_run, tmp_path):
    run, out = sample_run("customer"), tmp_path / "out"
    nextbuy("run", "customer", run.data, "--out", out, "--cutoff", "2025-06-01", "--preset", "quick")
    made = table(out, "customer_history")
    nextbuy("train", "customer", "--out", out, "--set", "lightgbm.num_leaves=3")
    assert table(out, "customer_submission").buy_probability.tolist() != made.buy_probability.tolist()

    said = nextbuy("predict", "customer", run.data, "--out", out).stdout
    pd.testing.assert_frame_equal(table(out, "customer_history", "first_date = '2025-06-01'"), made)
    truth = table(run.out, "customer_features", "role = 'test'").merge(made, on="user_id")
    ranks = truth.buy_probability.rank()[truth.label_buy == 1]
    auc = (ranks.mean() - (len(ranks) + 1) / 2) / (len(truth) - len(ranks))
    outcomes = table(out, "customer_outcomes")
    assert outcomes[["score", "actual", "actual_spend"]].to_numpy().tolist() == [
        pytest.approx([auc, len(ranks), truth.label_spend.sum()])
    ]
    assert f"really scored {auc:.4f}" in said

    buyer = truth.user_id[truth.label_buy == 1].iloc[0]
    said = nextbuy("predict", "customer", run.data, "--out", out, "--set", f"exclude_users=[{buyer}]").stdout
    pd.testing.assert_frame_equal(table(out, "customer_outcomes"), outcomes)

    assert (
        "has seen the purchases"
        in nextbuy("predict", "customer", run.data, "--out", out, "--cutoff", "2025-05-01").stdout
    )
    assert len(query(out, "select distinct first_date from customer_history")) == 2
