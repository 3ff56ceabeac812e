"""What the dbt Python models call. Each takes the model's `session` and what `dbt.ref` returned."""

import json
from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from nextbuy import id_lists, reading
from nextbuy.embeddings.script import require_word2vec
from nextbuy.errors import Refusal
from nextbuy.learner.fit import check_settings, fit
from nextbuy.learner.recipe import Recipe
from nextbuy.learner.score import score
from nextbuy.tables import is_spark, table
from nextbuy.tasks import reader_of

__all__ = ["Recipe", "fit_model", "load_files", "neighbours", "read_settings", "score_rows"]


def read_settings(session: Any, settings: Any) -> dict[str, Any]:
    (row,) = table(session, settings).read("select * from this").read_all().to_pylist()
    return {**json.loads(row["settings"]), **json.loads(row["derived"])}


def load_files(session: Any, source: str, settings: Any) -> Any:
    """A refusal comes back as a row, for the post-hook to raise: dbt would print an exception with its traceback."""
    try:
        values = read_settings(session, settings)
        if values.get(reader_of(source).word2vec_setting) is True and not values["nextbuy_predict_only"]:
            require_word2vec()
        files = _load(session, source, values)
        files = files.append_column("refusal", pa.nulls(files.num_rows, pa.string()))
    except Refusal as refusal:
        files = pa.table({"refusal": [str(refusal)]})
    return table(session, settings).result(files)


def _load(session: Any, source: str, settings: dict[str, Any]) -> pa.Table:
    if not settings["nextbuy_predict_only"]:
        # Here, so that nobody waits for the features to hear of a wrong setting.
        check_settings(settings)
    settings = id_lists.resolved(settings)
    if not is_spark(session):
        return reading.load(session, source, settings)
    from nextbuy.spark import exchange

    return exchange.load(session, source, settings)


def fit_model(session: Any, features: Any, settings: Any, recipe: Recipe) -> Any:
    rows = table(session, features)
    return rows.result(fit(rows, recipe, read_settings(session, settings)))


def score_rows(session: Any, features: Any, model: Any, settings: Any, carry: Sequence[str] | None = None) -> Any:
    return score(table(session, features), table(session, model), read_settings(session, settings), carry)


def neighbours(session: Any, owned: Any, sellers: Any, settings: Any) -> Any:
    from nextbuy.neighbours import affinities

    values = read_settings(session, settings)
    suggestions, threads = int(values["nextbuy_suggestions"]), values["nextbuy_threads"]
    return affinities(table(session, owned), table(session, sellers), suggestions, threads and int(threads))
