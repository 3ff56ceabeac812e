"""What stops a Spark run before it starts. These need neither Java nor the extra."""

import pytest

from nextbuy.errors import Refusal
from nextbuy.spark import requirements
from support import nextbuy


@pytest.fixture
def refusal(tmp_path):
    (tmp_path / "log.csv").write_text("user,item,time\n")
    return lambda *more: nextbuy("run", "purchase", tmp_path / "log.csv", "--out", tmp_path / "out", *more, ok=False)


def test_a_missing_extra_is_named(refusal, monkeypatch):
    monkeypatch.setattr(requirements, "find_spec", lambda name: None)
    assert "nextbuy[spark]" in refusal("--engine", "spark").stderr


@pytest.mark.parametrize(("version", "message"), [(None, "Spark needs Java"), ("1.8.0_292", "which is Java 8")])
def test_missing_or_old_java_is_named(refusal, monkeypatch, tmp_path, version, message):
    monkeypatch.setattr(requirements, "find_spec", lambda name: True)
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    if version:
        java = tmp_path / "bin" / "java"
        java.parent.mkdir()
        java.write_text(f"#!/bin/sh\necho 'openjdk version \"{version}\"' >&2\n")
        java.chmod(0o755)
    assert message in refusal("--engine", "spark").stderr


def test_an_unknown_engine_is_refused(refusal):
    assert "duckdb or spark" in refusal("--set", "engine=flink").stderr


@pytest.mark.parametrize(
    ("storage", "master", "message"),
    [(None, "yarn", "spark_storage=FOLDER"), ("s3a://bucket/tables", None, "not a URL"), ("run[1]", None, "pattern")],
)
def test_storage_that_cannot_work_is_refused(tmp_path, storage, master, message):
    with pytest.raises(Refusal, match=message):
        requirements.storage_folder(storage, master, tmp_path)
