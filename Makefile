PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses auto --dist worksteal --durations 15
export OPENBLAS_NUM_THREADS := 1
# Bytecode is kept, as otherwise every process compiles all that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run check test cross-browser lower-bounds notebook colab lint bench pictures browser

run: .venv/.requirements
	$(BIN)/python -m playground.cli $(ARGS)

check: .venv/.requirements-dev
	$(PYTEST) --ignore tests/browser --sample $(ARGS)

test: browser $(if $(shell command -v npm),node_modules/.installed)
	$(PYTEST) $(ARGS)

# Needs Firefox, WebKitGTK, their drivers and Xvfb; docs/browser.md lists the packages.
cross-browser: .venv/.requirements-dev
	xvfb-run --auto-servernum --server-args="-screen 0 1400x1000x24" $(BIN)/pytest tests/cross_browser $(ARGS)

# Installs the wheel with the oldest dependencies that pyproject.toml allows, and tries it.
lower-bounds: .venv/.requirements-dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python build/lower-bounds
	$(BIN)/uv pip install --quiet --python build/lower-bounds --resolution lowest-direct \
	  --reinstall-package linear-playground --requirements pyproject.toml .
	build/lower-bounds/bin/python -I tests/lower_bounds.py

# Runs the manual's notebook examples in a Jupyter kernel that has only the wheel and ipykernel.
notebook: .venv/.requirements-dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python build/notebook
	$(BIN)/uv pip install --quiet --python build/notebook --reinstall-package linear-playground ipykernel .
	build/notebook/bin/python -I tests/bare_kernel.py

# Runs exported code with the versions that Google Colab has. They have wheels up to Python 3.13.
colab: .venv/.requirements-dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python build/colab
	$(BIN)/uv pip install --quiet --python build/colab scikit-learn==1.6.1 'numpy==2.1.*' plotly
	$(BIN)/python -m tests.colab build/colab/bin/python

lint: .venv/.requirements-dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx biome ci --error-on-warnings
	npx tsc

bench: browser
	$(BIN)/python -m benchmarks $(ARGS)

pictures: browser
	$(BIN)/python -m scripts.pictures

# Debian's headless shell, which needs less processor time than the whole browser, where we may install it;
# or else Chromium from the PATH; or else Playwright's own.
browser: .venv/.requirements-dev
	@test -n "$$CHROMIUM" || command -v chromium-headless-shell >/dev/null \
	  || { grep -qs '^ID=debian' /etc/os-release && test "$$(id -u)" = 0 \
	       && apt-get update -qq && apt-get install -y -qq chromium-headless-shell; } \
	  || command -v chromium >/dev/null \
	  || $(BIN)/playwright install --with-deps chromium

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 14))' || { \
	  echo "Linear Playground needs Python 3.11 to 3.14. Found: $$($(PYTHON) --version 2>&1)"; \
	  echo "Install one of those and name it, as in: make run PYTHON=python3.13"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/.requirements: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r $<
	@touch $@

# uv is many times quicker than pip, and the other environments above reuse what it has fetched.
.venv/.requirements-dev: requirements-dev.txt requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet $$(grep '^uv==' $<)
	$(BIN)/uv pip install --quiet --python $(BIN)/python --requirements $<
	@touch $@

node_modules/.installed: package-lock.json
	npm ci --silent
	@touch $@
