"""Word2Vec over a table of sentences. SQL makes the sentences, and averages the vectors."""

import numpy as np
import pyarrow as pa

from nextbuy.batches import group_starts
from nextbuy.embeddings.script import DIMENSIONS, fit_vectors
from nextbuy.tables import Table

SCHEMA = pa.schema(
    {"embedding": pa.string(), "word_key": pa.int64()} | {f"axis_{axis}": pa.int16() for axis in range(DIMENSIONS)}
)


def word_vectors(sentences: Table) -> pa.Table:
    """A vector in thousandths for each embedding's frequent words.

    `sentences` has the columns embedding, sentence_key, place and word_key.
    """
    names = sentences.read("select distinct embedding from this order by embedding").read_all()["embedding"].to_pylist()
    query = "select sentence_key, word_key from this where embedding = '{}' order by sentence_key, place"
    corpora = (sentences.read(query.format(name)).read_all() for name in names)
    # Several workers would update the vectors in an order that differs from run to run.
    fitted = fit_vectors(((rows["word_key"].to_numpy(), group_starts(rows, ["sentence_key"])) for rows in corpora), 1)
    tables = [SCHEMA.empty_table()]
    for name, (keys, vectors) in zip(names, fitted, strict=True):
        axes = np.clip(vectors.T * 1000, -32_000, 32_000).round().astype(np.int16)
        tables.append(pa.table([[name] * len(keys), keys, *axes], schema=SCHEMA))
    return pa.concat_tables(tables)
