"""Whatever happens to a run, the last good results stay whole."""

import hashlib
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import pytest

from nextbuy.runner.folder import claim
from support import edited_project, nextbuy, query

RESULTS = ("submission.csv", "recommendations.csv", "model.json", "settings.yml", "report.html", "warehouse.duckdb")
OTHER_DAY = ("--cutoff", "2014-12-10", "--preset", "quick")


@pytest.fixture
def out(sample_run, tmp_path):
    return shutil.copytree(sample_run("purchase").out, tmp_path / "out")


@pytest.fixture
def data(sample_run):
    return sample_run("purchase").data


def digests(folder, names=RESULTS):
    return {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in names}


def start(data, out, prelude="", **popen):
    """A run in a process of its own, after the Python in `prelude`."""
    code = f"{prelude}\nfrom nextbuy.cli import main\nmain()"
    command = [sys.executable, "-c", code, "run", "purchase", data, "--out", out, *OTHER_DAY]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **popen)


def wait_for(process, file):
    while not file.exists():
        assert process.poll() is None, process.communicate()
        time.sleep(0.002)


def assert_next_run_succeeds(data, out):
    nextbuy("run", "purchase", data, "--out", out, *OTHER_DAY)
    assert "2014-12-10" in (out / "settings.yml").read_text()
    assert {path.name for path in (out / ".nextbuy").iterdir()} <= {"loaded", "parsed", "lock"}


BUILDING = Path(".nextbuy/building")
MODELS = BUILDING / "target/run/nextbuy/models/purchase"
STAGES = {
    "copying": BUILDING / "warehouse.duckdb",
    "features": MODELS / "features/purchase_features.sql",
    "training": MODELS / "predictions/int_purchase__model.py",
    "writing": BUILDING / "results/report.html",
}
# The last stage is over in an instant, so the run waits there for its kill.
WAIT_TO_PUBLISH = "import time, nextbuy.runner.folder as f\nf.Folder.publish = lambda _: time.sleep(600)"


@pytest.mark.slow
def test_kill_at_any_stage(data, out):
    before = digests(out)
    for sign in STAGES.values():
        process = start(data, out, WAIT_TO_PUBLISH)
        wait_for(process, out / sign)
        process.kill()
        process.communicate()
        assert process.returncode == -signal.SIGKILL
        assert digests(out) == before
    assert_next_run_succeeds(data, out)


@pytest.mark.slow
def test_kill_between_the_renames_is_finished_by_the_next_command(data, out):
    die_at_the_warehouse = """
import os, pathlib
replace = pathlib.Path.replace
pathlib.Path.replace = lambda old, new: os.kill(os.getpid(), 9) if old.match("ready/*.duckdb") else replace(old, new)
"""
    process = start(data, out, die_at_the_warehouse)
    process.communicate()
    assert process.returncode == -signal.SIGKILL
    submitted = nextbuy("sql", out, "from purchase_submission").stdout
    assert sorted(submitted.splitlines()) == sorted((out / "submission.csv").read_text().splitlines())
    assert "2014-12-10" in nextbuy("sql", out, "from purchase_folds where role = 'predict'").stdout


@pytest.mark.slow
def test_ctrl_c_says_so_and_leaves_nothing(data, out):
    before = digests(out)
    process = start(data, out, WAIT_TO_PUBLISH)
    wait_for(process, out / STAGES["training"])
    process.send_signal(signal.SIGINT)
    _, errors = process.communicate()
    assert process.returncode == 130
    assert "Stopped" in errors
    assert "Traceback" not in errors
    assert digests(out) == before
    assert not (out / ".nextbuy/building").exists()


@pytest.mark.slow
def test_no_room_on_the_disk(data, out):
    """A limit on file size fails a write as a full disk does, and needs no privileges."""
    before = digests(out)
    process = start(data, out, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, 2**20)))
    _, errors = process.communicate()
    assert "The disk is full" in errors
    assert digests(out) == before
    assert_next_run_succeeds(data, out)


@pytest.mark.slow
def test_too_little_memory(data, out, tmp_path):
    before = digests(out)
    edit = ("macros/engines/prepare_engine.sql", "}}MB';", "}}KB';")
    project = edited_project(tmp_path / "project", edit)
    result = nextbuy("run", "purchase", data, "--out", out, "--project", project, *OTHER_DAY, ok=False)
    assert "Memory ran out" in result.stderr
    assert digests(out) == before


def test_a_second_run_is_refused(data, out):
    with claim(out):
        process = start(data, out)
        _, errors = process.communicate()
    assert process.returncode == 1
    assert "Another nextbuy run is using" in errors


def test_a_run_keeps_what_is_not_its_own_and_stays_offline(data, tmp_path, out):
    """In a folder whose name would do harm if it were run as SQL, Jinja or a pattern."""
    odd = tmp_path / 'o\'b "{{ 1 / 0 }}" {% x %} [商店]*'
    inputs = shutil.copytree(data, odd / "data")
    out = Path(shutil.move(out, odd / "out"))
    (out / "notes.txt").write_text("mine")
    with duckdb.connect(out / "warehouse.duckdb") as connection:
        connection.execute("""
            create table mine as select 42 as answer; create schema ideas;
            create view ideas.folds as select count(*) as folds from main.purchase_folds""")
    before = digests(inputs, [file.name for file in inputs.iterdir()])
    no_sockets = "import os, sys\nsys.addaudithook(lambda event, _: event == 'socket.connect' and os._exit(9))"

    with duckdb.connect(out / "warehouse.duckdb", read_only=True) as analyst:
        process = start(inputs, out, no_sockets)
        assert process.wait() == 0, process.communicate()
        process.communicate()
        assert analyst.sql("select count(*) from purchase_folds").fetchall() == [(17,)]

    assert query(out, "select answer, folds from mine, ideas.folds").to_numpy().tolist() == [[42, 6]]
    assert (out / "notes.txt").read_text() == "mine"
    assert digests(inputs, [file.name for file in inputs.iterdir()]) == before


def test_a_writer_on_the_warehouse_is_not_overwritten(data, out):
    with duckdb.connect(out / "warehouse.duckdb"):
        _, errors = start(data, out).communicate()
    assert "open for writing" in errors


@pytest.mark.slow
def test_a_run_outlives_the_reader_of_its_progress(data, out):
    process = start(data, out, "import nextbuy.runner.progress as p\np.SLOW_SECONDS = 0")
    try:
        process.stderr.readline()
        process.stderr.close()
        assert process.wait(timeout=300) == 0
    finally:
        process.kill()
        process.stdout.close()
    assert "2014-12-10" in (out / "settings.yml").read_text()
