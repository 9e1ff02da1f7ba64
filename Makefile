# make        builds build/hubsim, and never installs anything
# make run    installs what is missing, builds, and shows a scenario
# make test   installs what is missing, and runs every test, also under the sanitizers
# make lint   runs the formatter and the linters
# make quick  builds build/quick/hubsim and its tests with little optimisation, for editing

VERSION := 0.1.0
BUILD ?= build
JOBS := $(shell getconf _NPROCESSORS_ONLN)
MAKEFLAGS += --no-print-directory

# Link-time optimisation lets the rules stay in small files. Every x86-64 since 2009 counts bits in hardware.
CFLAGS ?= -O3 -flto=auto $(if $(findstring x86_64,$(shell $(CC) -dumpmachine)),-mpopcnt)
SANITIZE := -O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
WARNINGS := -Wall -Wextra -Wconversion -Wshadow

PACKAGES := glib-2.0 gsl jansson libarchive zlib
# No fused multiply-add, so that every compiler and processor gives the same figures.
LANGUAGE = -std=c17 -D_DEFAULT_SOURCE -DHUBSIM_VERSION='"$(VERSION)"' -fopenmp -ffp-contract=off -Isim $(INCLUDES)
INCLUDES = $(eval INCLUDES := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES))))$(INCLUDES)
LIBRARIES = $(shell pkg-config --libs $(PACKAGES)) -lcsv -lm

SOURCES := $(sort $(shell find sim -name '*.c'))
# The program without its commands. Included makefiles may add generated files to it.
CORE_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out sim/cli/%,$(SOURCES)))
CLI_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter sim/cli/%,$(SOURCES)))
# A file under tests/ that has a main() of its own is named *_main.c or *_fuzzer.c.
TEST_SOURCES := $(sort $(shell find tests -name '*.c'))
TEST_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out %_main.c %_fuzzer.c,$(TEST_SOURCES)))

LINK = $(CC) -fopenmp $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES) $(LDLIBS)

.PHONY: all run deps test check quick lint lint-deps format clean
.DELETE_ON_ERROR:

all: $(BUILD)/hubsim

include $(wildcard plots/*.mk docs/*.mk tests/*.mk tests/*/*.mk)

$(BUILD)/hubsim: $(CLI_OBJECTS) $(CORE_OBJECTS)
	$(LINK)

$(BUILD)/unit-tests: $(TEST_OBJECTS) $(CORE_OBJECTS)
	$(LINK) -lcmocka

$(BUILD)/sim/%.o: sim/%.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/tests/%.o: tests/%.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) -Itests -Wall -Wextra $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

-include $(patsubst %.c,$(BUILD)/%.d,$(SOURCES) $(TEST_SOURCES))

deps:
	@.ci/deps $(or $(FOR),run)

run: deps
	@$(MAKE) -s -j$(JOBS) all
	$(BUILD)/hubsim lesson 1

quick:
	@$(MAKE) -s BUILD=build/quick CFLAGS='-O0 -g' build/quick/hubsim build/quick/unit-tests

# The cmocka tests and every scenario, on one build.
check: $(BUILD)/hubsim $(BUILD)/unit-tests
	$(BUILD)/hubsim test scenarios
	HUBSIM=$(abspath $(BUILD)/hubsim) $(BUILD)/unit-tests

test:
	@.ci/deps run test
	@$(MAKE) -s -j$(JOBS) check
	@set -e; for script in $$(find tests -name '*_test.sh' | sort); do \
		echo "$$script"; HUBSIM=$(abspath $(BUILD)/hubsim) $$script; done
	@$(MAKE) -s -j$(JOBS) BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZE)' check

# `make lint FILES=...` checks only those files.
FILES ?= $(sort $(shell find sim tests -name '*.[ch]' -o -name '*.sh') .ci/run .ci/deps)
C_FILES = $(filter %.c %.h,$(FILES))
SHELL_FILES = $(filter %.sh .ci/%,$(FILES))
SOURCE_FILES = $(filter sim/%.c,$(FILES))
# Like clang-tidy, it takes g_autofree for a leak.
CPPCHECK = cppcheck --quiet --error-exitcode=1 --std=c11 --inline-suppr --suppress=memleak -j$(JOBS) -Isim \
	--enable=warning,performance,portability --library=gtk,posix,gnu \
	--include=.ci/cppcheck.h -DHUBSIM_VERSION='"$(VERSION)"'

# A target of its own, since make asks pkg-config for a recipe's flags before it runs the recipe's first line.
lint-deps:
	@.ci/deps run test lint

lint: lint-deps
	clang-format --dry-run -Werror $(C_FILES) </dev/null
	$(if $(SOURCE_FILES),$(CC) $(LANGUAGE) $(WARNINGS) -Werror -fsyntax-only $(SOURCE_FILES))
	$(if $(SOURCE_FILES),$(CPPCHECK) $(SOURCE_FILES))
	echo $(filter %.c,$(FILES)) | tr ' ' '\n' | xargs -r -P$(JOBS) -I{} clang-tidy --quiet {} -- $(LANGUAGE) -Itests
	$(if $(SHELL_FILES),shellcheck $(SHELL_FILES))

format:
	clang-format -i $(C_FILES)

clean:
	rm -rf build
