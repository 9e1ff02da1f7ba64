/* `hubsim test` and saved timelines. */
#include "support/command.h"
#include "support/suite.h"

#include <stdbool.h>
#include <string.h>

#define FAILOVER "engine a b \"c 3\"\njob j instances=2 failover=on\nat 0 start j\nat 10m crash a\nend 20m\n"

/* Users keep files like this one, so it must pass in every later release. Never edit it. */
#define FORMAT_1                                                                                             \
    "hubsim timeline 1\n"                                                                                    \
    "\n"                                                                                                     \
    "# start j\n"                                                                                            \
    "0 place j instance=1 to=a rule=P4  # fewest-pipelines load=0 ties=2\n"                                  \
    "0 place j instance=2 to=b rule=P4  # fewest-pipelines load=0 ties=1\n"                                  \
    "0 running j copies=2\n"                                                                                 \
    "0 status j now=active\n"                                                                                \
    "\n"                                                                                                     \
    "# crash a\n"                                                                                            \
    "10m warning j code=offset-loss instance=1 engine=a cause=crash fate=at-risk\n"                          \
    "10m running j copies=1\n"                                                                               \
    "\n"                                                                                                     \
    "# heartbeat-timeout a\n"                                                                                \
    "15m place j instance=1 from=a to=\"c 3\" rule=F2  # fewest-pipelines load=0\n"                          \
    "15m running j copies=2\n"                                                                               \
    "\n"                                                                                                     \
    "end job j status=active assigned=\"c 3\",b moves=1 full-strength=75% offset-loss=1\n"                   \
    "end fleet moves=1 skew=0 availability=100% full-strength=75% duplicates=0 offset-loss=1\n"

static void assert_file_is(const char *path, const char *expected) {
    g_autofree char *text = read_whole_file(path);
    assert_string_equal(text, expected);
}

static bool exists(const char *name) {
    return g_file_test(scratch_file(name, NULL), G_FILE_TEST_EXISTS);
}

TEST(update_saves_the_timeline_and_leaves_the_scenario_alone) {
    const char *path = scratch_file("save.scn", FAILOVER);
    g_auto(Outcome) saving = HUBSIM(NULL, "test", "--update", path);
    assert_int_equal(saving.status, 0);
    assert_file_is(scratch_file("save.expected", NULL), FORMAT_1);
    assert_file_is(path, FAILOVER);
}

TEST(format_1_passes_whatever_the_scenarios_lines_and_idle_names) {
    scratch_file("old.expected", FORMAT_1);
    const char *path =
        scratch_file("old.scn", "# moved down\n\njob idle\n" FAILOVER "engine spare\nat 1m expect j on=a,b\n"
                                "at 2m set b cpu=10%\nat 0 leave spare\n");
    g_auto(Outcome) outcome = HUBSIM(NULL, "test", path);
    assert_int_equal(outcome.status, 0);
    assert_contains(outcome.out, "timeline as saved");
}

TEST(a_bom_and_other_line_ends_change_nothing_and_are_kept) {
    const char *line_ends[] = {"\r\n", "\r", " \n\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(line_ends); i++) {
        g_autoptr(GString) text = g_string_new("\xef\xbb\xbf" FORMAT_1);
        g_string_replace(text, "\n", line_ends[i], 0);
        const char *saved = scratch_file("ends.expected", text->str),
                   *path = scratch_file("ends.scn", FAILOVER);
        g_auto(Outcome) plain = HUBSIM(NULL, "test", path);
        g_auto(Outcome) updating = HUBSIM(NULL, "test", path, "--update");
        assert_int_equal(plain.status, 0);
        assert_int_equal(updating.status, 0);
        assert_file_is(saved, text->str);
    }
}

TEST(losing_any_one_decision_fails) {
    const char *path = scratch_file("lost.scn", FAILOVER);
    int tried = 0;
    for (const char *line = strchr(FORMAT_1, '\n') + 1; *line; line = strchr(line, '\n') + 1) {
        if (*line == '#' || *line == '\n') continue;
        g_autofree char *own = g_strchomp(g_strndup(line, strcspn(line, "#\n")));
        g_autoptr(GString) text = g_string_new(FORMAT_1);
        g_string_replace(text, own, "", 1);
        scratch_file("lost.expected", text->str);
        g_auto(Outcome) outcome = HUBSIM(NULL, "test", path);
        assert_int_equal(outcome.status, 1);
        assert_contains(outcome.out, strchr(own, ' '));
        tried++;
    }
    assert_int_equal(tried, 10);
}

