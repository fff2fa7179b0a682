PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run test stress bench

# The bot, or the demo when no DISCORD_TOKEN is set.
run: .venv/has-demo
	$(BIN)/python -m bot

test: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n auto

# Kills the bot 200 times under load, then gives random play and the fuzzers twenty times their seeds.
stress: .venv/has-dev
	$(BIN)/python -m tests.support.kills 200
	TROLLBONES_STRESS=20 $(BIN)/pytest -n auto tests/random_play tests/fuzz

bench: .venv/has-dev
	$(BIN)/python -m benchmarks

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-demo: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable ".[demo]"
	touch $@

.venv/has-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable ".[demo,dev]"
	touch $@
