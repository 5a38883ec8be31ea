# Needs only Python 3.11+. Each target sets up .venv by itself.
PYTHON ?= python3
BIN := .venv/bin
PROGRAM := $(BIN)/bakers-dozen

.PHONY: run play reproduce win-rate test lint clean

run: .venv/has-base
	$(PROGRAM) screen $(ARGS)

play: .venv/has-play
	$(PROGRAM) play $(if $(wildcard data/runs/main/catalog.parquet),data/runs/main) $(ARGS)

reproduce: .venv/has-base
	$(PROGRAM) reproduce $(ARGS)

# Rebuilds the published results in data/.
win-rate: .venv/has-base
	$(BIN)/python benchmarks/win_rate.py

test: .venv/has-dev
	$(BIN)/pytest -n 2 $(ARGS)

# Mypy must see the packages under the one name that they install as.
lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	rm -rf build/typing && mkdir -p build/typing/bakers_dozen
	ln -s $(addprefix ../../../,$(wildcard api/*.py) engine native checker solver reports web pipeline) build/typing/bakers_dozen
	$(BIN)/mypy -p bakers_dozen

clean:
	rm -rf .venv build *.egg-info

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Python 3.11+ is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.$(if $(filter base,$*),,[$*])'
	@touch $@
