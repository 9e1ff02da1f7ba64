# Builds the gnuplot scripts, the report's page and the lessons into the program: see sim/output/embedded.h.

EMBEDDED := $(sort $(filter-out %.mk,$(wildcard plots/*.*)) $(wildcard scenarios/lessons/*.scn))
CORE_OBJECTS += $(BUILD)/embedded-files.o

# The folders are prerequisites too, so that a file that is removed or renamed is noticed.
$(BUILD)/embedded-files.c: $(EMBEDDED) $(wildcard plots scenarios/lessons) plots/embed.mk
	@mkdir -p $(@D)
	@set -e; { \
		echo '#include "output/embedded.h"'; \
		echo 'const EmbeddedFile EMBEDDED_FILES[] = {'; \
		for file in $(sort $(EMBEDDED)); do \
			echo "{\"$$file\", (const char *)(const unsigned char[]){"; \
			od -An -v -tu1 "$$file" | sed 's/[0-9][0-9]*/&,/g'; \
			echo "0}, $$(wc -c <"$$file")},"; \
		done; \
		echo '{0}};'; \
	} >$@

$(BUILD)/embedded-files.o: $(BUILD)/embedded-files.c sim/output/embedded.h
	$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<
