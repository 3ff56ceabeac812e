"""What a large log gets, on a small one: folds without the pairs that were barely looked at."""

import pandas as pd
import pytest

from support import query, table

KEYS = ["fold_id", "user_key", "item_key"]


@pytest.fixture(scope="module")
def runs(sample_run):
    return sample_run("purchase").out, sample_run(
        "purchase", "--set", "prune_above=1", "--set", "train_pairs=50000"
    ).out


def test_only_barely_viewed_pairs_go_and_the_rest_keep_their_features(runs):
    whole, pruned = (table(out, "purchase_features", "role <> 'train'") for out in runs)
    is_weak = (whole.pair_interest < 2000) & (whole.pair_carts_7d == 0) & (whole.pair_buys_all == 0)
    assert 0.3 < is_weak.mean() < 0.9
    pd.testing.assert_frame_equal(pruned, whole[~is_weak].reset_index(drop=True), check_exact=True)


def test_train_folds_keep_every_pair_of_much_interest_and_a_tenth_of_little(runs):
    whole, pruned = (table(out, "purchase_features", "role = 'train'").set_index(KEYS) for out in runs)
    pd.testing.assert_frame_equal(pruned, whole.loc[pruned.index], check_exact=True)
    sampled = whole[whole.index.droplevel("item_key").isin(pruned.index.droplevel("item_key"))]
    assert 0.1 < len(sampled) / len(whole) < 0.9
    whole = sampled
    is_kept = pd.Series(whole.index.isin(pruned.index), whole.index)
    assert is_kept[whole.pair_interest >= 8000].mean() == 1
    assert is_kept[whole.pair_interest.between(2000, 2500)].mean() == pytest.approx(0.1, abs=0.03)


def test_pruned_pairs_still_come_before_best_sellers_in_a_list(runs):
    personal = "select user_id, count(*) as n from purchase_recommendations where source = 'personal' group by 1"
    whole, pruned = (query(out, f"{personal} order by 1") for out in runs)
    pd.testing.assert_frame_equal(pruned, whole)
    assert table(runs[1], "purchase_recommendations", "source = 'personal'").score.isna().any()
