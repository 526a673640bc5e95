# `sam build` runs this to make the layer: the code beside this file and its pinned dependencies, as Lambda needs
# them, on any machine and without Docker. Masthead is copied, never installed by name.

# An active virtual environment may have no pip of its own.
PIP ?= $(shell python3 -m pip --version >/dev/null 2>&1 && echo python3 -m pip || echo pip3)
LAMBDA_PYTHON ?= python3.13
SITE = $(ARTIFACTS_DIR)/python

.PHONY: build-CoreLayer
build-CoreLayer:
	$(if $(ARTIFACTS_DIR),,$(error Run `sam build`, which sets ARTIFACTS_DIR))
	$(PIP) install -qq --disable-pip-version-check --no-warn-conflicts --no-deps --no-compile \
		--only-binary :all: --python-version 3.13 --implementation cp \
		$(foreach glibc,2014 _2_24 _2_26 _2_27 _2_28 _2_34,--platform manylinux$(glibc)_aarch64) \
		--requirement requirements.txt --target "$(SITE)"
	cp -R masthead "$(SITE)/masthead"
	rm -rf "$(SITE)/bin" "$(SITE)/masthead/cli" "$(SITE)/masthead/local" "$(SITE)/masthead/mcp" "$(SITE)/masthead/__main__.py"
	find "$(SITE)" -name __pycache__ -prune -exec rm -rf {} +
# A layer is read-only, so a module without bytecode is compiled at every cold start. Zip files lose the times that
# ordinary bytecode is checked against.
	@if $(LAMBDA_PYTHON) -c "" 2>/dev/null; then \
		$(LAMBDA_PYTHON) -W ignore -m compileall -q -j 0 --invalidation-mode unchecked-hash -d /opt/python "$(SITE)"; \
	else \
		echo "$(LAMBDA_PYTHON) is not on PATH, so the layer has no bytecode and Slack is answered more slowly." >&2; \
	fi
