# What `hsc --library` needs, and the runtime's public header.

LIBRARY_EMBEDDED := $(patsubst cli/%,$(BUILD)/generated/%.bytes,$(wildcard cli/*.in))

all: $(addprefix $(HOME_DIR)/include/,hsrt.h rt/error.h rt/instructions.h rt/session.h)

$(HOME_DIR)/include/hsrt.h: rt/custom/hsrt.h
	install -D -m 644 $< $@

$(BUILD)/generated/%.bytes: cli/%
	$(EMBED)

$(BUILD)/objects/cli/library.o: | $(LIBRARY_EMBEDDED)

# The examples, tests and benchmark include headers that hsc writes.
LINTED_LIBRARIES := $(BUILD)/linted-libraries
STREAMS := tests/embedding/streams.hs

$(LINTED_LIBRARIES)/made: $(BUILD)/hsc $(STREAMS) programs/edges.hs | all
	$(BUILD)/hsc --library -O0 programs/edges.hs -o $(@D)/edges
	$(BUILD)/hsc --library -O0 programs/edges.hs -o $(@D)/timed
	for name in brighten lists; do \
	  $(BUILD)/hsc --library -O0 tests/compatibility/interfaces/$$name.hs -o $(@D)/$$name || exit; \
	done
	for top in Turn Rise Sums Probe Thirds; do \
	  $(BUILD)/hsc --library -O0 --top $$top $(STREAMS) -o $(@D)/$$(echo $$top | tr A-Z a-z) || exit; \
	done
	touch $@

lint-tidy: $(LINTED_LIBRARIES)/made
