"""The benchmarks on small files. No time is judged here."""

import pandas as pd
import pytest

from benchmarks import features, growth


def test_the_last_day_is_held_back_and_no_row_is_lost(sample_run, tmp_path):
    data = sample_run("purchase").data
    growth.hold_back_last_day(data, tmp_path / "daily", tmp_path / "held")
    log, earlier, last = (
        pd.read_csv(next(folder.glob("*user*")), dtype=str) for folder in (data, tmp_path / "daily", tmp_path / "held")
    )
    assert earlier.time.max() < "2014-12-18" <= last.time.min()
    assert (
        pd.concat([earlier, last])
        .value_counts(dropna=False)
        .sort_index()
        .equals(log.value_counts(dropna=False).sort_index())
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("benchmark_module", "arguments", "row"),
    [(growth, ["0.002"], "| 0.002 | "), (features, ["purchase", "--scale", "0.002"], "| purchase | ")],
    ids=["growth", "features"],
)
def test_a_benchmark_prints_its_table(tmp_path, capsys, benchmark_module, arguments, row):
    benchmark_module.main([*arguments, "--data", str(tmp_path / "data"), "--out", str(tmp_path / "out")])
    assert row in capsys.readouterr().out
