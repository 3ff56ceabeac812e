"""`nextbuy check`: rebuild one fold without the data that it may not see, and compare."""

from dataclasses import dataclass
from pathlib import Path

from nextbuy import saved_model, warehouse
from nextbuy.errors import Refusal
from nextbuy.quoting import identifier
from nextbuy.runner.folder import claim
from nextbuy.runner.pipeline import open_saved
from nextbuy.runner.start import building
from nextbuy.runner.uncut import Uncut, find_uncut


@dataclass(frozen=True)
class Leaks:
    fold_id: int
    rows: int
    columns_compared: int
    changed_candidates: int
    changed_features: dict[str, int]  # rows that differ, by feature
    uncut: Uncut


def find_leaks(task: str, out: Path, project: Path | None) -> Leaks:
    """Works on a copy of the warehouse, which is then thrown away."""
    with claim(out) as folder:
        saved, project = open_saved(out, task, project)
        if saved_model.is_of_older_format(out):
            raise Refusal(f"An older nextbuy built the tables in {out}. Use `nextbuy run` first.")
        features = f"{task}_features"
        with building(task, folder, project, saved.settings, publishes=False) as build:
            graph = build.graph
            # Staging is what the hidden rows are removed from, and the folds must stay as they were drawn.
            models = {name for name in graph.with_ancestors(features) if not name.startswith("stg_")}
            models -= graph.tagged("fold_design")
            with build.connect() as connection:
                fold_id = _fold_to_check(connection, task)
                present = {
                    (schema, name.lower()): kind for (schema, name), kind in warehouse.relations(connection).items()
                }
                if kind := present.get(("main", "seen_all")):
                    connection.execute(f"drop {kind} seen_all")
            # The project may have gained a seed or a staging model since the last run.
            added = {name for name in graph.with_ancestors(features) if (graph.nodes[name].schema, name) not in present}
            # First as the project is now, so that an edit since the last run is checked and not taken for a leak.
            build.rebuild(models | added)
            uncut = find_uncut(build, features, models)
            with build.connect() as connection:
                connection.execute(f"create table seen_all as select * from {features} where fold_id = {fold_id}")
            build.dbt.operation("hide_fold", task=task, fold_id=fold_id)
            build.dbt.build(models, build.steps, with_tests=False)
            with build.connect() as connection:
                return _compare(connection, features, fold_id, uncut)


def _fold_to_check(connection: warehouse.Connection, task: str) -> int:
    query = f"select fold_id from {task}_folds where role in ('test', 'validate') order by role, fold_id limit 1"
    if not (found := connection.execute(query).fetchone()):
        raise Refusal("There is no fold with a hidden part to check. Use `nextbuy run` first, on a long enough log.")
    return int(found[0])


def _compare(connection: warehouse.Connection, features: str, fold_id: int, uncut: Uncut) -> Leaks:
    names = connection.table("seen_all").columns
    keys = [identifier(name) for name in names if name.endswith("_key")]
    compared = [name for name in names if not name.endswith("_key") and name.partition("_")[0] != "label"]
    both = "seen.fold_id is not null and hidden.fold_id is not null"
    differences = (f"count_if({both} and seen.{c} is distinct from hidden.{c})" for c in map(identifier, compared))
    ((rows, unmatched, *counts),) = connection.execute(f"""
        select count(seen.fold_id), count_if(not ({both})), {", ".join(differences)}
        from seen_all as seen
        full join (select * from {features} where fold_id = {fold_id}) as hidden
            on {" and ".join(f"seen.{key} is not distinct from hidden.{key}" for key in keys)}
    """).fetchall()
    changed = {name: count for name, count in zip(compared, counts, strict=True) if count}
    return Leaks(fold_id, rows, len(compared), unmatched or 0, changed, uncut)
