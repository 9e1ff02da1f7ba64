#include "output/figures.h"

#include "base/time.h"
#include "support/suite.h"

#include <math.h>

#define CHECK(append, expected, ...)                                                                         \
    do {                                                                                                     \
        g_autoptr(GString) out = g_string_new("1234 ");                                                      \
        append(out, __VA_ARGS__);                                                                            \
        assert_string_equal(out->str, "1234 " expected);                                                     \
    } while (0)

TEST(whole_numbers) {
    CHECK(append_integer, "0", 0);
    CHECK(append_integer, "-9223372036854775808", INT64_MIN);
    CHECK(append_grouped, "999", 999);
    CHECK(append_grouped, "1,000", 1000);
    CHECK(append_grouped, "-100,000", -100000);
    CHECK(append_grouped, "100,000,000,000,000,000,000", 1e20);
    CHECK(append_counted, "1 engine", 1, "engine", "engines");
    CHECK(append_counted, "1,200 engines", 1200, "engine", "engines");
}

TEST(a_share_is_never_rounded_to_either_end) {
    CHECK(append_share, "100%", 1);
    CHECK(append_share, "0%", 0);
    CHECK(append_share, "75%", 0.75);
    CHECK(append_share, "66.67%", 2.0 / 3);
    CHECK(append_share, "99.95%", 0.9995);
    CHECK(append_share, "99.9999987%", 0.999999987);
    CHECK(append_share, "0.000012%", 0.00000012);
    CHECK(append_share, "99.99999999999999%", nextafter(1, 0));
}

TEST(a_rough_duration_carries_when_it_rounds_up) {
    CHECK(append_rough_duration, "0s", 0);
    CHECK(append_rough_duration, "250ms", 250);
    CHECK(append_rough_duration, "5m", 5 * MINUTE_MS);
    CHECK(append_rough_duration, "4h 12m", 4 * HOUR_MS + 12 * MINUTE_MS + 20 * SECOND_MS);
    CHECK(append_rough_duration, "2h", 2 * HOUR_MS - 1);
    CHECK(append_rough_duration, "1d", DAY_MS - 1);
    CHECK(append_rough_duration, "10,000y", MAX_TIME_MS);
}

TEST(numbers_for_machines_read_back) {
    CHECK(append_number, "60000", 60000);
    CHECK(append_number, "0.1", 0.1);
    CHECK(append_number, "null", NAN);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 2000; i++) {
        double number = ldexp(g_rand_double(random), g_rand_int_range(random, -80, 80));
        g_autoptr(GString) out = g_string_new(NULL);
        append_number(out, number);
        assert_true(g_ascii_strtod(out->str, NULL) == number);
    }
}

TEST(measures_are_in_their_own_units) {
    CHECK(append_measure, "none", MEASURE_AVAILABILITY, NAN);
    CHECK(append_measure, "1m 30s", MEASURE_LONGEST_OUTAGE, 90);
    CHECK(append_measure, "degraded", MEASURE_STATUS, 3);
    CHECK(append_measure, "80.25%", MEASURE_USED_CPU, 80.25);
    CHECK(append_measure, "0.0031", MEASURE_MOVES, 0.00312);
    CHECK(append_measure, "12,345.68", MEASURE_COST, 12345.678);
}

TEST_SUITE("output/figures", cmocka_unit_test(whole_numbers),
           cmocka_unit_test(a_share_is_never_rounded_to_either_end),
           cmocka_unit_test(a_rough_duration_carries_when_it_rounds_up),
           cmocka_unit_test(numbers_for_machines_read_back),
           cmocka_unit_test(measures_are_in_their_own_units))
