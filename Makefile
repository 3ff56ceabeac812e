PYTHON ?= python3
BIN := .venv/bin
READY := .venv/installed
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: setup demo test test-slow test-spark lint bench clean

setup: $(READY)

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv --clear .venv
	@# dbt imports metricflow, which runs on Python 3.15 but declares 3.14 as its newest.
	$(INSTALL) --no-deps --ignore-requires-python metricflow
	$(INSTALL) --editable '.[dev]'
	touch $@

demo: $(READY)
	$(BIN)/nextbuy demo

test: $(READY)
	$(BIN)/pytest -q --numprocesses 2 --dist loadfile -m 'not slow and not spark'

test-slow: $(READY)
	$(BIN)/pytest -q --numprocesses 2 --dist loadfile -m 'slow and not spark'

$(READY)-spark: $(READY)
	$(INSTALL) --editable '.[dev,spark]'
	touch $@

test-spark: $(READY)-spark
	$(BIN)/pytest -q --numprocesses 2 --dist loadgroup -m spark

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfluff lint --processes 2 models tests

bench: $(READY)
	$(BIN)/python -m benchmarks.run $(ARGS)

clean:
	rm -rf out target logs warehouse.duckdb warehouse.duckdb.wal
