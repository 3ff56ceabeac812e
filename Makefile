PYTHON ?= python3
BIN := .venv/bin
READY := .venv/installed
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

.PHONY: setup demo test test-slow test-spark lint bench clean

setup: $(READY)

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) '.[dev]'
	touch $@

demo: $(READY)
	$(BIN)/nextbuy demo

test: $(READY)
	$(BIN)/pytest -q --numprocesses 2 --dist loadfile -m 'not slow and not spark'

test-slow: $(READY)
	$(BIN)/pytest -q --numprocesses 2 --dist loadfile -m 'slow and not spark'

$(READY)-spark: $(READY)
	$(INSTALL) '.[dev,spark]'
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
