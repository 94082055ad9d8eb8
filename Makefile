# Only bootstraps: makes .venv from the pins, and hands over to the workflow. docs/rerunning.md lists the targets.
#
#   make                    rebuild everything, into results/site/index.html
#   make papers             any other target of the workflow
#   make ARGS="--cores 1"   arguments for `seqknow run`, or for pytest with `make test`

PYTHON ?= python3
VENV_PYTHON = .venv/bin/python
RUN = $(VENV_PYTHON) -m seqknow run
PIP = $(VENV_PYTHON) -m pip install --quiet --disable-pip-version-check

MAKEFLAGS += --no-builtin-rules
.NOTPARALLEL:
.PHONY: all test lint verify reference people-reference pdf benchmarks pins install FORCE

all: install
	@$(RUN) $(ARGS)

test: install-test
	$(VENV_PYTHON) -m pytest --numprocesses auto --dist loadgroup --no-loadscope-reorder $(ARGS)

lint: install-lint
	$(VENV_PYTHON) -m ruff check
	$(VENV_PYTHON) -m ruff format --check
	$(VENV_PYTHON) -m mypy
	$(VENV_PYTHON) -m snakefmt --check Snakefile workflow/rules
	.venv/bin/lint-imports

verify: install
	@$(VENV_PYTHON) -m seqknow verify $(ARGS)

reference: install
	@$(RUN) reference results/notebooks/index.ipynb $(ARGS)
	cp results/reference.json workflow/reference.json
	cp results/figures/index_overview.svg docs/summary.svg

people-reference: install
	@$(RUN) people results/people.csv $(ARGS)
	cp results/people.csv workflow/people.csv

pdf: install-pdf
	@$(RUN) pdf $(ARGS)

benchmarks: install-benchmarks
	$(VENV_PYTHON) -m benchmarks $(ARGS)

# Needs uv. The extras are resolved with the rest, so that installing one changes no pinned version.
pins:
	uv pip compile --quiet --universal --no-header --no-annotate --python-version 3.11 --all-extras \
		pyproject.toml --output-file constraints.txt $(ARGS)

# A stamp says what was installed and where. A .venv that was made here is made anew if an installation into it was
# interrupted, or if the folder has moved. One that you made yourself is only added to.
WANTED = { pwd -P; cat pyproject.toml constraints.txt; } | cksum

define install
@test "$$($(WANTED))" = "$$(cat .venv/stamp-$@ 2>/dev/null)" || { set -e; \
	$(PYTHON) -c 'import sys; sys.exit(None if sys.version_info >= (3, 11) else "Try: make PYTHON=python3.11")'; \
	echo 'Installing "$(1)" and its pinned packages into .venv'; \
	if test -e .venv/home && test "$$(cat .venv/home)" != "$$(pwd -P)"; then rm -rf .venv; fi; \
	if test ! -e .venv || test -e .venv/home; then mkdir -p .venv; : > .venv/home; fi; \
	test -e $(VENV_PYTHON) || $(PYTHON) -m venv .venv; \
	rm -f .venv/stamp-install; \
	$(PIP) --constraint constraints.txt --editable "$(1)"; \
	test ! -e .venv/home || pwd -P > .venv/home; \
	$(WANTED) | tee .venv/stamp-install > .venv/stamp-$@; }
endef

install:
	$(call install,.)

install-%: FORCE
	$(call install,.[$*])

Makefile: ;

%: install FORCE
	@$(RUN) "$@" $(ARGS)
