PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin
READY := .venv/ready
# One more than the cores, since many tests wait for a server or a browser.
WORKERS := $(shell expr $$(getconf _NPROCESSORS_ONLN) + 1)

.PHONY: demo chat test quick lint format

demo: $(READY)
	$(BIN)/sayso demo

chat: $(READY)
	$(BIN)/sayso demo --chat

test: $(READY)
	.ci/programs
	$(BIN)/pytest -q -n $(WORKERS)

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
	$(BIN)/python -m pip install --quiet --no-compile --editable '.[dev]'
	touch $@
