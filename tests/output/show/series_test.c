#include "output/show/series.h"

#include "support/suite.h"

#include <glib.h>
#include <math.h>

TEST(the_last_value_at_an_instant_stands) {
    Series series = {0};
    series_set(&series, 10, 5, 99);
    series_set(&series, 10, 5, 2);
    assert_int_equal(series.count, 1);
    assert_true(series_highest(&series) == 2);
    ARRAY_FREE(series);
}

TEST(crowded_changes_keep_each_grains_extremes_and_last_value) {
    enum { GRAIN = 100, GRAINS = 200 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Series series = {0};
    for (Millis grain = 0; grain < GRAINS; grain++) {
        uint32_t first = series.count;
        double low = INFINITY, high = 0, value = 0;
        for (Millis time = 0; time < GRAIN; time += g_rand_int_range(random, 1, 30)) {
            value = g_rand_int_range(random, 0, 1000);
            low = fmin(low, value), high = fmax(high, value);
            series_set(&series, GRAIN, grain * GRAIN + time, value);
        }
        Series kept = {.at = series.at + first, .count = series.count - first};
        assert_in_range(kept.count, 1, SAMPLES_PER_GRAIN);
        assert_true(series_lowest(&kept) == low && series_highest(&kept) == high &&
                    series_last(&kept) == value);
    }
    ARRAY_FREE(series);
}

TEST(peaks_keep_a_brief_spike_in_its_own_part) {
    SeriesPoint samples[] = {{100, 1}, {130, 7}, {131, 1}, {150, 0}};
    double peaks[4];
    series_peaks(&(Series){.at = samples, .count = 4}, 100, 200, peaks, 4);
    assert_memory_equal(peaks, ((double[]){1, 7, 0, 0}), sizeof peaks);
}

TEST_SUITE("output/show/series", cmocka_unit_test(the_last_value_at_an_instant_stands),
           cmocka_unit_test(crowded_changes_keep_each_grains_extremes_and_last_value),
           cmocka_unit_test(peaks_keep_a_brief_spike_in_its_own_part))
