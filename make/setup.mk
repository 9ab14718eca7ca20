# `make setup` installs missing packages: those of the goals named beside it, or else all of them.
# No other target installs anything.

.PHONY: setup lint-tools

GROUPS_WANTED := $(if $(filter-out setup,$(MAKECMDGOALS)), \
  $(filter test bench lint deb dist,$(MAKECMDGOALS:test-large=test)) \
  $(if $(filter test-install,$(MAKECMDGOALS)),deb dist clean_root),test bench lint)
PACKAGES = CC='$(CC)' CPPFLAGS='$(CPPFLAGS)' make/packages.sh

# An order-only prerequisite that makes a target wait for `setup`, under -j too, if that is a goal.
AFTER_SETUP := $(filter setup,$(MAKECMDGOALS))

# Looked for only when used, since `setup` may just have installed it.
PYTHON ?= $(shell for python in python3 /usr/bin/python3; do \
  $$python -c 'import numpy' 2>/dev/null && echo $$python && exit; done; echo python3)

VENV := $(BUILD)/venv
# The current Halide and OpenCV, which are newer than the distribution's.
PEERS_VENV := $(BUILD)/bench/venv

INSTALL_LINT_TOOLS = @(test -x $(VENV)/bin/pip || python3 -m venv $(VENV)) && \
  $(VENV)/bin/pip install --quiet --disable-pip-version-check -r make/lint-requirements.txt

# The part of `setup lint` that can go on beside a build.
lint-tools:
	$(INSTALL_LINT_TOOLS)

setup:
	@$(PACKAGES) install build $(GROUPS_WANTED)
ifneq ($(filter lint,$(MAKECMDGOALS)),)
	$(INSTALL_LINT_TOOLS)
endif
ifneq ($(filter bench,$(MAKECMDGOALS)),)
	@test -x $(PEERS_VENV)/bin/pip || python3 -m venv $(PEERS_VENV)
	$(PEERS_VENV)/bin/pip install --quiet --disable-pip-version-check -r make/bench-requirements.txt
endif

$(BUILD)/tools-found: | $(AFTER_SETUP)
	@$(PACKAGES) check build
	@mkdir -p $(@D) && touch $@

$(LANG_OBJECTS) $(CODEGEN_OBJECTS) $(RT_OBJECTS) $(CLI_OBJECTS) $(TUNE_OBJECTS) \
  $(call objects,tests/unit/*/*.c) \
  $(BUILD)/generated/grammar.c $(BUILD)/generated/lexer.c: | $(BUILD)/tools-found $(AFTER_SETUP)
