PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadfile
OLD_DUCKDB := .venv/duckdb-1.4

export PATH := $(CURDIR)/$(BIN):$(PATH)
export DO_NOT_TRACK := 1

.PHONY: demo install lint test test-slow bench constraints

demo: .venv/runtime
	$(BIN)/skyhouse demo

install: .venv/runtime

lint: .venv/development
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	SKYHOUSE_DATABASE=$(CURDIR)/.venv/lint.duckdb $(BIN)/sqlfluff lint dbt_project/models

# dbt's unit tests need a warehouse, so pytest runs them: tests/dbt_project/test_plain_dbt.py.
test: lint
	$(PYTEST) -m "not slow"

test-slow: .venv/development $(OLD_DUCKDB)
	SKYHOUSE_TEST_OLD_DUCKDB=$(CURDIR)/$(OLD_DUCKDB) $(PYTEST) -m slow

bench: .venv/development
	$(INSTALL) --constraint constraints.txt --requirement benchmarks/peers.txt
	$(INSTALL) --no-deps "aprofiles>=0.16"
	$(BIN)/python -m benchmarks $(ONLY)

constraints: $(BIN)/uv
	$(BIN)/uv pip compile --quiet pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --output-file constraints.txt

$(BIN)/uv:
	@echo "Installing into .venv, which takes a minute or two."
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv

.venv/runtime: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) --constraint constraints.txt --editable .
	touch $@

.venv/development: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) --constraint constraints.txt --editable ".[dev,study,dask]"
	touch $@

$(OLD_DUCKDB): | $(BIN)/uv
	$(INSTALL) --target $@ "duckdb==1.4.*"
