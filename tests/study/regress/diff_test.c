/* Between saved timelines, which can be made to differ in exactly one way. */
#include "study/regress/diff.h"

#include "support/suite.h"

#define END "end fleet moves=0 skew=0 availability=100% duplicates=0\n"

typedef struct {
    Saved *saved[SIDES];
    Diff *diff;
} Pair;

static void pair_clear(Pair *pair) {
    diff_free(pair->diff);
    for (unsigned side = 0; side < SIDES; side++) saved_free(pair->saved[side]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pair, pair_clear)

static Saved *parse(const char *lines) {
    g_auto(Problems) problems = {0};
    Saved *saved = saved_parse("x", g_string_append(g_string_new("hubsim timeline 1\n"), lines), &problems);
    assert_non_null(saved);
    return saved;
}

static Pair compare(const char *a, const char *b) {
    Pair pair = {.saved = {parse(a), parse(b)}};
    pair.diff = diff_new((Side){.saved = pair.saved[0]}, (Side){.saved = pair.saved[1]});
    return pair;
}

TEST(comments_spacing_and_the_spelling_of_times_do_not_count) {
    g_auto(Pair) pair = compare("# start j\n90s place j instance=1 to=a  # pack load=0\n" END,
                                "\n\t1m30s  place\tj instance=1   to=a \r\n" END);
    assert_true(pair.diff->same);
}

TEST(within_an_instant_only_the_order_for_one_subject_counts) {
    g_auto(Pair) apart = compare("0 status j now=active\n0 status k now=queued\n" END,
                                 "0 status k now=queued\n0 status j now=active\n" END);
    assert_true(apart.diff->same);
    g_auto(Pair) together = compare("0 status j now=active\n0 status j now=queued\n" END,
                                    "0 status j now=queued\n0 status j now=active\n" END);
    assert_false(together.diff->same);
}

TEST(a_repeated_decision_is_a_difference) {
    g_auto(Pair) pair =
        compare("0 warning j code=refused\n" END, "0 warning j code=refused\n0 warning j code=refused\n" END);
    assert_false(pair.diff->same);
    assert_null(pair.diff->first[0].text);
    assert_int_equal(pair.diff->first[1].number, 3);
}

TEST(the_earlier_of_two_times_is_where_they_part) {
    g_auto(Pair) pair = compare("5m place j instance=1 to=a\n" END, "1m place j instance=1 to=a\n" END);
    assert_int_equal(pair.diff->time_ms, MINUTE_MS);
    assert_null(pair.diff->first[0].text);
    assert_string_equal(pair.diff->first[1].text, "place j instance=1 to=a");
    assert_int_equal(pair.diff->later.time_ms, 5 * MINUTE_MS);
}

TEST(a_decision_is_set_beside_the_other_sides_for_that_job) {
    g_auto(Pair) pair = compare("0 place j instance=1 to=a\n0 place k instance=1 to=b\n" END,
                                "0 place k instance=1 to=b\n0 warning j code=queued\n" END);
    assert_string_equal(pair.diff->first[0].text, "place j instance=1 to=a");
    assert_string_equal(pair.diff->first[1].text, "warning j code=queued");
}

TEST(the_end_lines_tell_what_came_of_it) {
    g_auto(Pair) pair = compare("end job \"a job\" status=active assigned=a,b,c no-backup=2\n"
                                "end fleet moves=1 availability=99.5% no-backup=2 refused=1\n",
                                "end job new status=active assigned=c\n"
                                "end job \"a job\" status=active assigned=a,none,\"d,e\" no-backup=5\n"
                                "end fleet moves=4 availability=100% no-backup=5\n");
    const Diff *diff = pair.diff;
    assert_int_equal(diff->relocations.count, 3);
    assert_string_equal(diff->relocations.at[0].job, "a job");
    assert_int_equal(diff->relocations.at[0].instance, 2);
    assert_null(diff->relocations.at[0].engines[1]);
    assert_string_equal(diff->relocations.at[1].engines[1], "d,e");
    assert_string_equal(diff->relocations.at[2].job, "new");

    assert_int_equal(diff->statuses.count, 1);
    assert_string_equal(diff->statuses.at[0].statuses[0], "inactive");

    assert_int_equal(diff->warnings.count, 2);
    assert_int_equal(diff->warnings.at[0].warning, WARNING_NO_BACKUP);
    assert_int_equal(diff->warnings.at[0].counts[1], 5);
    assert_null(diff->warnings.at[1].job);
    assert_int_equal(diff->warnings.at[1].counts[0], 1);

    assert_int_equal(END_FIGURES[2].measure, MEASURE_AVAILABILITY);
    assert_true(diff->figures[2][0] == 0.995 && diff->figures[2][1] == 1);
}

TEST(a_file_that_was_cut_short_differs_and_claims_no_outcome) {
    g_auto(Pair) pair = compare("", "0 place j instance=1 to=a\nend job j status=active assigned=a\n" END);
    assert_false(pair.diff->same);
    assert_true(pair.diff->cut_short);
    assert_int_equal(pair.diff->relocations.count, 0);
}

TEST_SUITE("study/regress/diff", cmocka_unit_test(comments_spacing_and_the_spelling_of_times_do_not_count),
           cmocka_unit_test(within_an_instant_only_the_order_for_one_subject_counts),
           cmocka_unit_test(a_repeated_decision_is_a_difference),
           cmocka_unit_test(the_earlier_of_two_times_is_where_they_part),
           cmocka_unit_test(a_decision_is_set_beside_the_other_sides_for_that_job),
           cmocka_unit_test(the_end_lines_tell_what_came_of_it),
           cmocka_unit_test(a_file_that_was_cut_short_differs_and_claims_no_outcome))
