/* `hubsim test`: expectations, folders and JUnit. */
#include "support/command.h"
#include "support/suite.h"

#include <string.h>
#include <unistd.h>

#define FLEET "engine a b\njob j\nat 0 start j\n"
#define PASSES FLEET "at 1m expect j instances=1\n"
#define FAILS FLEET "at 1m expect j instances=2\n"

TEST(a_failure_has_its_line_both_values_and_the_jobs_history) {
    const char *path =
        scratch_file("history.scn", "engine a b\njob j bystander\nat 0 start j bystander\nat 5m crash a\n"
                                    "at 6m expect j instances=1 status=active\nat 7m recover a\n");
    g_auto(Outcome) outcome = HUBSIM(NULL, "test", path);
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.out, "(1 of 2 checks failed)");
    assert_contains(outcome.out, "history.scn:5: at 6m, j: expected instances=1, found 0");
    assert_contains(outcome.out, "| at 6m expect j instances=1 status=active");
    assert_contains(outcome.out, " 5m  ");
    assert_contains(outcome.out, "offset-loss");
    assert_lacks(outcome.out, "bystander");
    assert_lacks(outcome.out, " 7m  ");
    assert_true(g_str_has_suffix(outcome.out, "\n0 passed, 1 failed\n"));
}

TEST(a_check_that_fails_for_a_whole_fleet_stays_short) {
    g_auto(Outcome) outcome = HUBSIM("job j{1..5000}\nat 0 expect j* instances=1\n", "test", "-");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.out, "and 4,990 more failures");
    assert_in_range(strlen(outcome.out), 1, 2000);
}

TEST(a_file_that_checks_nothing_fails) {
    const char *texts[] = {FLEET, FLEET "job none-{1..0}\nat 0 expect none-* instances=1\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_auto(Outcome) outcome = HUBSIM(texts[i], "test", "-");
        assert_int_equal(outcome.status, 1);
        assert_contains(outcome.out, "checks nothing");
    }
}

TEST(a_folder_is_reported_in_order_with_each_file_once) {
    const char *folder = scratch_file("order", NULL);
    g_autoptr(GString) expected = g_string_new(NULL);
    for (int i = 10; i < 70; i++) {
        g_autofree char *name = g_strdup_printf("order/%d/x.%s", i, i % 2 ? "scn" : "SCN");
        const char *text = i == 10 ? PASSES "every 1s restart j\nend 10h\n" : PASSES;
        g_string_append_printf(expected, "ok    %s (1 check)\n", scratch_file(name, text));
    }
    scratch_file("order/.hidden/x.scn", FAILS);
    scratch_file("order/notes.txt", FAILS);
    assert_int_equal(symlink("..", scratch_file("order/10/loop", NULL)), 0);
    g_auto(Outcome) outcome = HUBSIM(NULL, "test", folder, scratch_file("order/11/../11/x.scn", NULL));
    assert_string_equal(outcome.out, g_string_append(expected, "60 passed, 0 failed\n")->str);
    assert_int_equal(outcome.status, 0);
}

TEST(bad_input_exits_2_and_the_other_files_still_run) {
    scratch_file("mixed/a.scn", "engine a lables=x\n");
    scratch_file("mixed/b.scn", FAILS);
    scratch_file("mixed/c.scn", PASSES);
    g_auto(Outcome) outcome = HUBSIM(NULL, "test", "--quiet", scratch_file("mixed", NULL));
    assert_int_equal(outcome.status, 2);
    assert_contains(outcome.err, "a.scn:1:10:");
    assert_lacks(outcome.out, "c.scn");
    assert_true(g_str_has_suffix(outcome.out, "1 passed, 2 failed\n"));
}

TEST(a_path_with_no_scenario_is_bad_input) {
    scratch_file("bare/notes.txt", "");
    const char *paths[] = {scratch_file("bare", NULL), scratch_file("absent.scn", NULL)};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_auto(Outcome) outcome = HUBSIM(NULL, "test", paths[i]);
        assert_int_equal(outcome.status, 2);
        assert_contains(outcome.err, paths[i]);
    }
}

