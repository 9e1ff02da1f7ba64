# make install, make uninstall and make dist. See docs/install.md.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
DOCDIR ?= $(DATADIR)/doc/hubsim
COMPLETIONDIR ?= $(DATADIR)/bash-completion/completions

.PHONY: install uninstall dist

# `hubsim help` prints these.
HELP_FILES := docs/rules.md docs/completion.bash
EMBEDDED := $(HELP_FILES) $(EMBEDDED)
$(BUILD)/embedded-files.c: $(HELP_FILES)

DOCUMENTS = $(wildcard *.md) $(shell find docs scenarios -type f ! -name '*.mk' ! -name '*.bash')

# The pages are written straight to their places, so that `sudo make install` leaves nothing of root's in build/.
install: $(BUILD)/hubsim
	mkdir -p "$(DESTDIR)$(BINDIR)" "$(DESTDIR)$(MANDIR)/man1" "$(DESTDIR)$(MANDIR)/man5" "$(DESTDIR)$(COMPLETIONDIR)"
	install -m 755 $< "$(DESTDIR)$(BINDIR)/hubsim"
	$(call install_help,--format man,$(MANDIR)/man1/hubsim.1)
	$(call install_help,scenario --format man,$(MANDIR)/man5/hubsim-scenario.5)
	$(call install_help,--format bash,$(COMPLETIONDIR)/hubsim)
	@set -e; for file in $(DOCUMENTS); do install -D -m 644 "$$file" "$(DESTDIR)$(DOCDIR)/$$file"; done

install_help = $< help $(1) >"$(DESTDIR)$(2)" && chmod 644 "$(DESTDIR)$(2)"

# It removes only what `install` put there, and then hubsim's own folders if they are empty.
uninstall:
	rm -f "$(DESTDIR)$(BINDIR)/hubsim" "$(DESTDIR)$(MANDIR)/man1/hubsim.1" \
		"$(DESTDIR)$(MANDIR)/man5/hubsim-scenario.5" "$(DESTDIR)$(COMPLETIONDIR)/hubsim"
	@for file in $(DOCUMENTS); do rm -f "$(DESTDIR)$(DOCDIR)/$$file"; done
	@[ ! -d "$(DESTDIR)$(DOCDIR)" ] || find "$(DESTDIR)$(DOCDIR)" -type d -empty -delete

DIST_PATHS = $(wildcard Makefile README.md CHANGELOG.md LICENSE* .ci .clang-format .clang-tidy .gitignore \
	docs plots scenarios sim tests)

# From the files as they stand, so it needs no git. Owners and order are fixed.
dist:
	@mkdir -p $(BUILD)
	tar --create --gzip --file $(BUILD)/hubsim-$(VERSION).tar.gz.part --transform 's,^,hubsim-$(VERSION)/,S' \
		--sort=name --owner=0 --group=0 --numeric-owner --exclude=node_modules $(DIST_PATHS)
	mv $(BUILD)/hubsim-$(VERSION).tar.gz.part $(BUILD)/hubsim-$(VERSION).tar.gz
