PYTHON ?= python3
VENV ?= .venv
EXTRAS ?= dev
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
# Most of the libraries' modules are never imported, so Python compiles each one when it is, if it may.
LAZY := $(if $(PYTHONDONTWRITEBYTECODE),,--no-compile)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check $(LAZY) -c constraints.txt
# Compiling is left to `build`, so that it can go on beside the rest.
LINK := PLYHALL_CLIENT_ONLY=1 $(INSTALL) --no-build-isolation --editable

# A compiled module hides its source, so whatever runs the code first rebuilds what has changed.
COMPILED := $(shell grep -rlE '^(import|from) cython' --include='*.py' ai games) \
	$(shell find ai games -name '*.pxd' -o -name '*.h')

.PHONY: run test lint lint-page build clean

# With two jobs, the libraries download while the modules compile.
run:
	@$(MAKE) --silent --no-print-directory --jobs=2 build
	@$(BIN)/plyhall play chess $(ARGS)

test: build $(VENV)/.dev clients/node_modules
	$(BIN)/python -m pytest --numprocesses 3 --dist worksteal $(ARGS)

lint: $(VENV)/.dev lint-page
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/python -m tools.typecheck
	$(BIN)/lint-imports

lint-page: $(VENV)/.dev clients/node_modules
	$(BIN)/python -m tools.page_types
	npm --prefix clients run --silent lint

build: $(VENV)/.plyhall build/.compiled

clean:
	rm -rf build
	find ai games -name '*.so' -delete -o -name '*.pyd' -delete

# A recent pip chooses among the libraries' wheels in half the time that Python 3.11's own needs.
$(VENV)/.tools: constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("plyhall needs Python 3.11 or later; name one, as in: make run PYTHON=python3.12")'
	@echo "Setting up $(VENV)..." >&2
	@$(PYTHON) -m venv $(VENV)
	@$(INSTALL) --upgrade pip setuptools Cython >&2
	@touch $@

$(VENV)/.plyhall: $(VENV)/.tools pyproject.toml
	@echo "Installing and compiling plyhall; the first time, this takes a few minutes..." >&2
	@$(LINK) . >&2
	@touch $@

$(VENV)/.dev: $(VENV)/.plyhall
	@echo "Installing the test tools..." >&2
	@$(LINK) '.[$(EXTRAS)]' >&2
	@touch $@

# Only developers need Node: for the page's type checker and linter, and for its browser tests.
clients/node_modules: clients/package.json
	@npm --prefix clients install --silent --no-audit --no-fund --no-package-lock
	@touch $@

build/.compiled: $(VENV)/.tools setup.py $(COMPILED)
	@$(BIN)/python setup.py --quiet build_ext --inplace >&2
	@touch $@
