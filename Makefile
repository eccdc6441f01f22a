PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: audit test lint bench local example reference frameworks

audit: $(VENV)/.product  ## Audit the sample corpus
	$(BIN)/judgeaudit audit sample

test: $(VENV)/.dev  ## Run the tests; those that need real data, a model or Chromium skip without it
	$(BIN)/pytest -n 2

lint: $(VENV)/.dev  ## ruff on all code, mypy on the source
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

local: $(VENV)/.dev  ## Add torch and transformers, for hf/ judges and their tests
	$(INSTALL) --editable '.[local]' 'transformers[serving]'

bench: $(VENV)/.dev $(VENV)/.inspect  ## Measure speed, memory and quality; ONLY=name runs one benchmark
	INSPECT_PYTHON=$(VENV)/inspect/bin/python $(BIN)/python -m tests.benchmarks $(ONLY)

example: $(VENV)/.product  ## Rewrite the committed example report
	$(BIN)/judgeaudit audit sample --out reports/example

reference: $(VENV)/.product  ## Rewrite docs/commands.md from the code
	$(BIN)/python -m tests.command_reference

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.product: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[dev]'
	touch $@ $(VENV)/.product

# Inspect AI is timed against the product, in an environment of its own so that neither moves the other's pins.
$(VENV)/.inspect: | $(BIN)/python
	$(PYTHON) -m venv $(VENV)/inspect
	$(VENV)/inspect/bin/python -m pip install --quiet inspect-ai==0.3.298 openai==3.76.1
	touch $@

FRAMEWORKS = $(or $(ONLY),inspect promptfoo deepeval ragas autoevals openevals)

frameworks: $(VENV)/.dev $(FRAMEWORKS:%=$(VENV)/frameworks/%/.installed)  ## Compare our requests with real frameworks'; ONLY="a b" picks some
	FRAMEWORKS_DIR=$(VENV)/frameworks $(BIN)/pytest -n 2 tests/frameworks/runs.py -k "$(FRAMEWORKS:%=test_% or) none"

$(VENV)/frameworks/%/.installed: tests/frameworks/%/requirements.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --no-compile --requirement $<
	touch $@

$(VENV)/frameworks/promptfoo/.installed: tests/frameworks/promptfoo/package.json
	mkdir -p $(@D) && cp $< $(@D)
	cd $(@D) && npm install --silent --no-audit --no-fund --omit=optional
	touch $@
