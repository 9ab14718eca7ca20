# `make docs` writes the image library's reference, from its doc comments, with pictures by hsc.

.PHONY: docs

DOCS := $(BUILD)/docs
PHOTOGRAPH := docs/astronaut.png

# Each example is a program of its own, so their builds stay out of the user's cache.
docs: all
	@rm -rf $(DOCS) && mkdir -p $(DOCS)/pictures
	@cp $(PHOTOGRAPH) $(DOCS)/pictures/before.png
	@$(BUILD)/hsc list --examples image >$(DOCS)/examples.txt
	@while read -r picture pipeline; do \
	  echo "$$pipeline"; \
	  XDG_CACHE_HOME='$(abspath $(BUILD))/cache' $(BUILD)/hsc run -e "$$pipeline" --devices cpu \
	    $(PHOTOGRAPH) $(DOCS)/pictures/$$picture </dev/null || exit; \
	done <$(DOCS)/examples.txt
	@{ cat make/library-preface.md && echo && $(BUILD)/hsc list --markdown image; } >$(DOCS)/library.md
	@echo "Wrote $(DOCS)/library.md."
