"""The quick preset leaves out the features that sort the log, unless a saved model needs them."""

from support import table


def test_the_other_features_stay_as_they_are(sample_run):
    default, quick = (table(sample_run("click", *more).out, "click_features") for more in ((), ("--preset", "quick")))
    left_out = set(default) - set(quick)
    assert {name for name in default if name.endswith("_so_far") or name.startswith(("batch_", "prior"))} < left_out
    assert quick.equals(default.drop(columns=left_out))
