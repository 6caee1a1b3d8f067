# Each target makes the virtual environment and builds what it needs.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
export PATH := $(abspath $(BIN)):$(PATH)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
NATIVE := $(shell find src -name '*.pyx' -o -name '*.pxd' -o -name '*.[ch]') $(wildcard tables/*.npz tables/*.csv)

.PHONY: demo test lint bench tables clean

demo: $(VENV)/built
	@echo "The last hand of the 2003 World Series, all in on the flop:"
	$(BIN)/fasteval equity 5d4s JhTd --board Js5s4c
	$(BIN)/fasteval bulk ev examples/spots.csv
	$(BIN)/fasteval bench

test: $(VENV)/extra-test
	$(BIN)/python -m pytest

lint: $(VENV)/extra-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint $(filter %.pyx %.pxd,$(NATIVE))
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest fasteval --mypy-config-file pyproject.toml --allowlist tests/stubtest-allowlist.txt

bench: $(VENV)/extra-test $(VENV)/extra-bench
	$(BIN)/python -m pytest benchmarks --benchmark-columns=min,median,rounds
	$(BIN)/python -m benchmarks.race
	$(BIN)/python -m benchmarks.bulk

tables: $(VENV)/built
	$(BIN)/python -m tables

clean:
	rm -rf $(VENV) build dist src/*.egg-info
	find src -name '*.so' -delete

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/built: pyproject.toml setup.py $(NATIVE) | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

# Asking pip for .[extra] would compile everything again, so pass it the extra's own list.
$(VENV)/extra-%: $(VENV)/built
	$(BIN)/python -c "import tomllib; project = tomllib.load(open('pyproject.toml', 'rb'))['project']; \
	print(*project['optional-dependencies']['$*'], sep='\n')" > $@.txt
	$(INSTALL) --requirement $@.txt
	@touch $@
