# install, uninstall, dist, deb and test-install, and the files that go with hsc: its manual page,
# its shell completion and its pkg-config files. docs/install.md describes them.

.PHONY: install uninstall dist deb test-install

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*define HS_VERSION "\(.*\)"/\1/p' rt/version.h)

SHELL_HELP := $(addprefix $(BUILD)/share/,hsc.1 hsc.bash hsc.zsh hsc.fish)
PKG_CONFIG_FILES := $(BUILD)/lib/pkgconfig/hsc.pc $(BUILD)/lib/pkgconfig/hsrt.pc

# With bin/hsc, the pkg-config files also hold for the build folder.
all: $(SHELL_HELP) $(PKG_CONFIG_FILES) $(BUILD)/bin/hsc

$(BUILD)/bin/hsc: | $(BUILD)/hsc
	@mkdir -p $(@D)
	ln -sf ../hsc $@

$(PKG_CONFIG_FILES): $(BUILD)/lib/pkgconfig/%.pc: packaging/hsrt.pc.in rt/version.h
	@mkdir -p $(@D)
	sed -e 's/@NAME@/$*/' -e 's/@VERSION@/$(VERSION)/' $< >$@

# Each command's --help, under the name by which the templates ask for its options.
$(BUILD)/generated/help.txt: $(BUILD)/hsc $(HOME_DIR)/hsc-tune programs/edges.hs | $(RESOURCES)
	{ echo @hsc && $< --help && echo @devices && $< devices --help && \
	  echo @tune && $< tune --help && \
	  echo @program && $< run --interpret programs/edges.hs --help; } >$@

$(SHELL_HELP): $(BUILD)/share/hsc.%: packaging/hsc.%.in packaging/fill.awk $(BUILD)/generated/help.txt
	@mkdir -p $(@D)
	awk -v style=$* -v version=$(VERSION) -f packaging/fill.awk $(BUILD)/generated/help.txt $< >$@

# The paths travel in the environment, so they may hold spaces and quotes.
install uninstall: export PREFIX := $(PREFIX)
install uninstall: export DESTDIR := $(DESTDIR)

install: all
	@packaging/install.sh install $(BUILD)

uninstall:
	@packaging/install.sh uninstall

dist: | $(AFTER_SETUP)
	@packaging/dist.sh $(BUILD) $(VERSION)

deb: all
	@$(PACKAGES) check deb
	@CC='$(CC)' packaging/deb.sh $(BUILD) $(VERSION)

# ONLY='deb archive clone' selects the ways to install.
WAYS := $(or $(ONLY),deb archive clone)
test-install: $(if $(filter deb,$(WAYS)),deb) $(if $(filter archive,$(WAYS)),dist) | $(AFTER_SETUP)
	@$(PACKAGES) check clean_root
	@tests/install/clean_root.sh $(BUILD) $(VERSION) $(WAYS)
