"""Commands that write files to start from: simulate and init."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from nextbuy.commands import options as o
from nextbuy.errors import Refusal
from nextbuy.project import copy_files, default_project, project_files
from nextbuy.tasks import TaskName


def simulate(
    task: o.TaskArgument,
    folder: Annotated[Path, Argument(metavar="DIR", help="Gets data/ and truth.csv.")],
    scale: Annotated[
        float | None, Option(metavar="X", min=1e-5, help="1 is the contest's size.", show_default="that of the demo")
    ] = None,
    seed: Annotated[int, Option(metavar="N", min=0, help="The same seed gives the same files.")] = 0,
) -> None:
    """Write a simulated data set in the contest's layout, with its answers."""
    data = write_simulation(task, folder, scale, seed)
    print(f"Wrote {data} and {folder / 'truth.csv'}.")


def write_simulation(task: TaskName, folder: Path, scale: float | None = None, seed: int = 0) -> Path:
    """The simulator refuses a folder that it never wrote to. The ledger covers what was put there since."""
    from nextbuy.ledger import Ledger
    from nextbuy.simulate import simulate, simulator

    def files() -> list[str]:
        found = (folder / "truth.csv", *folder.glob("data/[!.]*"))
        return [file.relative_to(folder).as_posix() for file in found if file.is_file()]

    ledger = Ledger(folder, "simulated")
    if ledger.path.exists():
        ledger.require_replaceable(files(), "choose another folder")
        # So that a simulation that is stopped half-way can be repeated.
        ledger.path.unlink()
    data = simulate(task.value, folder, scale or simulator(task).DEMO_SCALE, seed)
    ledger.record(files())
    return data


def init(folder: Annotated[Path, Argument(metavar="DIR", help="A new or empty folder.")]) -> None:
    """Write a copy of the dbt project to edit, for `run --project DIR`."""
    files = project_files(default_project())
    if clash := next((file for file in files if (folder / file).exists()), None):
        raise Refusal(f"{folder / clash} already exists, and would be overwritten. Choose a new folder.")
    copy_files(default_project(), files, folder)
    print(f"Wrote the dbt project to {folder}. Edit it, then add --project {folder} to `nextbuy run`.")
