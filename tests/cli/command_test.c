#include "support/command.h"
#include "support/suite.h"

#define FLEET "param n=2\nengine e{1..$n}\njob j\nat 0 start j\n"

#define assert_refused(part, ...)                                                                            \
    do {                                                                                                     \
        g_auto(Outcome) outcome = HUBSIM(FLEET, __VA_ARGS__);                                                \
        assert_contains(outcome.err, part);                                                                  \
        assert_string_equal(outcome.out, "");                                                                \
        assert_int_equal(outcome.status, 2);                                                                 \
    } while (0)

TEST(bad_usage_names_the_cause) {
    assert_refused("Commands:", NULL);
    assert_refused("did you mean `explain`?", "explian");
    assert_refused("did you mean `hubsim run a.scn`?", "a.scn");
    assert_refused("a command must come before `--seed`", "--seed", "1", "run");
    assert_refused("did you mean `--summary`?", "run", "-", "--sumary");
    assert_refused("missing argument for --to", "run", "-", "--to");
    assert_refused("--strict takes no value", "run", "-", "--strict=no");
    assert_refused("run needs FILE", "run");
    assert_refused("`b` is one too many", "run", "-", "b");
    assert_refused("--format: `xml`", "run", "-", "--format", "xml");
    assert_refused("--seed: ", "run", "-", "--seed", "x");
    assert_refused("--run: must be at least 1", "run", "-", "--run", "0");
    assert_refused("--from: ", "run", "-", "--from", "10");
    assert_refused("`\\x1b[2J` is not a command", "\033[2J");
}

TEST(version_and_help_go_to_standard_output) {
    g_auto(Outcome) version = HUBSIM(NULL, "--version");
    assert_string_equal(version.out, "hubsim " HUBSIM_VERSION "\n");
    g_auto(Outcome) by_flag = HUBSIM(NULL, "run", "-h");
    g_auto(Outcome) by_command = HUBSIM(NULL, "help", "run");
    assert_true(g_str_has_prefix(by_flag.out, "Examples:\n"));
    assert_string_equal(by_flag.out, by_command.out);
    assert_int_equal(version.status + by_flag.status + by_command.status, 0);
}

TEST(overrides_reach_the_scenario) {
    g_auto(Outcome) outcome = HUBSIM(FLEET, "run", "--set", "n=5", "-", "--hub=ties=last");
    assert_contains(outcome.out, "j #1 goes to e5");
}

TEST(seed_is_short_for_a_hub_setting) {
    const char *scenario = FLEET "random crash e* after=exp(1h) for=1m\nend 5h\n";
    g_auto(Outcome) by_seed = HUBSIM(scenario, "run", "-", "--seed", "7");
    g_auto(Outcome) by_hub = HUBSIM(scenario, "run", "-", "--hub", "seed=7");
    g_auto(Outcome) by_default = HUBSIM(scenario, "run", "-");
    assert_string_equal(by_seed.out, by_hub.out);
    assert_string_not_equal(by_seed.out, by_default.out);
}

TEST(two_dashes_end_the_options) {
    g_auto(Outcome) outcome = HUBSIM("engine e\njob \"-j\"\n", "explain", "-", "--", "-j");
    assert_contains(outcome.out, "-j at 0");
}

TEST_SUITE("cli/command", cmocka_unit_test(bad_usage_names_the_cause),
           cmocka_unit_test(version_and_help_go_to_standard_output),
           cmocka_unit_test(overrides_reach_the_scenario), cmocka_unit_test(seed_is_short_for_a_hub_setting),
           cmocka_unit_test(two_dashes_end_the_options))
