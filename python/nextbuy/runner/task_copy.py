"""The part of the dbt project that one task needs. dbt parses all that it finds, which for all tasks takes seconds."""

from pathlib import Path
from typing import Any

import yaml

from nextbuy.project import copy_files, project_files
from nextbuy.settings import read_yaml
from nextbuy.tasks import TASKS


def copy_task(project: Path, task: str, destination: Path, with_grain_tests: bool) -> None:
    """Leave out the other tasks and the unit tests. Tests in SQL files, which reconcile row counts, always stay."""
    others = {folder for other in TASKS.values() for folder in (other.name, other.source)} - {task, TASKS[task].source}
    files = [file for file in project_files(project) if file.parts[0] == "macros" or not others & set(file.parts[1:2])]
    names = {file.stem for file in files if file.suffix != ".yml"}
    copy_files(project, files, destination)
    for file in files:
        if file.suffix == ".yml" and len(file.parts) > 1:
            content = read_yaml(project / file) or {}
            kept = {key: value for key, value in content.items() if key not in ("unit_tests", "anchors")}
            for kind in {"models", "seeds"} & set(kept):
                kept[kind] = [_entry(entry, with_grain_tests) for entry in kept[kind] if entry.get("name") in names]
            (destination / file).write_text(yaml.dump(kept, Dumper=yaml.CSafeDumper), encoding="utf-8")


def copy_macros(project: Path, destination: Path) -> None:
    files = [file for file in project_files(project) if file.parts[0] == "macros" or len(file.parts) == 1]
    copy_files(project, files, destination)


def _entry(entry: dict[str, Any], with_grain_tests: bool) -> dict[str, Any]:
    return {key: value for key, value in entry.items() if with_grain_tests or key != "data_tests"}
