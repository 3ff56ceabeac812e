"""Where the dbt project is, and which files belong to it. The wheel's build hook runs this file alone."""

import shutil
from collections.abc import Iterable
from pathlib import Path

FOLDERS = ("models", "macros", "seeds", "tests")


def default_project() -> Path:
    """The copy inside an installed wheel, or the checkout that this code runs from."""
    package = Path(__file__).resolve().parent
    return package / "dbt_project" if (package / "dbt_project").is_dir() else package.parents[1]


def project_files(root: Path) -> list[Path]:
    """Relative paths, without the pytest suite."""
    inside = (path.relative_to(root) for folder in FOLDERS for path in (root / folder).rglob("*") if path.is_file())
    wanted = (path for path in inside if path.parts[:2] != ("tests", "python") and "__pycache__" not in path.parts)
    return [Path("dbt_project.yml"), Path("profiles.yml"), *sorted(wanted)]


def copy_files(root: Path, files: Iterable[Path], destination: Path) -> None:
    for file in files:
        (destination / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(root / file, destination / file)
