#include "kernel/random.h"
#include "support/suite.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { DRAWS = 40000 };

static void assert_moments(Distribution distribution, double deviation) {
    static double draws[DRAWS];
    Stream stream = stream_for(1, 1, STREAM_LINES, "moments");
    for (int i = 0; i < DRAWS; i++) draws[i] = (double)stream_duration(&stream, &distribution);
    assert_true(fabs(gsl_stats_mean(draws, 1, DRAWS) - distribution.mean_ms) < 4 * deviation / sqrt(DRAWS));
    assert_true(fabs(gsl_stats_sd(draws, 1, DRAWS) / deviation - 1) < 0.04);
}

TEST(each_distribution_has_its_stated_mean_and_spread) {
    assert_moments((Distribution){DISTRIBUTION_EXP, 1e6, 0}, 1e6);
    assert_moments((Distribution){DISTRIBUTION_UNIFORM, 1e6, 3e5}, 6e5 / sqrt(12));
    assert_moments((Distribution){DISTRIBUTION_WEIBULL, 1e6, 2}, 1e6 * sqrt(4 / M_PI - 1));
    assert_moments((Distribution){DISTRIBUTION_LOGNORMAL, 1e6, 5e5}, 5e5);
    assert_moments((Distribution){DISTRIBUTION_GAMMA, 1e6, 4}, 5e5);
}

TEST(a_draw_is_at_least_a_millisecond_and_never_overflows) {
    Stream stream = {7};
    const Distribution odd[] = {{DISTRIBUTION_FIXED, 0, 0},
                                {DISTRIBUTION_EXP, 0.01, 0},
                                {DISTRIBUTION_WEIBULL, 1e14, 1e-4},
                                {DISTRIBUTION_LOGNORMAL, 1, 3e14}};
    for (int i = 0; i < 4000; i++) assert_in_range(stream_duration(&stream, &odd[i % 4]), 1, NEVER / 8);
}

/* Saved timelines of scenarios with chance in them depend on these exact streams. */
TEST(the_generator_is_splitmix64) {
    Stream stream = {0};
    assert_int_equal(stream_next(&stream), 0xe220a8397b1dcdafU);
    assert_int_equal(stream_next(&stream), 0x6e789e6aa1b965f4U);
}

TEST(every_part_of_the_key_changes_the_stream) {
    const Stream streams[] = {stream_for(1, 1, 4, "sdc-1"),        stream_for(2, 1, 4, "sdc-1"),
                              stream_for(1, 2, 4, "sdc-1"),        stream_for(1, 1, 5, "sdc-1"),
                              stream_for(1, 1, 4, "sdc-2"),        stream_for(1, 1, 4, "a-long-name-1"),
                              stream_for(1, 1, 4, "b-long-name-1")};
    for (size_t i = 0; i < sizeof streams / sizeof *streams; i++)
        for (size_t j = 0; j < i; j++) assert_int_not_equal(streams[i].counter, streams[j].counter);
}

TEST_SUITE("kernel/random", cmocka_unit_test(each_distribution_has_its_stated_mean_and_spread),
           cmocka_unit_test(a_draw_is_at_least_a_millisecond_and_never_overflows),
           cmocka_unit_test(the_generator_is_splitmix64),
           cmocka_unit_test(every_part_of_the_key_changes_the_stream))
