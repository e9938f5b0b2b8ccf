PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo play test lint bench

demo: .venv/.with-demo
	$(BIN)/referee demo

play: .venv/.with-demo
	$(BIN)/referee demo --play

test: .venv/.with-dev
	$(BIN)/pytest -n auto

lint: .venv/.with-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.with-bench
	$(BIN)/python -m bench.solver
	$(BIN)/python -m bench.picture
	$(BIN)/python -m bench.worker
	$(BIN)/python -m bench.start_up
	$(BIN)/python -m bench.large_posts
	$(BIN)/python -m bench.history
	$(BIN)/python -m bench.web

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.with-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@
