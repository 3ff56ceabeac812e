# /// script
# requires-python = "==3.13.*"
# dependencies = ["gensim==4.4.0"]
# ///
"""Word2Vec: `word2vec.py WORKERS [FILE...]`. A script of its own, because gensim builds for no Python after 3.13.

Each .npz file holds `words`, and the `starts` of their sentences. It is replaced by the frequent `words` and their
`vectors`.
"""

import sys

import numpy as np
from gensim.models import Word2Vec


def fit(path: str, workers: int) -> None:
    with np.load(path) as given:
        words, starts, dimensions = given["words"], given["starts"], int(given["dimensions"])
    corpus = [sentence.tolist() for sentence in np.split(words.astype(str), starts[1:])]
    model = Word2Vec(vector_size=dimensions, window=5, min_count=5, sg=0, hs=1, negative=0, workers=workers, seed=0)
    model.scan_vocab(corpus)
    # Hierarchical softmax needs a tree, so two words at least.
    if sum(count >= model.min_count for count in model.raw_vocab.values()) >= 2:
        model.prepare_vocab()
        model.prepare_weights()
        model.train(corpus, total_examples=len(corpus), epochs=model.epochs)
    np.savez(path, words=np.array(model.wv.index_to_key, dtype=str).astype(words.dtype), vectors=model.wv.vectors)


if __name__ == "__main__":
    for path in sys.argv[2:]:
        fit(path, int(sys.argv[1]))
