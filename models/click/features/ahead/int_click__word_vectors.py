from typing import Any

from nextbuy import embeddings, tables


def model(dbt: Any, session: Any) -> Any:
    sentences = tables.table(session, dbt.ref("int_click__sentences"))
    return sentences.result(embeddings.word_vectors(sentences))
