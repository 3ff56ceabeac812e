"""Score the validate, test and predict rows, batch by batch."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nextbuy.errors import Refusal
from nextbuy.learner.encoding import Encoding, identifiers, inputs
from nextbuy.learner.model import Model
from nextbuy.learner.recipe import column_for, matches
from nextbuy.tables import Table


def score(table: Table, fitted: Table, settings: Mapping[str, Any], carry: Sequence[str] | None = None) -> Any:
    """The identifiers (or the columns `carry`), and a score for each label column.

    A target without a model scores null; with no model at all there are no rows.
    """
    rows = fitted.read("select target, stage, details, trees from this").read_all().to_pylist()
    models = {(row["target"], row["stage"]): Model.from_row(row) for row in rows}
    source = table.schema
    kept = list(carry or identifiers(source))
    targets = [name[len("label_") :] for name in source.names if name == "label" or name.startswith("label_")]
    schema = pa.schema([*map(source.field, kept), *((column_for("score", t), pa.float32()) for t in targets)])
    if not models:
        return table.result(schema.empty_table())
    for model in models.values():
        _require_same_features(model.encoding, source)
    # All of a task's models are fitted on one table, so only their priors differ.
    encoding = next(iter(models.values())).encoding
    priors = [name for model in models.values() for name in model.encoding.priors]
    threads = settings["nextbuy_threads"] or 0

    def transform(batch: pa.RecordBatch) -> pa.RecordBatch:
        matrix = np.ascontiguousarray(encoding.matrix(batch))
        live = pc.equal(batch["role"], "predict").to_numpy(zero_copy_only=False)
        scores = np.full((len(targets), batch.num_rows), np.nan, dtype=np.float32)
        for (target, stage), model in models.items():
            here = live == (stage == "final")
            if here.any():
                terms = model.encoding.prior_terms(batch)[here]
                scores[targets.index(target), here] = model.predict(matrix[here], terms, threads)
        columns = [*batch.select(kept).columns, *(pa.array(values, from_pandas=True) for values in scores)]
        return pa.record_batch(columns, names=schema.names)

    needed = dict.fromkeys(["role", *kept, *encoding.features, *priors])
    return table.map(f"select {', '.join(map(table.quote, needed))} from this where role <> 'train'", transform, schema)


def _require_same_features(encoding: Encoding, schema: pa.Schema) -> None:
    saved = {*encoding.features, *encoding.priors}
    built = {name for name in inputs(schema) if name in saved or not matches(name, encoding.ignored)}
    differences = [
        f"{what}: {', '.join(sorted(names))}"
        for what, names in (("no longer built", saved - built), ("new", built - saved))
        if names
    ]
    if differences:
        raise Refusal(
            f"The saved model was fitted on other features ({'; '.join(differences)}). Fit it again with `nextbuy run`."
        )
