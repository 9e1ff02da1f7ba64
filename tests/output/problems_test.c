#include "output/problems.h"

#include "support/suite.h"

static void check(Problem problem, const char *expected) {
    g_autoptr(GString) out = g_string_new(NULL);
    append_problem(out, &problem, false);
    assert_string_equal(out->str, expected);
}

TEST(gives_place_line_caret_and_fix) {
    check((Problem){"a.scn", 2, 7, 5, "job j lable=x", "no such key", "did you mean `labels`?"},
          "a.scn:2:7: no such key\n"
          "    job j lable=x\n"
          "          ^~~~~\n"
          "    did you mean `labels`?\n");
    check((Problem){.file = "a.scn", .message = "it is empty"}, "a.scn: it is empty\n");
}

TEST(the_caret_allows_for_tabs_wide_characters_and_escapes) {
    check((Problem){"a", 1, 5, 1, "東\t\033 x", "bad", NULL}, "a:1:5: bad\n"
                                                              "    東 \\x1b x\n"
                                                              "            ^\n");
}

TEST(a_long_line_is_cut_around_the_place) {
    g_autofree char *line = g_strnfill(100000, 'a');
    line[49999] = 'X';
    g_autoptr(GString) out = g_string_new(NULL);
    append_problem(out, &(Problem){"a", 1, 50000, 1, line, "bad", NULL}, false);
    g_auto(GStrv) lines = g_strsplit(out->str, "\n", -1);
    assert_true(out->len < 500);
    assert_int_equal(lines[1][strlen(lines[2]) - 1], 'X');
}

TEST_SUITE("output/problems", cmocka_unit_test(gives_place_line_caret_and_fix),
           cmocka_unit_test(the_caret_allows_for_tabs_wide_characters_and_escapes),
           cmocka_unit_test(a_long_line_is_cut_around_the_place))
