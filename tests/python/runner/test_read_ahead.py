"""Large inputs are parsed while dbt starts. Here every input counts as large."""

import pytest

from nextbuy.runner import read_ahead
from support import nextbuy, table


@pytest.fixture(autouse=True)
def any_size(monkeypatch):
    monkeypatch.setattr(read_ahead, "LEAST_BYTES", 0)


def test_the_files_model_finds_the_files_parsed(sample_run, tmp_path):
    run = sample_run("purchase")
    nextbuy("run", "purchase", run.data, "--out", tmp_path)
    assert table(tmp_path, "main_work.stg_log__files").reused.tolist() == [True, True]
    assert (tmp_path / "recommendations.csv").read_bytes() == (run.out / "recommendations.csv").read_bytes()


def test_a_bad_row_is_named(tmp_path):
    (log := tmp_path / "log.csv").write_text("user_id,item_id,time\n1,2,2024-01-01\n1,2,soon\n")
    assert "log.csv, line 3" in nextbuy("run", "purchase", log, "--out", tmp_path / "out", ok=False).stderr
