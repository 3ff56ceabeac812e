import os

import pytest
from filelock import FileLock

import quick_dbt
from nextbuy.project import default_project
from nextbuy.simulate import simulate, simulator
from support import Run, nextbuy

quick_dbt.install()
os.environ.setdefault("OMP_WAIT_POLICY", "passive")
# Tests that start a process must run this checkout, whatever is installed.
os.environ["PYTHONPATH"] = str(default_project() / "python")


@pytest.fixture(scope="session")
def sample_run(tmp_path_factory):
    """`sample_run(task, *options)` gives a Run on the task's simulated sample, built once for all workers."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base

    def get(task, *options):
        folder = shared / "-".join(["sample", task, *options])
        run = Run(folder / "data", folder / "truth.csv", folder / "out")
        with FileLock(f"{folder}.lock"):
            if not (run.out / "model.json").exists():
                simulate(task, folder, simulator(task).SAMPLE_SCALE)
                nextbuy("run", task, run.data, "--out", run.out, *options)
        return run

    return get


def pytest_make_parametrize_id(val, argname):
    """A packed file holds the time, which would give its test another name in each worker."""
    return argname if isinstance(val, bytes) else None
