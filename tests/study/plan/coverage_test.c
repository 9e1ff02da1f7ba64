/* Plans are repeated with many seeds, and their 95% intervals must hold a known truth 95% of the time.
 * COVERAGE_TRIALS=4000 repeats them more often, and prints the table of docs/intervals.md. */
#include "study/plan/planning.h"

#include <gsl/gsl_cdf.h>

enum { RUNS = 50 };

static int trials(void) {
    return g_getenv("COVERAGE_TRIALS") ? (int)g_ascii_strtoll(g_getenv("COVERAGE_TRIALS"), NULL, 10) : 100;
}

/* Fails if a rate of `allowed` would give so many misses less than once in a hundred times. */
static void assert_few_misses(const char *name, int misses, double allowed) {
    if (g_getenv("COVERAGE_TRIALS")) print_message("%5.1f%%  %s\n", 100 - 100.0 * misses / trials(), name);
    if (misses && gsl_cdf_binomial_Q(misses - 1, allowed, trials()) < 0.01)
        fail_msg("%s: %d misses in %d", name, misses, trials());
}

static void assert_coverage_of(Measure measure, const char *name, const char *text, uint64_t runs,
                               double truth) {
    int misses = 0;
    for (int seed = 1; seed <= trials(); seed++) {
        g_autoptr(Planned) planned = PLANNED(text, .seed = seed, .runs = runs);
        misses += !covers(point_estimate(planned_point(planned, 0), FLEET, measure), truth);
    }
    assert_few_misses(name, misses, 0.05);
}

static void assert_coverage(const char *name, const char *text, uint64_t runs, double truth) {
    assert_coverage_of(MEASURE_AVAILABILITY, name, text, runs, truth);
}

/* A year is so much longer than an outage that the long-run share is right to a part in a thousand. */
TEST(outages_from_very_rare_to_common_and_from_even_to_wild) {
    static const char *const LENGTHS[] = {"1h", "exp(1h)", "lognormal(1h,2h)", "lognormal(1h,5h)",
                                          "weibull(1h,0.4)"};
    static const int EXPECTED[] = {1, 4, 10, 30, 150}; /* outages in all the runs of a plan */
    for (size_t length = 0; length < G_N_ELEMENTS(LENGTHS); length++) {
        for (size_t rate = 0; rate < G_N_ELEMENTS(EXPECTED); rate++) {
            int hours = 8760 * RUNS / EXPECTED[rate];
            g_autofree char *name = g_strdup_printf("%d outages of %s", EXPECTED[rate], LENGTHS[length]);
            g_autofree char *text = g_strdup_printf(
                "engine e\njob j\nat 0 start j\nrandom crash e after=exp(%dh) for=%s\nend 1y\n", hours,
                LENGTHS[length]);
            assert_coverage(name, text, RUNS, hours / (hours + 1.0));
        }
    }
}

TEST(a_handful_of_runs) {
    assert_coverage(
        "5 runs",
        "engine e\njob j\nat 0 start j\nrandom crash e after=exp(2000h) for=lognormal(1h,2h)\nend 1y\n", 5,
        2000 / 2001.0);
}

TEST(a_rare_outage_of_many_jobs_at_once) {
    assert_coverage("20 jobs that fail together",
                    "engine e\njob j{1..20}\nat 0 start j*\n"
                    "random crash e after=exp(400000h) for=exp(1h)\nend 1y\n",
                    RUNS, 400000 / 400001.0);
}

TEST(a_count_that_many_jobs_have_at_once) {
    assert_coverage_of(
        MEASURE_OFFSET_LOSS, "a rare count of 20 jobs",
        "engine e\njob j{1..20}\nat 0 start j*\nrandom crash e after=exp(40y) for=1m\nend 1y\n", RUNS,
        20 / 40.0);
}

/* A push source skips all that arrives while its job is down. */
TEST(records_that_only_a_rare_outage_skips) {
    assert_coverage_of(MEASURE_SKIPPED, "records that a rare outage skips",
                       "engine e\nsource s kind=push rate=100/h\njob j source=s\nat 0 start j\n"
                       "random crash e after=exp(40y) for=2h\nend 1y\n",
                       RUNS, 200 / 40.0);
}

