# What `hsc --library` needs, and the runtime's public header.

LIBRARY_EMBEDDED := $(patsubst cli/%,$(BUILD)/generated/%.bytes,$(wildcard cli/*.in))

all: $(addprefix $(HOME_DIR)/include/,hsrt.h rt/error.h rt/instructions.h rt/session.h)

$(HOME_DIR)/include/hsrt.h: rt/custom/hsrt.h
	install -D -m 644 $< $@

$(BUILD)/generated/%.bytes: cli/%
	$(EMBED)

$(BUILD)/objects/cli/library.o lint-tidy: | $(LIBRARY_EMBEDDED)
