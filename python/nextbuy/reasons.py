"""Why a candidate got its score: LightGBM's contributions and the prior's terms. Nothing here loads dbt."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import lightgbm as lgb
import numpy as np
import pyarrow as pa

from nextbuy import warehouse
from nextbuy.errors import Refusal
from nextbuy.learner.model import Model, offset
from nextbuy.learner.recipe import column_for
from nextbuy.quoting import identifier
from nextbuy.warehouse import Connection, Row


@dataclass(frozen=True)
class Reason:
    feature: str
    value: Any
    effect: float
    meaning: str


@dataclass(frozen=True)
class Explanation:
    """The baseline and the effects add up to the score, a probability's log-odds or an amount's logarithm."""

    target: str
    score: float
    is_probability: bool
    is_amount: bool
    baseline: float
    reasons: list[Reason]  # the strongest first

    @property
    def wording(self) -> tuple[str, str]:
        """What the score is, and what the effects add up to."""
        if self.is_amount:
            return "Expected value", "its logarithm"
        return ("Probability", "its log-odds") if self.is_probability else ("Ranking score", "it")


def find_candidate(connection: Connection, task: str, ids: Mapping[str, str], fold: int | None = None) -> Row:
    """The best-scored row of <task>_scores with these ids: in the live prediction, or else in the latest backtest."""
    present = {name for _, name in warehouse.relations(connection)}
    if f"{task}_scores" not in present:
        raise Refusal(f"This folder holds no {task} run. Name the right task, or another --out.")
    if not warehouse.rows(connection, f"select stage from {warehouse.WORK}.int_{task}__model limit 1"):
        raise Refusal("This run has no model, so a rule made its submission and there are no features to weigh.")
    columns = connection.table(f"{task}_scores").columns
    if unknown := set(ids) - (known := {name for name in columns if name.endswith("_id") and name != "fold_id"}):
        raise Refusal(f"{task} has no id {min(unknown)}. It has {', '.join(sorted(known))}.")
    wanted: Row = {**ids} if fold is None else {**ids, "fold_id": fold}
    best_first = [f"{identifier(name)} desc nulls last" for name in reversed(columns) if name.startswith("score")]
    order = ", ".join(["role <> 'predict'", "fold_id", *best_first, *map(identifier, sorted(known))])
    query = f"select * from {task}_scores where {_matching(wanted)} order by {order} limit 1"
    if found := warehouse.rows(connection, query, *wanted.values()):
        return found[0]
    raise Refusal(
        f"No scored candidate has {' and '.join(f'{name} {value!r}' for name, value in wanted.items())}. "
        f"The model scores only the rows of the table {task}_scores."
    )


def explain(connection: Connection, task: str, candidate: Row) -> list[Explanation]:
    """One explanation for each target that has a model."""
    table = f"{task}_features"
    keys = {name: value for name, value in candidate.items() if name == "fold_id" or name.endswith("_key")}
    query = f"select * from {table} where {_matching(keys)}"
    (features,) = connection.sql(query, params=list(keys.values())).to_arrow_table().combine_chunks().to_batches()
    (values,) = features.to_pylist()
    comments = "select column_name, comment from duckdb_columns() where schema_name = 'main' and table_name = ?"
    meanings = dict(connection.execute(comments, [table]).fetchall())
    explanations = []
    for row in warehouse.rows(
        connection,
        f"select target, details, trees from {warehouse.WORK}.int_{task}__model where stage = ? order by target",
        "final" if candidate["role"] == "predict" else "backtest",
    ):
        model = Model.from_row(row)
        baseline, effects = _tree_effects(model, features)
        if model.prior_weights:
            # A ranker's score means something only beside the others of its session.
            among = ("fold_id",) if model.is_probability or model.is_amount else ("fold_id", "session_key")
            usual = _mean_terms(connection, table, model, {name: keys[name] for name in among if name in keys})
            baseline += float(offset(usual, model.prior_weights)[0])
            departures = (model.encoding.prior_terms(features) - usual)[0] * model.prior_weights[1:]
            effects |= zip(model.encoding.priors, departures.tolist(), strict=True)
        reasons = [Reason(name, values[name], effect, meanings[name] or "") for name, effect in effects.items()]
        reasons.sort(key=lambda reason: (-abs(reason.effect), reason.feature))
        score = candidate[column_for("score", row["target"])]
        explanations.append(Explanation(row["target"], score, model.is_probability, model.is_amount, baseline, reasons))
    return explanations


def _matching(values: Mapping[str, Any]) -> str:
    return " and ".join(f"{identifier(name)} is not distinct from ?" for name in values)


def _tree_effects(model: Model, features: pa.RecordBatch) -> tuple[float, dict[str, float]]:
    try:
        (contributions,) = model.mean_output(model.encoding.matrix(features), pred_contrib=True)
    except lgb.basic.LightGBMError as error:
        raise Refusal(f"LightGBM cannot explain a model with these parameters: {error}") from error
    # A forest's score is the mean of its trees, but its contributions are their sum.
    if "\naverage_output\n" in model.trees:
        contributions /= model.boosters[0].num_trees()
    *effects, baseline = contributions.tolist()
    return baseline, dict(zip(model.encoding.features, effects, strict=True))


def _mean_terms(connection: Connection, table: str, model: Model, among: Row) -> np.ndarray:
    """Terms count from their means, as contributions do. From zero, the log of any chance would argue against."""
    if not model.encoding.priors:
        return np.empty((1, 0))
    means = ", ".join(
        f"round(avg(if(isfinite({name}), {name}, 0)), 6)" for name in map(identifier, model.encoding.priors)
    )
    query = f"select {means} from {table} where {_matching(among)}"
    return np.array(connection.execute(query, list(among.values())).fetchall(), dtype=np.float64)
