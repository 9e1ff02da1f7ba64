/* `hubsim test --any-ties`. */
#include "support/command.h"
#include "support/suite.h"

#include <string.h>

/* Runs each command that the report prints, which must fail as the line under it says. Gives their number. */
static int reproduce_all(const char *report) {
    int count = 0;
    for (const char *at = report; (at = strstr(at, "  hubsim test ")); count++) {
        g_auto(GStrv) lines = g_strsplit(at, "\n", 3);
        g_auto(GStrv) words = NULL;
        assert_true(g_shell_parse_argv(lines[0], NULL, &words, NULL));
        g_auto(Outcome) outcome = hubsim_call(NULL, (const char *const *)words + 1);
        assert_int_equal(outcome.status, 1);
        assert_contains(outcome.out, lines[1]);
        at += strlen(lines[0]);
    }
    return count;
}

static Outcome try_ties(const char *text) {
    const char *path = scratch_file("it's ties.scn", text);
    g_auto(Outcome) plain = HUBSIM(NULL, "test", path);
    assert_int_equal(plain.status, 0);
    return HUBSIM(NULL, "test", "--any-ties", path);
}

TEST(a_sound_expectation_holds_in_every_way) {
    g_auto(Outcome) outcome = try_ties("engine e{1..4}\njob j{1..4}\nat 0 start j*\nat 0 expect e* load=1\n");
    assert_int_equal(outcome.status, 0);
    assert_contains(outcome.out, "all 24 ways");
    g_auto(Outcome) untied = try_ties("engine a\njob j\nat 0 start j\nat 0 expect j on=a\n");
    assert_contains(untied.out, "no ties");
}

TEST(only_the_lucky_check_is_reported) {
    g_auto(Outcome) outcome =
        try_ties("engine a b c\njob j\nat 0 start j\nat 0 expect j instances=1\nat 0 expect j on=a\n");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.out, "1 check holds only by luck, failing in 2 of all 3 ways");
    assert_contains(outcome.out, "--hub ties=last");
    assert_lacks(outcome.out, ".scn:4:");
    assert_int_equal(reproduce_all(outcome.out), 1);
}

TEST(one_bad_way_among_many_is_found) {
    g_auto(Outcome) outcome =
        try_ties("engine e{1..9}\njob j instances=3\nat 0 start j\nat 0 expect j on!=e2,e5,e7\n"
                 "at 0 expect j on!=e3,e4,e8\n");
    assert_contains(outcome.out, "2 checks hold only by luck, failing in 12 of all 504 ways");
    assert_int_equal(reproduce_all(outcome.out), 2);
}

TEST(too_many_ways_are_sampled_and_the_sample_is_stated) {
    const char *path = scratch_file(
        "many.scn", "param n=2\nengine e{1..$n}\njob j{1..20}\nat 0 start j*\nat 0 expect e25 load=0\n");
    g_auto(Outcome) outcome = HUBSIM(NULL, "test", "--any-ties", "--ways", "50", "--set", "n=60", path);
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.out, "a sample of 50 ways");
    assert_contains(outcome.out, "--set n=60 --way sample-");
    assert_int_equal(reproduce_all(outcome.out), 1);
}

TEST(every_way_is_tried_up_to_the_limit) {
    const char *text = "engine e{1..4}\njob j{1..4}\nat 0 start j*\nat 0 expect e* load=1\n";
    g_auto(Outcome) within = HUBSIM(text, "test", "-", "--any-ties", "--ways", "24");
    assert_contains(within.out, "all 24 ways");
    g_auto(Outcome) past = HUBSIM(text, "test", "-", "--any-ties", "--ways", "23");
    assert_contains(past.out, "a sample of 23 ways");
}

TEST(the_random_policy_is_all_ties) {
    const char *path =
        scratch_file("drawn.scn", "hub placement=random\nengine e{1..40}\njob j\nat 0 start j\n"
                                  "at 0 expect j on!=e1 on!=e40\n");
    g_auto(Outcome) outcome = HUBSIM(NULL, "test", "--any-ties", path);
    assert_contains(outcome.out, "2 checks hold only by luck, failing in 2 of all 40 ways");
    assert_int_equal(reproduce_all(outcome.out), 2);
}

TEST(the_order_of_the_queue_is_luck_too) {
    /* One of the two checks holds as the file stands, whichever job the seed favours. */
    const char *path = scratch_file(
        "queue.scn", "engine a cpu=90% max-pipelines=1\njob j k\nat 0 start j k\nat 1m set a cpu=0\n"
                     "at 1m expect j instances=1\nat 1m expect k instances=1\n");
    g_auto(Outcome) outcome = HUBSIM(NULL, "test", "--any-ties", "--ways", "30", path);
    assert_contains(outcome.out, "1 of 2 checks failed; 1 check holds only by luck");
    assert_contains(outcome.out, "order the queue");
    assert_int_equal(reproduce_all(outcome.out), 1);
}

TEST(ties_are_not_blamed_for_other_luck) {
    g_autoptr(GString) text =
        g_string_new("engine a cpu=90%\nengine b labels=x\njob j k labels=y\njob w labels=x\n"
                     "at 0 set a labels=y\nat 0 start j k w\nrandom crash b after=exp(1h) for=1m\nend 1d\n"
                     "at 1d expect w offset-loss=FOUND\n");
    g_autoptr(GString) probe = g_string_new(text->str);
    g_string_replace(probe, "FOUND", "0", 1);
    g_auto(Outcome) probed = HUBSIM(probe->str, "test", "-");
    const char *found = strstr(probed.out, "found ");
    assert_non_null(found);
    g_autofree char *count =
        g_strndup(found + strlen("found "), strspn(found + strlen("found "), "0123456789"));
    g_string_replace(text, "FOUND", count, 1);
    g_auto(Outcome) outcome = HUBSIM(text->str, "test", "-", "--any-ties", "--ways", "30");
    assert_contains(outcome.out, "order the queue");
    assert_int_equal(outcome.status, 0);
}

TEST(a_bad_way_is_bad_usage) {
    const char *ways[] = {"", "0", "1,,2", "sample-x", "best"};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_auto(Outcome) outcome = HUBSIM("engine a\n", "test", "-", "--way", ways[i]);
        assert_int_equal(outcome.status, 2);
        assert_contains(outcome.err, "--way takes");
    }
}

TEST_SUITE("cli/regress/test/ties", cmocka_unit_test(a_sound_expectation_holds_in_every_way),
           cmocka_unit_test(only_the_lucky_check_is_reported),
           cmocka_unit_test(one_bad_way_among_many_is_found),
           cmocka_unit_test(too_many_ways_are_sampled_and_the_sample_is_stated),
           cmocka_unit_test(every_way_is_tried_up_to_the_limit),
           cmocka_unit_test(the_random_policy_is_all_ties),
           cmocka_unit_test(the_order_of_the_queue_is_luck_too),
           cmocka_unit_test(ties_are_not_blamed_for_other_luck), cmocka_unit_test(a_bad_way_is_bad_usage))
