"""The SQL features agree with the pandas version of the recipe, and that with the Polars one."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from benchmarks.peers import click_pandas, click_polars, click_recipe
from support import table


def assert_agree(found, expected):
    names = [name for name in expected if name not in click_recipe.WORKING_COLUMNS]
    assert len(names) > 60
    expected = expected.loc[found.index]
    for name in names:
        assert expected[name].notna().any(), name
        if expected[name].dtype == "str":
            assert found[name].astype("str").equals(expected[name]), name
        else:
            # Skew and kurtosis are small differences of larger sums.
            np.testing.assert_allclose(found[name].astype(float), expected[name], rtol=1e-5, atol=1e-4, err_msg=name)


def in_pandas(data, lookahead, labelled_only=False):
    rows = click_pandas.read(data)
    return click_pandas.features(rows.dropna(subset="target") if labelled_only else rows, data, lookahead).set_index(
        "id"
    )


def test_default_features(sample_run):
    run = sample_run("click")
    found = table(run.out, "click_features").set_index("impression_id")
    assert_agree(found[found["label"].isna()], in_pandas(run.data, False))
    assert_agree(found[found["label"].notna()], in_pandas(run.data, False, labelled_only=True))


def test_look_ahead_features(sample_run):
    run = sample_run("click", "--lookahead")
    assert_agree(table(run.out, "click_features").set_index("impression_id"), in_pandas(run.data, True))


def test_embeddings_are_means_of_word_vectors(sample_run):
    out = sample_run("click", "--lookahead").out
    rows = table(out, "main_work.int_click__impressions")
    rows = rows.sort_values(["user_key", "instant_ms", "position", "item_key", "impression_key"], ignore_index=True)
    vectors = table(out, "main_work.int_click__word_vectors")
    found = table(out, "click_features").set_index("impression_key")
    for owner, word in click_recipe.EMBEDDINGS:
        words = vectors[vectors["embedding"] == f"{owner}_by_{word}"].set_index("word_key").filter(like="axis_")
        assert len(words) > 1
        means = rows.join(words, on=f"{word}_key").groupby(f"{owner}_key")[list(words)].mean() // 1
        means.columns = means.columns.str.replace("axis", f"ahead_{owner}_by_{word}")
        rows = rows.join(means, on=f"{owner}_key")
    rows["ahead_item_similarity"] = click_pandas.similarity(rows.assign(user=rows["user_key"]))
    expected = rows.set_index("impression_key").filter(like="ahead_").loc[found.index]
    np.testing.assert_allclose(found[list(expected)].astype(float), expected.astype(float), atol=5e-4)


def test_polars_builds_the_same_features(sample_run):
    data = sample_run("click").data
    found = click_polars.features(click_polars.read(data), data, True).collect().to_pandas().set_index("id")
    assert_agree(found, in_pandas(data, True))


@pytest.mark.slow
@pytest.mark.parametrize("peer", ["pandas", "polars"])
def test_a_peer_writes_a_good_submission(sample_run, tmp_path, pytestconfig, peer):
    run, submission = sample_run("click"), tmp_path / "submission.csv"
    command = [sys.executable, "-m", f"benchmarks.peers.click_{peer}", run.data, submission, "--lookahead"]
    subprocess.run(command, check=True, cwd=pytestconfig.rootpath)
    truth = pd.read_csv(run.truth, index_col="id")["target"]
    flags = pd.read_csv(submission, index_col="id")["target"].loc[truth.index]
    assert 2 * (truth * flags).sum() / (truth + flags).sum() > 0.5
