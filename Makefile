# `make run` and `make test` need only Python 3.15+ and make.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# The checkers live apart, since SciPy's stubs would keep the tests on an older NumPy than users get.
CHECKERS := $(VENV)-check

.PHONY: run test check bench screenshots bundle libraries

run: $(VENV)/.installed libraries
	$(BIN)/python main.py $(if $(FILE),"$(FILE)")

test: $(VENV)/.installed-dev libraries
	$(BIN)/python -m pytest -q -n auto --maxprocesses 4

check:
	@$(MAKE) -s VENV=$(CHECKERS) $(CHECKERS)/.installed-check
	$(CHECKERS)/bin/ruff check .
	$(CHECKERS)/bin/ruff format --check .
	$(CHECKERS)/bin/mypy
	$(CHECKERS)/bin/lint-imports

bench: $(VENV)/.installed-dev libraries
	$(BIN)/python -m tests.bench $(ONLY)

screenshots: $(VENV)/.installed-dev libraries
	$(BIN)/python -m docs.screenshots

bundle: $(VENV)/.installed-bundle libraries
	@missing=$$($(PYTHON) -m linreg_gui.shell.system_check bundle); $(install_system_packages)
	$(BIN)/python packaging/bundle.py

# Says what it installs first. Where there is no apt-get, the launcher names what is missing.
define install_system_packages
if [ -n "$$missing" ] && command -v apt-get >/dev/null; then \
	echo "Installing missing system packages with apt-get: $$missing"; \
	if [ "$$(id -u)" = 0 ]; then sudo=; else sudo=sudo; fi; \
	$$sudo apt-get update -qq; \
	$$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $$missing; \
fi
endef

libraries:
	@missing=$$($(PYTHON) -m linreg_gui.shell.system_check); $(install_system_packages)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15) and "Python 3.15 or newer is needed: try make PYTHON=python3.15")'
	@missing=$$($(PYTHON) -c 'import ensurepip' 2>/dev/null || $(PYTHON) -c 'import sys; print("python3.%d-venv" % sys.version_info[1])'); $(install_system_packages)
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/pip
	@echo "Installing the application's libraries into $(VENV)"
	$(BIN)/python -m pip install -q --disable-pip-version-check -e .
	@touch $@

$(VENV)/.installed-%: pyproject.toml | $(BIN)/pip
	@echo "Installing the application's libraries and the $* tools into $(VENV)"
	$(BIN)/python -m pip install -q --disable-pip-version-check -e ".[$*]"
	@touch $@ $(VENV)/.installed
