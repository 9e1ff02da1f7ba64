# make soak                           compares the core with the reference model until Ctrl-C or a failure
# make soak SOAK='--count 1000000'    see build/soak --help

REFERENCE_OBJECTS := $(filter-out %_test.o,$(filter $(BUILD)/tests/reference/%,$(TEST_OBJECTS)))

.PHONY: soak
soak: $(BUILD)/soak
	$(BUILD)/soak --save $(BUILD) $(SOAK)

$(BUILD)/soak: $(BUILD)/tests/reference/soak_main.o $(REFERENCE_OBJECTS) $(CORE_OBJECTS)
	$(LINK)
