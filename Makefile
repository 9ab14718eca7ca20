# `make` builds build/hsc, which works in place. See README.md for the other targets.

BUILD ?= build
CFLAGS ?= -O2 -g
WERROR ?=
override CFLAGS += -std=c11 -Wall -Wextra $(WERROR) -ffp-contract=off -pthread
override CPPFLAGS += -I. -I$(BUILD)/generated -D_GNU_SOURCE -DCL_TARGET_OPENCL_VERSION=120
# Asked each time, since `make setup all` may just have installed it.
override CPPFLAGS += $(patsubst -I%,-isystem %,$(shell pkg-config --cflags libxml-2.0 2>/dev/null))
RT_LIBS := -lpng -lm -ldl -pthread
TUNE_LIBS := -lxml2 -lfann -lsvm $(RT_LIBS)

# What hsc needs at run time lies in this folder beside it.
HOME_DIR := $(BUILD)/lib/hsc

objects = $(patsubst %.c,$(BUILD)/objects/%.o,$(wildcard $(1)))
LANG_OBJECTS := $(call objects,lang/*/*.c) \
  $(BUILD)/generated/lexer.o $(BUILD)/generated/grammar.o
CODEGEN_OBJECTS := $(call objects,codegen/*.c codegen/*/*.c)
RT_OBJECTS := $(call objects,rt/*.c rt/*/*.c)
CLI_OBJECTS := $(call objects,cli/*.c)
TUNE_OBJECTS := $(call objects,tune/*.c)
LANG_LIBRARY := $(BUILD)/liblang.a
CODEGEN_LIBRARY := $(BUILD)/libcodegen.a
RT_LIBRARY := $(HOME_DIR)/libhsrt.a

HEADERS := rt/interface.h rt/outline.h rt/program.h $(wildcard codegen/support/*.h)
RESOURCES := $(HEADERS:%=$(HOME_DIR)/include/%) \
  $(patsubst %,$(HOME_DIR)/%,$(shell find stdlib -name '*.hs')) \
  $(patsubst programs/%,$(HOME_DIR)/%,$(wildcard programs/suite/*.hs))
EMBEDDED := $(BUILD)/generated/scalar.h.bytes $(BUILD)/generated/kernel.cl.bytes
PAGE_EMBEDDED := $(patsubst rt/explain/%,$(BUILD)/generated/%.bytes,$(wildcard rt/explain/page*))
TUNE_EMBEDDED := $(patsubst tune/%,$(BUILD)/generated/%.bytes,$(wildcard tune/*.cl))

.PHONY: all clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/hsc $(HOME_DIR)/hsc-tune $(RESOURCES)

$(BUILD)/hsc: $(CLI_OBJECTS) $(CODEGEN_LIBRARY) $(LANG_LIBRARY) $(RT_LIBRARY)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(RT_LIBS)

$(HOME_DIR)/hsc-tune: $(TUNE_OBJECTS) $(RT_LIBRARY)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(TUNE_LIBS)

$(LANG_LIBRARY): $(LANG_OBJECTS)
$(CODEGEN_LIBRARY): $(CODEGEN_OBJECTS)
$(RT_LIBRARY): $(RT_OBJECTS)
$(LANG_LIBRARY) $(CODEGEN_LIBRARY) $(RT_LIBRARY):
	@mkdir -p $(@D)
	@rm -f $@
	$(AR) rcs $@ $^

# The runtime also goes into shared libraries, which export none of it.
$(RT_OBJECTS): override CFLAGS += -fPIC -fvisibility=hidden

$(BUILD)/objects/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(HOME_DIR)/include/%: %
	install -D -m 644 $< $@

$(HOME_DIR)/stdlib/%: stdlib/%
	install -D -m 644 $< $@

$(HOME_DIR)/suite/%: programs/suite/%
	install -D -m 644 $< $@

# ---- Generated sources ----

$(BUILD)/generated/grammar.c: lang/syntax/grammar.y
	@mkdir -p $(@D)
	lemon -q -d$(@D) $<

$(BUILD)/generated/lexer.c: lang/syntax/lexer.re
	@mkdir -p $(@D)
	re2c -W -o $@ $<

$(BUILD)/generated/%.o: $(BUILD)/generated/%.c
	$(CC) $(CPPFLAGS) $(CFLAGS) -Wno-unused-parameter -Wno-unused-variable -MMD -MP -c -o $@ $<

# Debian 13's lemon calls memcpy without declaring it, and compares an unsigned number with 0.
$(BUILD)/generated/grammar.o: private override CFLAGS += -include string.h -Wno-type-limits

# A file's bytes, as the inside of a C initialiser.
EMBED = mkdir -p $(@D) && od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' >$@

$(BUILD)/generated/%.bytes: codegen/support/%
	$(EMBED)

$(BUILD)/generated/%.bytes: rt/explain/%
	$(EMBED)

$(BUILD)/generated/%.bytes: tune/%
	$(EMBED)

$(LANG_OBJECTS) $(CLI_OBJECTS): | $(BUILD)/generated/grammar.c
$(CODEGEN_OBJECTS): | $(EMBEDDED)
$(BUILD)/objects/rt/explain/html.o: | $(PAGE_EMBEDDED)
$(TUNE_OBJECTS): | $(TUNE_EMBEDDED)

# ---- Unit tests: tests/unit/PART/NAME_test.c, with the other C files of its folder ----

unit_support = $(filter-out %_test.o,$(call objects,tests/unit/$(1)/*.c))
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*/*_test.c))
LINK_TEST = mkdir -p $(@D) && $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lcmocka $(RT_LIBS)

$(BUILD)/tests/unit/lang/%: $(BUILD)/objects/tests/unit/lang/%.o $(call unit_support,lang) \
  $(LANG_LIBRARY)
	$(LINK_TEST)

$(BUILD)/tests/unit/codegen/%: $(BUILD)/objects/tests/unit/codegen/%.o \
  $(call unit_support,codegen) $(CODEGEN_LIBRARY) $(LANG_LIBRARY)
	$(LINK_TEST)

$(BUILD)/tests/unit/rt/%: $(BUILD)/objects/tests/unit/rt/%.o $(call unit_support,rt) $(RT_LIBRARY)
	$(LINK_TEST)

$(BUILD)/tests/unit/tune/%: $(BUILD)/objects/tests/unit/tune/%.o $(call unit_support,tune) \
  $(filter-out %/main.o,$(TUNE_OBJECTS)) $(RT_LIBRARY)
	$(LINK_TEST) $(TUNE_LIBS)

clean:
	rm -rf $(BUILD)

include make/setup.mk make/embedding.mk make/mpi.mk make/checks.mk make/fuzz.mk make/docs.mk \
  make/install.mk

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