TEST(a_mismatch_shows_the_first_decision_and_why_until_it_is_saved) {
    const char *saved = scratch_file("moved.expected", FORMAT_1);
    const char *path = scratch_file("moved.scn", FAILOVER "engine d\nat 12m set \"c 3\" cpu=95%\n");
    g_auto(Outcome) outcome = HUBSIM(NULL, "test", path);
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.out, "First difference, at 15m");
    assert_contains(outcome.out, "moved.expected:14: fewest-pipelines load=0");
    assert_contains(outcome.out, "now    place j instance=1 from=a to=d rule=F2");
    assert_contains(outcome.out, "c 3: CPU 95% has reached 80%");
    assert_file_is(saved, FORMAT_1);

    g_auto(Outcome) updating = HUBSIM(NULL, "test", path, "--update");
    assert_contains(updating.out, "timeline updated");
    g_auto(Outcome) after = HUBSIM(NULL, "test", path);
    assert_int_equal(after.status, 0);
}

TEST(update_blesses_no_failed_expectation) {
    const char *text = FAILOVER "hub ties=last\nat 1m expect j instances=3\n";
    const char *saved = scratch_file("bless/old.expected", FORMAT_1),
               *path = scratch_file("bless/old.scn", text);
    scratch_file("bless/new.scn", text);
    g_auto(Outcome) outcome = HUBSIM(NULL, "test", "--update", scratch_file("bless", NULL));
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.out, "0 passed, 2 failed");
    assert_file_is(saved, FORMAT_1);
    assert_file_is(path, text);
    assert_false(exists("bless/new.expected"));
}

TEST(update_blesses_no_lucky_expectation) {
    const char *path = scratch_file("lucky.scn", "engine a b\njob j\nat 0 start j\nat 1m expect j on=a\n");
    g_auto(Outcome) outcome = HUBSIM("", "test", path, "--update", "--any-ties");
    assert_int_equal(outcome.status, 1);
    assert_false(exists("lucky.expected"));
}

TEST(update_does_not_pin_a_scenario_in_which_nothing_happens) {
    g_auto(Outcome) outcome = HUBSIM(NULL, "test", "--update", scratch_file("still.scn", "engine a\n"));
    assert_int_equal(outcome.status, 1);
    assert_false(exists("still.expected"));
}

TEST(a_huge_timeline_is_saved_only_when_its_file_is_named) {
    const char *path =
        scratch_file("huge/long.scn", "engine a\njob j\nevery 1s restart j\nat 1m expect j on=a\nend 4h\n");
    scratch_file("huge/short.scn", FAILOVER);
    g_auto(Outcome) by_folder = HUBSIM(NULL, "test", "--update", scratch_file("huge", NULL));
    assert_int_equal(by_folder.status, 0);
    assert_contains(by_folder.out, "name the file");
    assert_true(exists("huge/short.expected"));
    assert_false(exists("huge/long.expected"));
    g_auto(Outcome) by_name = HUBSIM(NULL, "test", "--update", path);
    assert_true(exists("huge/long.expected"));
}

