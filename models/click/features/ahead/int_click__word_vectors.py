from typing import Any

from nextbuy import embeddings, tables


def model(dbt: Any, session: Any) -> Any:
    # Another fit would give other axes, which the saved trees would misread.
    dbt.config(tags=["learned"])
    sentences = tables.table(session, dbt.ref("nextbuy", "int_click__sentences"))
    return sentences.result(embeddings.word_vectors(sentences))
