"""Seeded stand-ins for each task's data.

Each task's module has `write(data, truth, scale, seed)`, a `SAMPLE_SCALE` for plain
`dbt build` and the tests, and a `DEMO_SCALE`. Scale 1 is the contest's size.
"""

from importlib import import_module
from pathlib import Path
from types import ModuleType

from nextbuy.errors import Refusal

MARKER = "SIMULATED"


def simulator(task: str) -> ModuleType:
    return import_module(f"{__name__}.{task}")


def simulate(task: str, folder: Path, scale: float, seed: int = 0) -> Path:
    """Write `folder/data/` and `folder/truth.csv`, and return the data folder."""
    data = folder / "data"
    if not (data / MARKER).exists() and ((folder / "truth.csv").exists() or any(data.glob("*"))):
        raise Refusal(f"{folder} already holds data that was not simulated. Choose another folder.")
    data.mkdir(parents=True, exist_ok=True)
    (data / MARKER).write_text(f"Simulated {task} data: scale {scale}, seed {seed}.\n")
    simulator(task).write(data, folder / "truth.csv", scale, seed)
    return data


def is_simulated(path: Path) -> bool:
    """Whether a data folder, a file in it, or the truth file beside it came from `simulate`."""
    folders = [path] if path.is_dir() else [path.parent]
    if path.name == "truth.csv":
        folders.append(path.parent / "data")
    return any((folder / MARKER).is_file() for folder in folders)
