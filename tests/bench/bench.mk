# make bench                   times everything, in a few minutes
# make bench BENCH='cliffs'    only some parts: race, cliffs, growth, commands, plan

.PHONY: bench
bench: $(BUILD)/hubsim $(BUILD)/baseline
	@.ci/deps bench
	@tests/bench/run.sh $(BUILD) $(BENCH)

$(BUILD)/baseline: $(BUILD)/tests/bench/baseline_main.o
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(shell pkg-config --libs glib-2.0) -lm
