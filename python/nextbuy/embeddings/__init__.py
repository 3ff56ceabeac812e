"""Word2Vec over a table of sentences. SQL makes the sentences, and averages the vectors."""

import numpy as np
import pyarrow as pa
from gensim.models import Word2Vec

from nextbuy.tables import Table, group_starts

DIMENSIONS = 16
SCHEMA = pa.schema(
    {"embedding": pa.string(), "word_key": pa.int64()} | {f"axis_{axis}": pa.int16() for axis in range(DIMENSIONS)}
)


def word_vectors(sentences: Table) -> pa.Table:
    """A vector in thousandths for each embedding's frequent words.

    `sentences` has the columns embedding, sentence_key, place and word_key.
    """
    names = sentences.read("select distinct embedding from this order by embedding").read_all()["embedding"]
    query = "select sentence_key, word_key from this where embedding = '{}' order by sentence_key, place"
    fitted = [_fit(name, sentences.read(query.format(name)).read_all()) for name in names.to_pylist()]
    return pa.concat_tables([SCHEMA.empty_table(), *fitted])


def _fit(name: str, words: pa.Table) -> pa.Table:
    text = words["word_key"].cast(pa.string()).to_numpy()
    corpus = [sentence.tolist() for sentence in np.split(text, group_starts(words, ["sentence_key"])[1:])]
    # Several workers would update the vectors in an order that differs from run to run.
    model = Word2Vec(vector_size=DIMENSIONS, window=5, min_count=5, sg=0, hs=1, negative=0, workers=1, seed=0)
    model.scan_vocab(corpus)
    # Hierarchical softmax needs a tree, so two words at least.
    if sum(count >= model.min_count for count in model.raw_vocab.values()) < 2:
        return SCHEMA.empty_table()
    model.prepare_vocab()
    model.prepare_weights()
    model.train(corpus, total_examples=len(corpus), epochs=model.epochs)
    axes = np.clip(model.wv.vectors.T * 1000, -32_000, 32_000).round().astype(np.int16)
    keys = [int(word) for word in model.wv.index_to_key]
    return pa.table([[name] * len(keys), keys, *axes], schema=SCHEMA)