TEST(rare_long_outages_behind_common_short_ones) {
    assert_coverage(
        "rare long outages among short ones",
        "engine a b\njob j k\nat 0 start j k\n"
        "random crash a after=exp(2000h) for=1m\nrandom crash b after=exp(200000h) for=exp(10h)\nend 1y\n",
        RUNS, (120000 / 120001.0 + 20000 / 20001.0) / 2);
}

/* The job is wanted from a random time to the end, and is down from hour 9 to hour 10. It starts at hour s
 * with density exp(-s/20)/20, so it is wanted for 10-s hours, and misses min(1, 10-s). */
TEST(wanted_time_that_varies_from_run_to_run) {
    double wanted = 10 - 20 * (1 - exp(-0.5)), missed = 1 - 20 * (exp(-0.45) - exp(-0.5));
    assert_coverage("wanted time that varies",
                    "engine e\njob j\nrandom start j after=exp(20h)\nat 9h crash e\nend 10h\n", RUNS,
                    1 - missed / wanted);
}

TEST(plans_that_decide_for_themselves_when_to_stop) {
    assert_coverage("stopping by itself",
                    "engine e\njob j\nat 0 start j\n"
                    "random crash e after=exp(1000h) for=lognormal(1h,2h)\nend 1y\n",
                    0, 1000 / 1001.0);
}

TEST(paired_differences) {
    int misses = 0;
    for (int seed = 1; seed <= trials(); seed++) {
        g_autoptr(Planned) planned = PLANNED("param repair=0\nengine e\njob j\nat 0 start j\n"
                                             "random crash e after=exp(5000h) for=exp($repair)\nend 1y\n",
                                             .seed = seed, .runs = RUNS, .sweep = "repair=1h,2h");
        misses += !covers(planned->plan->points.at[1].differences[MEASURE_AVAILABILITY],
                          5000 / 5002.0 - 5000 / 5001.0);
    }
    assert_few_misses("paired differences", misses, 0.05);
}

/* The truth is 99.9% less a hair, and the search looks again and again. One end of an interval has half its
 * risk. */
TEST(a_value_that_just_fails_is_seldom_passed) {
    int passes = 0;
    for (int seed = 1; seed <= trials(); seed++) {
        g_autoptr(Planned) planned =
            PLANNED("param n=1\nengine e\njob j\nat 0 start j\n"
                    "random crash e after=exp(998h) for=1h\nend 1y\n",
                    .seed = seed, .smallest = "n=1", .require = "availability>=99.9%");
        passes += planned->plan->smallest != NO_ID;
    }
    assert_few_misses("a value that just fails is not passed", passes, 0.025);
}

/* Most placements put the job on the engine that crashes, so the first few runs often all look alike and bad.
 */
TEST(a_good_value_is_seldom_dropped_on_a_few_bad_runs) {
    int drops = 0;
    for (int seed = 1; seed <= trials(); seed++) {
        g_autoptr(Planned) planned =
            PLANNED("param n=1\nengine bad{1..4} good\njob j\nat 0 start j\nat 9h crash bad*\nend 10h\n",
                    .seed = seed, .runs = 64, .smallest = "n=1", .require = "availability>=91%");
        drops += planned_point(planned, 0)->stop == STOP_HOPELESS;
    }
    assert_few_misses("a good value is not dropped", drops, 0.005);
}

TEST_SUITE("study/plan/coverage", cmocka_unit_test(outages_from_very_rare_to_common_and_from_even_to_wild),
           cmocka_unit_test(a_handful_of_runs), cmocka_unit_test(a_rare_outage_of_many_jobs_at_once),
           cmocka_unit_test(a_count_that_many_jobs_have_at_once),
           cmocka_unit_test(records_that_only_a_rare_outage_skips),
           cmocka_unit_test(rare_long_outages_behind_common_short_ones),
           cmocka_unit_test(wanted_time_that_varies_from_run_to_run),
           cmocka_unit_test(plans_that_decide_for_themselves_when_to_stop),
           cmocka_unit_test(paired_differences), cmocka_unit_test(a_value_that_just_fails_is_seldom_passed),
           cmocka_unit_test(a_good_value_is_seldom_dropped_on_a_few_bad_runs))
