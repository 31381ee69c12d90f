PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin
READY := .venv/ready

.PHONY: demo chat test quick lint format

demo: $(READY)
	$(BIN)/sayso demo

chat: $(READY)
	$(BIN)/sayso demo --chat

test: $(READY)
	.ci/programs
	$(BIN)/pytest -q -n auto

quick: $(READY)
	$(BIN)/pytest -q -n auto --quick

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(READY)
	$(BIN)/ruff check --fix
	$(BIN)/ruff format

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@
