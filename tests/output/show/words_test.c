#include "output/show/prose.h"
#include "output/show/words.h"

#include "support/suite.h"

#include <string.h>

static Script *script_of(const char *text) {
    g_auto(Problems) problems = {0};
    Script *script = script_from_text("folder/fleet.scn", text, strlen(text), &problems);
    assert_non_null(script);
    return script;
}

static void assert_taken_equal(char *text, const char *expected) {
    assert_string_equal(text, expected);
    g_free(text);
}

TEST(figures_are_easy_to_read) {
    assert_string_equal(compact(9999999).text, "9,999,999");
    assert_string_equal(compact(12340000).text, "12.3M");
    assert_string_equal(compact(999960000).text, "1B");
    assert_string_equal(compact(2.5e12).text, "2.5T");
    assert_string_equal(clock_time(90 * MINUTE_MS + 250).text, "1h 30m 250ms");
}

TEST(the_title_is_the_first_sentence_or_the_files_name) {
    g_autoptr(Script) titled = script_of("# Two zones, e.g. east\n# and west. One fails.\n\nengine a\n");
    g_autoptr(Script) plain = script_of("engine a\n# Not a title.\n");
    char *rest = NULL;
    assert_taken_equal(script_title(titled, &rest), "Two zones, e.g. east and west.");
    assert_taken_equal(rest, "One fails.");
    assert_taken_equal(script_title(plain, NULL), "fleet.scn");
}

TEST(a_line_has_the_comments_straight_above_it_and_on_it) {
    g_autoptr(Script) script =
        script_of("# far\n\n# near\n  # nearer\njob \"a #b\"\t# own\njob c\n\n# The moral.\n\n");
    assert_taken_equal(line_prose(script, 4), "near nearer own");
    assert_taken_equal(line_statement(script, 4), "job \"a #b\"");
    assert_taken_equal(line_prose(script, 5), "");
    assert_taken_equal(script_closing_prose(script), "The moral.");
}

TEST_SUITE("output/show/words", cmocka_unit_test(figures_are_easy_to_read),
           cmocka_unit_test(the_title_is_the_first_sentence_or_the_files_name),
           cmocka_unit_test(a_line_has_the_comments_straight_above_it_and_on_it))
