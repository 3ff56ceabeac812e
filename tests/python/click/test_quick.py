"""The quick preset leaves out the running counts, unless a saved model needs them."""

import json

import pytest

from support import nextbuy, table


def counts_in(out):
    return [name for name in table(out, "click_features", "false").columns if name.endswith("_so_far")]


def test_the_other_features_stay_as_they_are(sample_run):
    default, quick = sample_run("click").out, sample_run("click", "--preset", "quick").out
    assert len(counts_in(default)) == 13
    assert table(quick, "click_features").equals(table(default, "click_features").drop(columns=counts_in(default)))


@pytest.mark.slow
def test_a_saved_model_that_does_not_name_the_setting_gets_its_counts(sample_run, tmp_path):
    run = sample_run("click", "--preset", "quick", "--set", "running_counts=true")
    saved = json.loads((run.out / "model.json").read_text())
    del saved["settings"]["click_running_counts"]
    (tmp_path / "model.json").write_text(json.dumps(saved))
    nextbuy("predict", "click", run.data, "--out", tmp_path)
    assert (tmp_path / "submission.csv").read_bytes() == (run.out / "submission.csv").read_bytes()
