"""The Word2Vec script, on its own Python."""

import numpy as np

from nextbuy.embeddings.script import fit_vectors
from stored.record import FITTED, log
from support import nextbuy


def test_words_of_the_same_sentences_end_up_close_and_rare_ones_get_no_vector():
    chance = np.random.default_rng(0)
    topics = [chance.choice(words, 10) for words in ([1, 2, -3], [2**62, 5, 6]) * 200]
    corpus = (np.concatenate([*topics, [7]]), np.arange(401) * 10)
    (words, vectors), again, (none, _) = fit_vectors([corpus, corpus, (np.array([1, 2]), np.array([0]))], workers=1)
    assert sorted(words) == [-3, 1, 2, 5, 6, 2**62]
    unit = dict(zip(words, vectors / np.linalg.norm(vectors, axis=1, keepdims=True), strict=True))
    assert min(unit[1] @ unit[2], unit[1] @ unit[-3]) > max(unit[1] @ unit[5], unit[1] @ unit[6])
    assert (again[1] == vectors).all()
    assert not len(none)


def test_a_run_that_cannot_set_it_up_stops_before_it_reads_the_log(tmp_path, monkeypatch):
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("UV_OFFLINE", "1")
    data, out = log("click", tmp_path, FITTED), tmp_path / "out"
    said = nextbuy("run", "click", data, "--out", out, "--lookahead", ok=False).stderr
    assert "needs gensim on Python 3.13" in said
    assert "leave out --lookahead" in said
    assert not list(out.rglob("*.parquet"))