TEST(a_damaged_file_is_bad_input_that_update_mends) {
    const char *path = scratch_file("damaged.scn", FAILOVER);
    const struct {
        const char *text, *message;
    } cases[] = {
        {"hubsim timeline 1\n\n<<<<<<< HEAD\n", "damaged.expected:3:1: a merge conflict"},
        {"hubsim timeline 1\nsoon place j\n", "damaged.expected:2:1: a line of a saved timeline is"},
        {"hubsim timeline 1\nend fleet moves=0\n1h place j\n",
         "damaged.expected:3:1: a decision stands after"},
        {"", "not a saved timeline"},
        {"\xff\xfeh", "not UTF-8"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *saved = scratch_file("damaged.expected", cases[i].text);
        g_auto(Outcome) outcome = HUBSIM(NULL, "test", path);
        assert_int_equal(outcome.status, 2);
        assert_contains(outcome.err, cases[i].message);
        g_auto(Outcome) updating = HUBSIM(NULL, "test", path, "--update");
        assert_int_equal(updating.status, 0);
        assert_file_is(saved, FORMAT_1);
    }
}

TEST(a_later_format_is_neither_guessed_at_nor_overwritten) {
    const char *saved = scratch_file("later.expected", "hubsim timeline 999\n");
    g_auto(Outcome) outcome = HUBSIM(NULL, "test", "--update", scratch_file("later.scn", FAILOVER));
    assert_int_equal(outcome.status, 2);
    assert_contains(outcome.err, "upgrade hubsim");
    assert_file_is(saved, "hubsim timeline 999\n");
}

TEST(a_saved_timeline_stands_for_its_scenario_and_a_stray_one_is_pointed_out) {
    const char *saved = scratch_file("stray/kept.expected", FORMAT_1),
               *path = scratch_file("stray/kept.scn", FAILOVER);
    const char *stray = scratch_file("stray/renamed.expected", FORMAT_1);
    g_auto(Outcome) globbed = HUBSIM(NULL, "test", saved, path);
    assert_contains(globbed.out, "\n1 passed, 0 failed");
    g_auto(Outcome) in_folder = HUBSIM(NULL, "test", scratch_file("stray", NULL));
    assert_int_equal(in_folder.status, 0);
    assert_contains(in_folder.out, "renamed.expected (no scenario");
    g_auto(Outcome) named = HUBSIM(NULL, "test", stray);
    assert_int_equal(named.status, 2);
}

TEST(odd_names_are_saved_as_text_and_read_back) {
    const char *path =
        scratch_file("odd.scn", "engine none2 \"none\" \"a,b #c\" \"\\\"\\\\\" \"\xe2\x80\xae-\"\n"
                                "job \"to=  x\" instances=5\nat 0 start *\n");
    g_auto(Outcome) saving = HUBSIM(NULL, "test", "--update", path);
    g_auto(Outcome) outcome = HUBSIM(NULL, "test", path);
    assert_int_equal(outcome.status, 0);
    g_autofree char *text = read_whole_file(scratch_file("odd.expected", NULL));
    assert_contains(text, "assigned=none2,\"none\",\"a,b #c\",\"\\\"\\\\\",\"\\u202e-\"");
}

TEST(a_mismatch_takes_ten_lines_however_much_has_changed) {
    const char *path =
        scratch_file("much.scn", "param n=6\nengine e{1..$n} max-pipelines=2\nsource s rate=1/s\n"
                                 "job j{1..9} failover=on source=s\nat 0 start *\n"
                                 "at 10m crash e1\nend 1h\n");
    g_auto(Outcome) saving = HUBSIM(NULL, "test", path, "--update");
    g_auto(Outcome) outcome = HUBSIM(NULL, "test", path, "--set", "n=3");
    const char *parts[] = {"instances ended elsewhere", "in another status", "warnings gained", "(worse)",
                           "--update"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) assert_contains(outcome.out, parts[i]);
    g_auto(GStrv) paragraphs = g_strsplit(outcome.out, "\n\n", -1);
    g_auto(GStrv) lines = g_strsplit(paragraphs[0], "\n", -1);
    assert_int_equal(g_strv_length(lines), 10);
}

TEST(any_ties_says_when_it_has_nothing_to_try) {
    scratch_file("pinned.expected", FORMAT_1);
    g_auto(Outcome) outcome = HUBSIM(NULL, "test", scratch_file("pinned.scn", FAILOVER), "--any-ties");
    assert_int_equal(outcome.status, 0);
    assert_contains(outcome.out, "no expectation to try other ties on; timeline as saved");
}

TEST_SUITE("cli/regress/test/saved",
           cmocka_unit_test(update_saves_the_timeline_and_leaves_the_scenario_alone),
           cmocka_unit_test(format_1_passes_whatever_the_scenarios_lines_and_idle_names),
           cmocka_unit_test(a_bom_and_other_line_ends_change_nothing_and_are_kept),
           cmocka_unit_test(losing_any_one_decision_fails),
           cmocka_unit_test(a_mismatch_shows_the_first_decision_and_why_until_it_is_saved),
           cmocka_unit_test(update_blesses_no_failed_expectation),
           cmocka_unit_test(update_blesses_no_lucky_expectation),
           cmocka_unit_test(update_does_not_pin_a_scenario_in_which_nothing_happens),
           cmocka_unit_test(a_huge_timeline_is_saved_only_when_its_file_is_named),
           cmocka_unit_test(a_damaged_file_is_bad_input_that_update_mends),
           cmocka_unit_test(a_later_format_is_neither_guessed_at_nor_overwritten),
           cmocka_unit_test(a_saved_timeline_stands_for_its_scenario_and_a_stray_one_is_pointed_out),
           cmocka_unit_test(odd_names_are_saved_as_text_and_read_back),
           cmocka_unit_test(a_mismatch_takes_ten_lines_however_much_has_changed),
           cmocka_unit_test(any_ties_says_when_it_has_nothing_to_try))
