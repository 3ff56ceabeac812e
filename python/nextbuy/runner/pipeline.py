"""`run`, `train` and `predict`: which models each one builds."""

import shutil
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from nextbuy import saved_model, warehouse
from nextbuy.errors import Refusal
from nextbuy.project import default_project
from nextbuy.runner import inventory
from nextbuy.runner.build import Build
from nextbuy.runner.folder import Folder, claim
from nextbuy.runner.graph import digest
from nextbuy.runner.start import building
from nextbuy.settings import Values, daily_settings, task_defaults

# Settings that no feature depends on.
LEARNER_SETTINGS = (
    "nextbuy_lightgbm",
    "nextbuy_sample_rows",
    "nextbuy_memory",
    "nextbuy_threads",
    "nextbuy_partition_rows",
)


def run(task: str, out: Path, project: Path | None, settings: Values) -> None:
    """Build all that is not already in the folder from the same files, settings and code."""
    with claim(out) as folder:
        if (out / saved_model.FILE).exists():
            saved_model.read(out, task)
        _fit(task, folder, project, settings)


def _fit(task: str, folder: Folder, project: Path | None, settings: Values) -> None:
    with building(task, folder, project, settings, from_files=True) as build:
        stale = set(build.graph.nodes)
        if build.had_warehouse and build.reuses_tables:
            loading = build.graph.with_ancestors(build.graph.files_model)
            build.rebuild(loading)
            stale = _stale(build) - loading
            build.steps.print_line(
                f"Building {len(stale)} of {len(build.graph.nodes)} models; the rest are up to date."
            )
            stale |= {*build.graph.reconciliations, f"{task}_checks"}
        build.rebuild(stale)
        build.publish(_checksums(build), with_model=True)
        if build.reuses_tables:
            # DuckDB now holds every table, so nothing reads what an earlier run on Spark left.
            shutil.rmtree(build.spark_storage, ignore_errors=True)


def train(task: str, out: Path, project: Path | None, changes: Values) -> None:
    with claim(out) as folder:
        saved, project = open_saved(out, task, project)
        with warehouse.connect(out / warehouse.FILE) as connection:
            if warehouse.settings_in(connection)["nextbuy_predict_only"]:
                raise Refusal(f"`nextbuy predict` left only the fold to predict in {out}. Use `nextbuy run`.")
        if names := _differing(saved.settings, changes, LEARNER_SETTINGS):
            raise Refusal(f"`train` keeps the features as they are. To change {names}, use `nextbuy run`.")
        if saved_model.is_of_older_format(out):
            print("An older nextbuy built these features, so they are built again from the files.", file=sys.stderr)
            _fit(task, folder, project, _merged(saved.settings, changes))
            return
        with building(task, folder, project, _merged(saved.settings, changes)) as build:
            features = f"{task}_features"
            after = build.graph.with_descendants([features, *build.graph.tagged("learned")])
            after -= build.graph.with_ancestors(features)
            with build.connect() as connection:
                present = {name for _, name in warehouse.relations(connection)}
            # The project may have gained a model since the features were built.
            after |= {parent for name in after for parent in build.graph.edges.predecessors(name)} - present
            build.rebuild({"int_settings", *after})
            # The features may be older than the project, so the next `run` must not take these as up to date.
            build.publish(dict.fromkeys(after, ""), with_model=True)


def predict(task: str, out: Path, project: Path | None, changes: Values) -> None:
    with claim(out) as folder:
        saved, project = open_saved(out, task, project)
        if names := _differing(saved.settings, changes, daily_settings()):
            raise Refusal(f"The saved model was fitted with another {names}. To change that, use `nextbuy run`.")
        lasting = {name: value for name, value in saved.settings.items() if not name.endswith("_cutoff")}
        settings = _merged(lasting, changes)
        if saved.has_outdated_keys:
            cause = "This DuckDB gives ids other keys than the saved word vectors have"
            print(f"{cause}, so the model is fitted again with its saved settings.", file=sys.stderr)
            _fit(task, folder, project, settings)
            return
        with building(task, folder, project, settings | {"nextbuy_predict_only": True}, from_files=True) as build:
            learned = build.graph.tagged("learned")
            if missing := learned - set(saved.tables):
                raise Refusal(f"The saved model lacks {', '.join(sorted(missing))}. Fit it again with `nextbuy run`.")
            with build.connect() as connection:
                saved.restore(connection)
            saved.write(folder.results)
            build.rebuild(set(build.graph.nodes) - learned - build.graph.tagged("backtest"))
            build.publish(dict.fromkeys(build.graph.nodes, ""), with_model=False)


def _checksums(build: Build) -> dict[str, str]:
    with build.connect() as connection:
        settings = build.settings(connection)
        loaded = f"select input, fingerprint, simulated from {warehouse.WORK}.{build.graph.files_model} order by all"
        files = connection.execute(loaded).fetchall()
    learner = [settings.pop(name, None) for name in LEARNER_SETTINGS]
    return build.graph.checksums(digest(files, settings), learner)


def _stale(build: Build) -> set[str]:
    sums = _checksums(build)
    with build.connect() as connection:
        built = inventory.checksums(connection)
    return {name for name in sums if sums[name] != built.get(name)} | build.graph.tagged("history")


def _merged(saved: Mapping[str, Any], changes: Mapping[str, Any]) -> Values:
    """Columns and behaviours add to the saved ones. Anything else replaces the saved value."""
    kinds, added = saved["nextbuy_behaviors"], changes.get("nextbuy_behaviors", {})
    moved = {value for values in added.values() for value in values}
    behaviors = {
        kind: [*(value for value in kinds.get(kind, []) if value not in moved), *added.get(kind, [])]
        for kind in kinds | added
    }
    columns = saved["nextbuy_columns"] | changes.get("nextbuy_columns", {})
    return {**saved, **changes, "nextbuy_behaviors": behaviors, "nextbuy_columns": columns}


def _differing(saved: Mapping[str, Any], changes: Mapping[str, Any], free: tuple[str, ...]) -> str:
    merged = _merged(saved, changes)
    return ", ".join(name for name in changes if not name.endswith(free) and merged[name] != saved.get(name))


def open_saved(out: Path, task: str, project: Path | None) -> tuple[saved_model.SavedModel, Path | None]:
    """The saved model, and the project to use it with."""
    saved = saved_model.read(out, task)
    if not project and saved.project:
        project = Path(saved.project)
        if not project.is_dir():
            raise Refusal(f"The model was fitted with the project {project}, which is gone. Name it with --project.")
    # An edited copy of the project may be older than a setting.
    known = task_defaults(project or default_project(), task)
    return replace(saved, settings={name: value for name, value in saved.settings.items() if name in known}), project
