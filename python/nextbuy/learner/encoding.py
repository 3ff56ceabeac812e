"""From a feature table's columns to LightGBM's matrix."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nextbuy.errors import Refusal
from nextbuy.learner.recipe import Recipe, matches

IDENTIFIERS = ("role", "*_key", "*_id")
MAX_CATEGORIES = 250


@dataclass(frozen=True)
class Encoding:
    """The columns that a model reads. Saved with it."""

    features: list[str]
    priors: list[str]
    categories: dict[str, list[str]]
    ignored: list[str]  # names, or the pattern * where a later nextbuy may build more

    def for_target(self, target: str, targets: Sequence[str]) -> Encoding:
        """Without the priors of the other targets. Where two targets fit a name, the longer one owns it."""

        def owner(name: str) -> str:
            return max((one for one in targets if f"{name}_".startswith(f"prior_{one}_")), key=len, default=target)

        own = [name for name in self.priors if owner(name) == target]
        return replace(self, priors=own, ignored=self.ignored + [name for name in self.priors if name not in own])

    def matrix(self, rows: pa.RecordBatch) -> np.ndarray:
        return self._floats(rows, self.features)

    def prior_terms(self, rows: pa.RecordBatch) -> np.ndarray:
        return np.nan_to_num(self._floats(rows, self.priors), posinf=0, neginf=0)

    def _floats(self, rows: pa.RecordBatch, names: list[str]) -> np.ndarray:
        matrix = np.empty((rows.num_rows, len(names)), dtype=np.float32, order="F")
        for place, name in enumerate(names):
            column = rows.column(name)
            if name in self.categories:
                column = pc.index_in(column, pa.array(self.categories[name], column.type))
            matrix[:, place] = column.cast(pa.float32(), safe=False).to_numpy(zero_copy_only=False)
        return matrix


def identifiers(schema: pa.Schema) -> list[str]:
    return [name for name in schema.names if matches(name, IDENTIFIERS)]


def inputs(schema: pa.Schema) -> list[str]:
    """The columns that are neither identifiers nor answers."""
    return [name for name in schema.names if not matches(name, (*IDENTIFIERS, "label", "label_*", "draw"))]


def is_text(kind: pa.DataType) -> bool:
    return bool(pa.types.is_string(kind) or pa.types.is_large_string(kind))


def encoding_of(schema: pa.Schema, recipe: Recipe) -> Encoding:
    """The table's encoding, with the categories still to be filled in."""
    ignored = [name for name in inputs(schema) if matches(name, recipe.ignore)]
    priors = [name for name in inputs(schema) if matches(name, ("prior", "prior_*"))]
    features = [name for name in inputs(schema) if name not in ignored + priors]
    for name in features:
        kind = schema.field(name).type
        if pa.types.is_temporal(kind) or pa.types.is_nested(kind):
            raise Refusal(f"The feature {name} is of type {kind}. A feature must be a number, a boolean or text.")
    return Encoding(features, priors, {name: [] for name in features if is_text(schema.field(name).type)}, ignored)
