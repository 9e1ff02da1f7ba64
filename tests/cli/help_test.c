#include "model/event.h"
#include "model/measures.h"
#include "support/command.h"
#include "support/suite.h"

static void assert_has_item(const char *page, const char *name, const char *after) {
    g_autofree char *item = g_strconcat("\n  ", name, after, NULL);
    assert_contains(page, item);
}

TEST(the_language_page_has_every_verb_key_and_measure) {
    g_auto(Outcome) page = HUBSIM(NULL, "help", "scenario");
    for (unsigned verb = 0; verb < VERB_COUNT; verb++) assert_has_item(page.out, VERBS[verb].name, " ");
    for (unsigned key = 0; key < KEY_COUNT; key++) assert_has_item(page.out, KEYS[key].name, "=");
    for (unsigned measure = 0; measure < MEASURE_COUNT; measure++)
        assert_has_item(page.out, MEASURES[measure].name, " ");
    assert_contains(page.out, "(default 22)");
}

TEST(every_rule_can_be_looked_up) {
    for (unsigned rule = NO_RULE + 1; rule < RULE_COUNT; rule++) {
        g_auto(Outcome) page = HUBSIM(NULL, "help", RULE_NAMES[rule]);
        assert_true(g_str_has_prefix(page.out, RULE_NAMES[rule]));
        assert_false(g_ascii_isdigit(page.out[strlen(RULE_NAMES[rule])]));
        assert_in_range(strlen(page.out), 30, 3000);
    }
    g_auto(Outcome) by_warning = HUBSIM(NULL, "help", "offset-loss");
    assert_true(g_str_has_prefix(by_warning.out, "O3"));
}

TEST(a_word_of_the_language_is_a_topic) {
    static const char *const CASES[][2] = {{"crash", "[noticed]"},     {"MAX-CPU", "(default 80%)"},
                                           {"job", "failover=on|off"}, {"instances", "As a measure"},
                                           {"expect", "always"},       {"check", "--strict"}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_auto(Outcome) outcome = HUBSIM(NULL, "help", CASES[i][0]);
        assert_int_equal(outcome.status, 0);
        assert_contains(outcome.out, CASES[i][1]);
    }
}

TEST_SUITE("cli/help", cmocka_unit_test(a_word_of_the_language_is_a_topic),
           cmocka_unit_test(the_language_page_has_every_verb_key_and_measure),
           cmocka_unit_test(every_rule_can_be_looked_up))
