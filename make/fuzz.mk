# `make fuzz` runs each fuzzer in tests/fuzz for FUZZ_SECONDS, or those that ONLY names. They have a
# build of their own, with libFuzzer and the sanitizers.

.PHONY: fuzz fuzzers

GROUPS_WANTED += $(filter fuzz,$(MAKECMDGOALS))

FUZZ_SECONDS ?= 600
FUZZ_CC ?= clang
FUZZ_BUILD := $(BUILD)/fuzz
FUZZ_CFLAGS := -O1 -g -fno-omit-frame-pointer -fno-sanitize-recover=all \
  -fsanitize=fuzzer-no-link,address,undefined -DEFFORT_DIVISOR=1000
FUZZERS := $(patsubst tests/fuzz/%_fuzzer.c,%,$(wildcard tests/fuzz/*_fuzzer.c))
FUZZERS_CHOSEN = $(or $(filter $(ONLY),$(FUZZERS)), \
  $(if $(ONLY),$(error ONLY names none of the fuzzers: $(FUZZERS)),$(FUZZERS)))

fuzz: fuzzers
	@for target in $(FUZZERS_CHOSEN); do \
	  $(PYTHON) tests/fuzz/seeds.py $$target $(FUZZ_BUILD)/seeds/$$target && \
	  tests/fuzz/run.sh $(FUZZ_BUILD) $(FUZZ_SECONDS) $$target || exit; \
	done

fuzzers: | $(AFTER_SETUP)
	@FUZZ_CC='$(FUZZ_CC)' $(PACKAGES) check fuzz
	@$(MAKE) --no-print-directory BUILD=$(FUZZ_BUILD) CC='$(FUZZ_CC)' CFLAGS='$(FUZZ_CFLAGS)' \
	  $(FUZZERS_CHOSEN:%=$(FUZZ_BUILD)/%)

# ---- Within that build ----

FUZZ_WRAPPED := fopen posix_spawnp
FUZZ_LIBS := $(RT_LIBS)
# No fuzzer runs a job, so the engine is left out.
FUZZ_RUNTIME := $(BUILD)/libreaders.a

$(FUZZ_RUNTIME): $(filter-out $(BUILD)/objects/rt/engine/%,$(RT_OBJECTS))
	@rm -f $@
	$(AR) rcs $@ $^

$(FUZZERS:%=$(BUILD)/%): $(BUILD)/%: $(BUILD)/objects/tests/fuzz/%_fuzzer.o \
  $(call objects,tests/fuzz/harness.c)
	$(CC) $(CFLAGS) $(LDFLAGS) -fsanitize=fuzzer $(FUZZ_WRAPPED:%=-Wl,--wrap=%) -o $@ \
	  $(filter %.o,$^) $(filter %.a,$^) $(FUZZ_LIBS)

$(BUILD)/source: $(call objects,cli/chain.c) $(LANG_LIBRARY)
$(BUILD)/source: FUZZ_WRAPPED += parse_file
$(BUILD)/pictures $(BUILD)/signals: $(call objects,tests/fuzz/reading.c) $(FUZZ_RUNTIME)
$(BUILD)/stored: $(call objects,tune/profile.c tune/memory.c) $(FUZZ_RUNTIME)
$(BUILD)/stored: FUZZ_LIBS += -lxml2
$(BUILD)/commands: $(call objects,$(patsubst %,cli/%.c,request target natives library options interface)) \
  $(LANG_LIBRARY) $(FUZZ_RUNTIME)
# It uses one check in library.c, and not the rest, which needs the whole compiler.
$(BUILD)/commands: FUZZ_LIBS += -no-pie -Wl,--unresolved-symbols=ignore-in-object-files

$(call objects,tests/fuzz/*.c): | $(BUILD)/generated/grammar.c

# Tracing comparisons helps with binary headers. It would only slow the front end down.
ifneq ($(findstring fuzzer-no-link,$(CFLAGS)),)
$(LANG_OBJECTS): override CFLAGS += -fno-sanitize-coverage=trace-cmp
endif
