#include "scenario/grammar.h"
#include "scenario/origins.h"
#include "support/command.h"
#include "support/suite.h"

static void assert_documented(const char *page, const char *word) {
    g_autofree char *quoted = g_strdup_printf("`%s`", word);
    if (!strstr(page, quoted)) fail_msg("docs/language.md lacks %s", quoted);
}

TEST(the_page_has_every_word_of_the_language) {
    g_autofree char *page = read_whole_file("docs/language.md");
    for (Keyword keyword = 0; keyword < KEYWORD_COUNT; keyword++) assert_documented(page, KEYWORDS[keyword]);
    for (Verb verb = 0; verb < VERB_COUNT; verb++) assert_documented(page, VERBS[verb].name);
    for (Key key = 0; key < KEY_COUNT; key++) assert_documented(page, KEYS[key].name);
    for (uint32_t row = 0; row < origin_count(); row++) assert_documented(page, origin_at(row)->name);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        if (MEASURES[measure].subject != OF_FLEET) assert_documented(page, MEASURES[measure].name);
}

TEST_SUITE("scenario/manual", cmocka_unit_test(the_page_has_every_word_of_the_language))
