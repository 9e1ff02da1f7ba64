#include "study/plan/planning.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics.h>

static Sums sums_of(const double *values, size_t count) {
    Sums sums = {0};
    for (size_t i = 0; i < count; i++) sums_add(&sums, values[i]);
    return sums;
}

/* `seen` runs of `runs` had `rare`, and the rest had `usual`. */
static Interval two_valued(double usual, double rare, int seen, int runs, Unseen unseen) {
    Sums sums = {0};
    for (int run = 0; run < runs; run++) sums_add(&sums, run < seen ? rare : usual);
    Sample sample = sample_of(&sums, runs);
    Confidence confidence = confidence_of(USUAL_MISS, runs);
    return interval_of(&sample, unseen, &confidence);
}

TEST(sums_give_the_moments_with_zeros_left_out) {
    const double values[] = {0, 7, -2, 0, 0, 11.5, 3, 0};
    Sums sums = sums_of(values, 8);
    Sample sample = sample_of(&sums, 8);
    assert_near(sample.mean, gsl_stats_mean(values, 1, 8), 1e-12);
    assert_near(sample.variance, gsl_stats_variance(values, 1, 8), 1e-12);
    assert_near(sample.mean + sample.above, 11.5, 1e-12);
    assert_near(sample.mean - sample.below, -2, 1e-12);
}

TEST(a_large_constant_does_not_swamp_the_variance) {
    const double values[] = {1e15 + 1, 1e15 + 2, 1e15 + 3};
    Sums sums = sums_of(values, 3);
    assert_near(sample_of(&sums, 3).variance, 1, 1e-12);
}

TEST(a_ratio_has_the_variance_of_its_residuals) {
    const double parts[] = {0, 2, 0, 9, 1, 0}, wholes[] = {0, 10, 4, 30, 25, 8};
    double products = 0, residuals[6];
    for (int i = 0; i < 6; i++) {
        products += parts[i] * (wholes[i] - 10);
        residuals[i] = parts[i] - 12.0 / 77 * wholes[i];
    }
    Sums part = sums_of(parts, 6), whole = sums_of(wholes, 6);
    assert_near(sample_of_ratio(&part, &whole, products, 6).variance, gsl_stats_variance(residuals, 1, 6),
                1e-12);
}

TEST(what_never_varies_is_exact_unless_chance_may_change_it) {
    Interval fixed = two_valued(0.1, 0, 0, 1000, (Unseen){0});
    assert_true(fixed.mean == 0.1 && fixed.low == 0.1 && fixed.high == 0.1);
    assert_near(two_valued(0, 0, 0, 1000, (Unseen){60, 60}).high, 3 * 60.0 / 1000, 1e-12);
}

TEST(one_run_bounds_nothing) {
    assert_true(isinf(two_valued(5, 0, 0, 1, (Unseen){1, 1}).high));
}

TEST(a_few_events_are_no_narrower_than_the_exact_binomial_interval) {
    for (int seen = 1; seen <= 40; seen++) {

        Interval gains = two_valued(0, 1, seen, 10000, (Unseen){0});
        assert_true(gains.low <= 0 || gsl_cdf_binomial_Q(seen - 1, gains.low, 10000) <= 0.025);
        assert_true(gsl_cdf_binomial_P(seen, gains.high, 10000) <= 0.025);
        assert_true(gsl_cdf_binomial_P(seen, gains.high / 2, 10000) > 0.025); /* nor twice as high */
        Interval losses = two_valued(365, 364, seen, 10000, (Unseen){0});
        assert_near(365 - losses.low, gains.high, 1e-9);
    }
}

TEST(one_short_outage_allows_for_more_than_none_does) {
    Unseen hour = {60, 60};
    assert_true(two_valued(0, 0.01, 1, 100, hour).high > two_valued(0, 0, 0, 100, hour).high);
}

TEST(many_even_events_give_nearly_the_normal_interval) {
    Interval interval = two_valued(0, 1, 5000, 10000, (Unseen){1, 1});
    assert_near(interval.high - interval.low, 2 * 1.96 * 0.005, 0.0004);
}

TEST_SUITE("study/interval", cmocka_unit_test(sums_give_the_moments_with_zeros_left_out),
           cmocka_unit_test(a_large_constant_does_not_swamp_the_variance),
           cmocka_unit_test(a_ratio_has_the_variance_of_its_residuals),
           cmocka_unit_test(what_never_varies_is_exact_unless_chance_may_change_it),
           cmocka_unit_test(one_run_bounds_nothing),
           cmocka_unit_test(a_few_events_are_no_narrower_than_the_exact_binomial_interval),
           cmocka_unit_test(one_short_outage_allows_for_more_than_none_does),
           cmocka_unit_test(many_even_events_give_nearly_the_normal_interval))
