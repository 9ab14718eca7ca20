# demo, test, lint and bench. ONLY='WORD...' selects tests, or sections of the benchmark.

.PHONY: demo test test-large test-address test-thread \
  lint lint-format lint-tidy lint-python bench

WITH_HSC = HSC='$(abspath $(BUILD)/hsc)'

demo: all
	@mkdir -p $(BUILD)/demo
	$(BUILD)/hsc programs/scene.hs -o $(BUILD)/demo/scene
	$(BUILD)/hsc programs/edges.hs -o $(BUILD)/demo/edges
	$(BUILD)/demo/scene -i 1 --output-format png >$(BUILD)/demo/scene.png
	$(BUILD)/demo/edges $(BUILD)/demo/scene.png $(BUILD)/demo/edges.png
	@echo "Drew $(BUILD)/demo/scene.png. Its edges are in $(BUILD)/demo/edges.png."

test-large: export HSC_TEST_LARGE = 1
test test-large: all $(UNIT_TESTS)
	@$(WITH_HSC) PYTHON=$(PYTHON) $(PYTHON) tests/run.py $(ONLY)

test-address: SANITIZER = -fsanitize=address,undefined
test-thread: SANITIZER = -fsanitize=thread
test-address test-thread: test-%:
	@HSC_TEST_SANITIZER='$(SANITIZER)' $(MAKE) BUILD=$(BUILD)/$* CFLAGS='-O1 -g $(SANITIZER)' test

bench: all
	@$(WITH_HSC) PEER_PYTHON='$(abspath $(PEERS_VENV))/bin/python' \
	  $(PYTHON) -m bench $(BENCH_FLAGS) $(ONLY)

# ---- Lint ----

sources = $(sort $(shell find lang codegen rt cli tune tests bench $(wildcard examples) -name '$(1)'))
# The analyser's steps for each function. Its own limit, 225000, takes several times as long.
ANALYSER_STEPS ?= 15000
PEER_HEADERS = $(shell ls -d $(VENV)/lib/python*/site-packages/halide/include \
  $(VENV)/lib/python*/site-packages/nvidia/*/include 2>/dev/null)
TIDY = xargs -P $(shell nproc) -I {} clang-tidy --quiet {} -- -std=c11 $(CPPFLAGS) \
  $(addprefix -isystem ,$(PEER_HEADERS) $(LINTED_LIBRARIES) rt/custom) \
  -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=$(ANALYSER_STEPS)

lint: lint-format lint-python lint-tidy

lint-format: | $(AFTER_SETUP)
	@echo clang-format
	@clang-format --dry-run --Werror $(call sources,*.[ch]) $(call sources,*.cl)

# Only generated code includes the support headers, so they are checked by themselves: vector.h once
# for each of the forms that it includes.
lint-tidy: $(BUILD)/generated/grammar.c $(EMBEDDED) $(PAGE_EMBEDDED) $(TUNE_EMBEDDED) \
  | $(AFTER_SETUP)
	@echo clang-tidy
	@ls -S $(call sources,*.c) | $(TIDY)
	@ls $(filter-out codegen/support/vector_%,$(wildcard codegen/support/*.h)) | $(TIDY) -x c
ifeq ($(shell uname -m),x86_64)
	@echo codegen/support/vector.h | $(TIDY) -x c -DHS_VECTOR_BYTES=32 -march=x86-64-v3
	@echo codegen/support/vector.h | $(TIDY) -x c -DHS_VECTOR_BYTES=64 -march=x86-64-v4
endif

lint-python: export PATH := $(abspath $(VENV))/bin:$(PATH)
lint-python: | $(AFTER_SETUP)
	@command -v ruff >/dev/null && command -v mypy >/dev/null || \
	  { echo "ruff or mypy is missing; 'make setup lint' puts them in $(VENV)." >&2; exit 1; }
	ruff check --quiet .
	ruff format --quiet --diff .
	mypy --cache-dir $(BUILD)/mypy .
