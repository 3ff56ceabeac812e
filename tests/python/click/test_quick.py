"""The quick preset leaves out the running counts, unless a saved model needs them."""

from support import table


def counts_in(out):
    return [name for name in table(out, "click_features", "false").columns if name.endswith("_so_far")]


def test_the_other_features_stay_as_they_are(sample_run):
    default, quick = sample_run("click").out, sample_run("click", "--preset", "quick").out
    assert len(counts_in(default)) == 13
    assert table(quick, "click_features").equals(table(default, "click_features").drop(columns=counts_in(default)))