TEST(a_file_that_is_only_included_is_skipped) {
    scratch_file("parts/common/fleet.scn", "engine a\njob j\n");
    scratch_file("parts/common/start.scn", "at 0 start j\n");
    scratch_file("parts/base.scn",
                 "include \"common/fleet.scn\"\ninclude \"common/start.scn\"\nat 0 expect j on=a\n");
    scratch_file("parts/more.scn", "include \"base.scn\"\nat 1m expect j instances=1\n");
    g_auto(Outcome) outcome = HUBSIM(NULL, "test", scratch_file("parts", NULL), "--update");
    assert_int_equal(outcome.status, 0);
    assert_contains(outcome.out, "start.scn (only a part");
    assert_contains(outcome.out, "2 passed, 0 failed");
    assert_false(g_file_test(scratch_file("parts/common/fleet.expected", NULL), G_FILE_TEST_EXISTS));
}

static void note_element(GMarkupParseContext *context, const char *element, const char **names,
                         const char **values, gpointer seen, GError **error) {
    (void)context, (void)error;
    g_string_append_printf(seen, "<%s", element);
    for (; *names; names++, values++)
        if (strstr("tests failures errors", *names)) g_string_append_printf(seen, " %s", *values);
}

TEST(junit_has_a_case_for_each_file_and_keeps_users_text_as_text) {
    scratch_file("junit/1 <a>&\"\033\xff.scn", PASSES);
    scratch_file("junit/2.scn", "job \"]]><x>&\xef\xbf\xbf\"\nat 0 expect * instances=1 # \xe2\x80\xae\n");
    scratch_file("junit/3.scn", "<nonsense>\n");
    const char *report = scratch_file("junit.xml", NULL);
    g_auto(Outcome) outcome = HUBSIM(NULL, "test", scratch_file("junit", NULL), "--junit", report);
    assert_int_equal(outcome.status, 2);
    g_autofree char *xml = read_whole_file(report);
    g_autoptr(GString) seen = g_string_new(NULL);
    const GMarkupParser parser = {.start_element = note_element};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, seen, NULL);
    assert_true(g_markup_parse_context_parse(context, xml, -1, NULL) &&
                g_markup_parse_context_end_parse(context, NULL));
    assert_string_equal(seen->str,
                        "<testsuites 3 1 1<testsuite 3 1 1<testcase<testcase<failure<testcase<error");
    assert_contains(xml, "expected instances=1, found 0");
    assert_lacks(xml, "\xef\xbf\xbf");
    assert_true(g_utf8_validate(xml, -1, NULL));
    assert_lacks(outcome.out, "\033");
    assert_lacks(outcome.out, "\xe2\x80\xae");
}

TEST(junit_overwrites_no_input) {
    const char *paths[] = {scratch_file("keep/part.inc", PASSES), scratch_file("keep/other.scn", PASSES)};
    const char *main_file = scratch_file("keep/main.scn", "include \"part.inc\"\n");
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_auto(Outcome) outcome = HUBSIM(NULL, "test", "--junit", paths[i], main_file);
        assert_int_equal(outcome.status, 2);
        g_autofree char *text = read_whole_file(paths[i]);
        assert_string_equal(text, PASSES);
    }
}

TEST_SUITE("cli/regress/test", cmocka_unit_test(a_failure_has_its_line_both_values_and_the_jobs_history),
           cmocka_unit_test(a_check_that_fails_for_a_whole_fleet_stays_short),
           cmocka_unit_test(a_file_that_checks_nothing_fails),
           cmocka_unit_test(a_folder_is_reported_in_order_with_each_file_once),
           cmocka_unit_test(bad_input_exits_2_and_the_other_files_still_run),
           cmocka_unit_test(a_path_with_no_scenario_is_bad_input),
           cmocka_unit_test(a_file_that_is_only_included_is_skipped),
           cmocka_unit_test(junit_has_a_case_for_each_file_and_keeps_users_text_as_text),
           cmocka_unit_test(junit_overwrites_no_input))
