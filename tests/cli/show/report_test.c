/* The page's text. tests/report/ checks how it behaves in a browser. */
#include "support/command.h"
#include "support/suite.h"

static const char CHURN[] =
    "engine a b\njob j failover=on\nat 0 start j\nrandom crash * after=exp(1h) for=10m\nend 30d\n";

TEST(the_same_input_gives_the_same_page) {
    g_auto(Outcome) one = HUBSIM(CHURN, "report", "-");
    g_auto(Outcome) again = HUBSIM(CHURN, "report", "-");
    assert_int_equal(one.status, 0);
    assert_string_equal(one.out, again.out);
    assert_contains(one.out, "evenly spaced");
}

TEST(it_says_how_to_make_it_again_but_not_where) {
    g_auto(Outcome) outcome =
        HUBSIM(NULL, "report", scratch_file("private/f.scn", CHURN), "--seed", "7", "--to", "5h");
    assert_contains(outcome.out, "hubsim report f.scn --hub seed=7 --to 5h");
    assert_lacks(outcome.out, "private/");
    assert_lacks(outcome.out, "evenly spaced");
}

TEST(a_failed_expectation_leads_the_page) {
    g_auto(Outcome) outcome =
        HUBSIM("engine a\njob \"<j>\"\nalways expect \"<j>\" instances=1\nend 1m\n", "report", "-");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.out, "class=\"bad\">1 expectation failed.");
    assert_contains(outcome.out, "&lt;j&gt;: expected instances=1, found 0 (line 3)");
    assert_lacks(outcome.out, "<j>");
}

TEST(a_page_does_not_replace_another_scenario) {
    g_auto(Outcome) outcome =
        HUBSIM("engine a\n", "report", "-", "-o", scratch_file("other.scn", "engine b\n"));
    assert_int_equal(outcome.status, 2);
    assert_contains(outcome.err, "has the name of a scenario");
}

TEST(a_page_is_not_written_under_a_pictures_name) {
    const char *path = scratch_file("page.pdf", NULL);
    g_auto(Outcome) outcome = HUBSIM("engine a\n", "report", "-", "-o", path);
    assert_int_equal(outcome.status, 2);
    assert_contains(outcome.err, "a report is HTML");
    assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
}

TEST_SUITE("cli/show/report", cmocka_unit_test(the_same_input_gives_the_same_page),
           cmocka_unit_test(it_says_how_to_make_it_again_but_not_where),
           cmocka_unit_test(a_failed_expectation_leads_the_page),
           cmocka_unit_test(a_page_does_not_replace_another_scenario),
           cmocka_unit_test(a_page_is_not_written_under_a_pictures_name))
