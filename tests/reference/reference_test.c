/* A few seconds of `make soak`. */
#include "model/event.h"
#include "policy/policy.h"
#include "reference/generate.h"
#include "reference/shrink.h"
#include "reference/trial.h"
#include "support/suite.h"

#include <string.h>

enum { SCENARIOS = 1500 };

TEST(the_core_agrees_with_the_model) {
    Coverage coverage = {0};
    for (uint64_t seed = 1; seed <= SCENARIOS; seed++) {
        g_autofree char *text = generate_scenario(seed);
        g_auto(Finding) finding = {0};
        trial_run_text(text, &coverage, &finding);
        if (!finding.message) continue;
        g_autofree char *shortest = trial_shrink(text);
        fail_msg("seed %d, shrunk:\n%s", (int)seed, shortest);
    }
    static const Rule placing[] = {RULE_P4, RULE_S5, RULE_S10, RULE_A1, RULE_Y2, RULE_Y3, RULE_Y5, RULE_F2};
    for (size_t i = 0; i < G_N_ELEMENTS(placing); i++)
        if (!coverage.placements[placing[i]]) fail_msg("no scenario placed by %s", RULE_NAMES[placing[i]]);
    for (Warning warning = 0; warning < WARNING_COUNT; warning++)
        if (!coverage.warnings[warning]) fail_msg("no scenario warned %s", WARNINGS[warning].code);
    static const int fleets[] = {63, 64, 65, 127, 128, 129};
    for (size_t i = 0; i < G_N_ELEMENTS(fleets); i++)
        if (!coverage.fleets[fleets[i]]) fail_msg("no scenario had %d engines", fleets[i]);
}

TEST(the_model_meets_the_expectations_of_the_rule_scenarios) {
    g_autoptr(GDir) folder = g_dir_open("scenarios/rules", 0, NULL);
    assert_non_null(folder);
    Coverage coverage = {0};
    for (const char *name; (name = g_dir_read_name(folder));) {
        if (!g_str_has_suffix(name, ".scn")) continue;
        g_autofree char *path = g_build_filename("scenarios/rules", name, NULL);
        g_auto(Finding) finding = {0};
        trial_run_file(path, &coverage, &finding);
        if (finding.message) fail_msg("%s: %s", path, finding.message);
    }
    assert_true(coverage.scenarios >= RULE_COUNT - 1);
}

static void assert_has_word(const GString *text, const char *before, const char *word, const char *after) {
    g_autofree char *whole = g_strconcat(before, word, after, NULL);
    if (!strstr(text->str, whole)) fail_msg("the generator never wrote \"%s\"", whole);
}

TEST(the_generator_writes_every_verb_key_and_policy) {
    g_autoptr(GString) all = g_string_new(NULL);
    for (uint64_t seed = 1; seed <= SCENARIOS; seed++) {
        g_autofree char *text = generate_scenario(seed);
        g_string_append(all, text);
    }
    for (Verb verb = 0; verb < VERB_COUNT; verb++) assert_has_word(all, " ", VERBS[verb].name, " ");
    for (Key key = 0; key < KEY_COUNT; key++) assert_has_word(all, " ", KEYS[key].name, "=");
    for (uint32_t row = 0; row < POLICY_COUNT; row++)
        assert_has_word(all, "placement=", POLICIES[row]->name, "");
}

static bool crashes_a_big_fleet(const char *text, void *context) {
    (void)context;
    const char *range = strstr(text, "..");
    return strstr(text, " crash") && range && g_ascii_strtoull(range + 2, NULL, 10) >= 65;
}

TEST(shrinking_keeps_only_what_the_failure_needs) {
    const char *text =
        "hub ties=last\nengine e{1..200} labels=a,b\njob j\nat 0 start j\nat 5m crash e7 noticed\n";
    g_autofree char *shortest = shrink_scenario(text, crashes_a_big_fleet, NULL);
    assert_string_equal(shortest, "engine e{1..65}\nat crash\n");
}

TEST_SUITE("reference", cmocka_unit_test(the_core_agrees_with_the_model),
           cmocka_unit_test(the_model_meets_the_expectations_of_the_rule_scenarios),
           cmocka_unit_test(the_generator_writes_every_verb_key_and_policy),
           cmocka_unit_test(shrinking_keeps_only_what_the_failure_needs))
