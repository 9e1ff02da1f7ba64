# make fuzz [FUZZERS='scenario ...'] [FUZZ_SECONDS=600]
#
# Runs each tests/fuzz/NAME_fuzzer.c under libFuzzer and the sanitizers. It starts from the inputs in
# tests/fuzz/NAME/ and in the folders that NAME_SEEDS lists, and takes words from tests/fuzz/NAME.dict.
# What it learns, and any input that fails, is left in build/fuzz/.

FUZZERS ?= $(patsubst tests/fuzz/%_fuzzer.c,%,$(wildcard tests/fuzz/*_fuzzer.c))
FUZZ_SECONDS ?= 600
FUZZ_FLAGS ?= -max_len=4096 -timeout=25

scenario_SEEDS := scenarios

.PHONY: fuzz fuzzers
.PRECIOUS: $(BUILD)/tests/%.o

fuzzers:
	@.ci/deps run fuzz
	@$(MAKE) -s BUILD=build/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' \
		$(FUZZERS:%=build/fuzz/%-fuzzer)

fuzz: $(FUZZERS:%=fuzz-%)

fuzz-%: fuzzers
	@mkdir -p build/fuzz/$*-corpus
	G_SLICE=always-malloc build/fuzz/$*-fuzzer -max_total_time=$(FUZZ_SECONDS) -artifact_prefix=build/fuzz/$*- \
		$(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) $(FUZZ_FLAGS) \
		build/fuzz/$*-corpus $(wildcard tests/fuzz/$*/ $($*_SEEDS))

# From an archive, the linker takes only what a fuzzer reaches.
$(BUILD)/core.a: $(CORE_OBJECTS)
	$(RM) $@
	$(AR) qcs $@ $^

$(BUILD)/%-fuzzer: $(BUILD)/tests/fuzz/%_fuzzer.o $(BUILD)/core.a
	$(LINK) -fsanitize=fuzzer
