"""Puts the dbt project into the wheel, so that an installed nextbuy runs from any folder."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class DbtProjectHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root = Path(self.root)
        project_files = runpy.run_path(str(root / "python/nextbuy/project.py"))["project_files"]
        for file in project_files(root):
            build_data["force_include"][str(root / file)] = f"nextbuy/dbt_project/{file.as_posix()}"
