# Every target sets up what it needs in .venv.
PYTHON ?= python3
DATA ?= ../shared/data
BIN := .venv/bin

.PHONY: example test lint models benchmark

example: .venv/has-test
	@$(BIN)/reader read braille examples/braille.jpg

test: .venv/has-test
	$(BIN)/pytest

lint: .venv/has-test .venv/has-lint .venv/has-train
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

models: .venv/has-train
	$(BIN)/python -m training.braille.pairs $(DATA)
	$(BIN)/python -m training braille-survey --data $(DATA)
	$(BIN)/python -m training braille-spotter --data $(DATA)

benchmark: .venv/has-test
	$(BIN)/python -m benchmarks.speed $(DATA)

.PHONY: manuals
manuals: .venv/has-test
	$(BIN)/python -m scripts.manuals

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	@touch $@
