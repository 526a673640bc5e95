# `make sample` and `make test` need only Python 3.11 or later. Each installs what it lacks into .venv.

PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install -qq --disable-pip-version-check --no-deps
COMPILE := uv pip compile --quiet --no-header --no-annotate

.PHONY: sample desk install test real-servers lint format pins

sample: install  ## Make an issue from the bundled sample, with no key and no network
	@$(BIN)/masthead run --sample --model extractive --fresh

desk: install  ## Open the desk on the bundled sample
	@$(BIN)/masthead desk --sample

install: .venv/run.installed  ## Put the `masthead` command in .venv/bin

test: install .venv/test.installed  ## Run the tests
	$(BIN)/python -m pytest --numprocesses 3 --dist loadfile

real-servers: install .venv/test.installed  ## Test against a real Dovecot and Ghost. Needs Debian, root and micromamba
	.ci/real_servers

lint: install .venv/test.installed .venv/lint.installed  ## Check style, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/lint.installed
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

pins:  ## Pin the dependencies again, with uv. UPGRADE=--upgrade takes the newest
	$(COMPILE) $(UPGRADE) --universal --python-version 3.11 pyproject.toml -o requirements/run.txt
	$(COMPILE) $(UPGRADE) --universal --python-version 3.11 pyproject.toml --extra test -c requirements/run.txt -o requirements/test.txt
	$(COMPILE) $(UPGRADE) --universal --python-version 3.11 pyproject.toml --extra lint -c requirements/test.txt -o requirements/lint.txt
	$(COMPILE) $(UPGRADE) --universal --python-version 3.11 requirements/tools.in -o requirements/tools.txt
	$(COMPILE) $(UPGRADE) --python-platform aarch64-manylinux_2_34 --python-version 3.13 requirements/layer.in -c requirements/run.txt -o layers/core/requirements.txt

.venv/created:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Masthead needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12")'
	@$(PYTHON) -m venv .venv
	@touch $@

.venv/run.installed: requirements/run.txt pyproject.toml .venv/created
	@echo "Installing Masthead into .venv, which takes a minute or two." >&2
	@$(PIP) --requirement $<
	@$(PIP) --editable .
	@$(BIN)/python -m compileall -q layers/core/masthead
	@touch $@

.venv/%.installed: requirements/%.txt .venv/created
	@echo "Installing the $* tools into .venv." >&2
	@$(PIP) --requirement $<
	@touch $@
