#include "scenario/reading.h"
#include "scenario/values.h"

static Value parsed(const char *text, ValueType type) {
    Value value = {0};
    g_autofree char *cause = value_parse(text, type, NULL, &value);
    assert_string_equal(cause ? cause : "", "");
    return value;
}

static void assert_refused(const char *text, ValueType type, const char *expected) {
    g_autofree char *cause = value_parse(text, type, NULL, &(Value){0});
    assert_contains(cause ? cause : "", expected);
}

TEST(reads_durations) {
    static const struct {
        const char *text;
        Millis ms;
    } CASES[] = {{"0", 0},
                 {"250ms", 250},
                 {"90s", 90000},
                 {"1h30m", 5400000},
                 {"1.5h", 5400000},
                 {"2w", 14 * DAY_MS},
                 {"1y", 365 * DAY_MS},
                 {"5min", 300000},
                 {"2Hours", 7200000},
                 {".5s", 500},
                 {"0.001s", 1},
                 {"1.000000000000000000000y", YEAR_MS},
                 {"10000y", MAX_TIME_MS}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        assert_int_equal(parsed(CASES[i].text, VALUE_DURATION).whole, CASES[i].ms);
}

TEST(says_what_is_wrong_with_a_duration) {
    assert_refused("10", VALUE_DURATION, "`10s`, `10m` or `10h`");
    assert_refused("1:30", VALUE_DURATION, "`1h30m` or `1m30s`");
    assert_refused("1:30:05", VALUE_DURATION, "`1h30m05s`");
    assert_refused("1h30", VALUE_DURATION, "not a duration");
    assert_refused("1mo", VALUE_DURATION, "not a duration");
    assert_refused("", VALUE_DURATION, "not a duration");
    assert_refused("-5m", VALUE_DURATION, "negative");
    assert_refused("1,5h", VALUE_DURATION, "comma");
    assert_refused("0.5ms", VALUE_DURATION, "whole number of milliseconds");
    assert_refused("10000y1ms", VALUE_DURATION, "limit of 10,000 years");
    assert_refused("99999999999999999999999y", VALUE_DURATION, "limit of 10,000 years");
}

TEST(reads_counts) {
    assert_int_equal(parsed("1,000,000", VALUE_COUNT).whole, 1000000);
    assert_int_equal(parsed("1_000", VALUE_COUNT).whole, 1000);
    assert_int_equal(parsed("1.5e3", VALUE_COUNT).whole, 1500);
    assert_int_equal(parsed("9223372036854775807", VALUE_COUNT).whole, INT64_MAX);
    assert_int_equal(parsed("AUTO", VALUE_INSTANCES).whole, AUTO_SCALE);
    assert_int_equal(parsed("-1", VALUE_RETRIES).whole, UNLIMITED);
    assert_refused("9223372036854775808", VALUE_COUNT, "too large");
    assert_refused("1,00", VALUE_COUNT, "comma");
    assert_refused("0,500", VALUE_COUNT, "comma");
    assert_refused("2.5", VALUE_COUNT, "not a whole number");
    assert_refused("-2", VALUE_INSTANCES, "negative");
}

TEST(reads_percents_exactly) {
    assert_int_equal(parsed("80", VALUE_PERCENT).whole, 8000);
    assert_int_equal(parsed("0.29%", VALUE_PERCENT).whole, 29);
    assert_true(parsed("99.999%", VALUE_SHARE).real == 0.99999);
    assert_refused("0.125%", VALUE_PERCENT, "hundredth");
    assert_refused("1000001%", VALUE_SHARE, "limits");
}

TEST(reads_finite_rates) {
    assert_true(parsed("6000/m", VALUE_RATE).real == 100);
    assert_true(parsed("1,000/sec", VALUE_RATE).real == 1000);
    assert_true(parsed("1e12/s", VALUE_RATE).real == 1e12);
    assert_true(parsed("48/d", VALUE_COST).real == 2);
    assert_refused("100", VALUE_RATE, "`100/s`");
    assert_refused("1.1e12/s", VALUE_RATE, "limits");
    assert_refused("1e999/s", VALUE_RATE, "limits");
    assert_refused("1e-999/s", VALUE_RATE, "limits");
    assert_refused("inf/s", VALUE_RATE, "not a rate");
    assert_refused("-1/s", VALUE_THROUGHPUT, "negative");
}

TEST(reads_measures_in_their_units) {
    double value = 0;
    assert_null(value_parse_measure("5m", MEASURE_LONGEST_OUTAGE, &value));
    assert_true(value == 300);
    assert_null(value_parse_measure("12.5", MEASURE_USED_CPU, &value));
    assert_true(value == 12.5);
    assert_null(value_parse_measure("99.9", MEASURE_AVAILABILITY, &value));
    assert_true(value == 0.999);
    g_autofree char *of_growth = value_parse("1.3", VALUE_SHARE, NULL, &(Value){0});
    assert_contains(of_growth, "factor or a percent; write 130%, or 1.3%");
    g_autofree char *cause = value_parse_measure("0.999", MEASURE_AVAILABILITY, &value);
    assert_contains(cause, "fraction or a percent; write 99.9%, or 0.999%");
    g_autofree char *whole = value_parse_measure("1", MEASURE_AVAILABILITY, &value);
    assert_contains(whole, "write 100%, or 1%");
}

TEST(writes_short_forms) {
    g_autoptr(GString) out = g_string_new(NULL);
    value_append_duration(out, 0);
    value_append_duration(g_string_append_c(out, ' '), 90 * SECOND_MS);
    value_append_percent(g_string_append_c(out, ' '), 8000);
    value_append_percent(g_string_append_c(out, ' '), 1205);
    value_append_rate(g_string_append_c(out, ' '), 2.5 / 3600);
    value_append_name(g_string_append_c(out, ' '), "sdc-1");
    value_append_name(g_string_append_c(out, ' '), "a \"b\"\n");
    assert_string_equal(out->str, "0 1m30s 80% 12.05% 2.5/h sdc-1 \"a \\\"b\\\"\\u{a}\"");
}

TEST(what_is_written_reads_back) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) out = g_string_new(NULL);
    for (int i = 0; i < 2000; i++) {
        int64_t whole = (int64_t)g_rand_int(random) * g_rand_int_range(random, 0, 1000) >> i % 40;
        double rate = (double)whole / g_rand_int_range(random, 10, 100000);
        value_append_duration(g_string_truncate(out, 0), whole);
        assert_int_equal(parsed(out->str, VALUE_DURATION).whole, whole);
        value_append_percent(g_string_truncate(out, 0), whole);
        assert_int_equal(parsed(out->str, VALUE_PERCENT).whole, whole);
        value_append_rate(g_string_truncate(out, 0), rate);
        assert_true(parsed(out->str, VALUE_RATE).real == rate);
    }
}

TEST(any_name_reads_back) {
    static const char *const NAMES[] = {"none",        "noticed",
                                        "cpu",         "a*",
                                        "label:x",     "$n",
                                        "{1..2}",      "#1",
                                        "a,b",         "a=b",
                                        "a\r\n\tb",    "C:\\new\\",
                                        "\\u{41}",     "\xe2\x80\x9cq\xe2\x80\x9d",
                                        "x\xc2\xa0y",  "'a'",
                                        "caf\xc3\xa9", "a-"};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_autoptr(GString) name = g_string_new(NULL);
        value_append_name(name, NAMES[i]);
        g_autofree char *text = g_strdup_printf("engine first %s labels=%s\nat 0 crash first %s", name->str,
                                                name->str, name->str);
        const Scenario *scenario = read_valid(text, NULL);
        assert_int_equal(scenario_find(scenario, KIND_ENGINE, NAMES[i]), 1);
        assert_int_equal(scenario_find_label(scenario, NAMES[i]), 0);
        assert_int_equal(scenario->statements.at[0].targets.count, 2);
    }
}

TEST(suggests_only_what_is_close) {
    static const char *const WORDS[] = {"labels", "cpu", "heartbeat-timeout", "max-cpu"};
    assert_string_equal(nearest_word("lables", WORDS, 4), "labels");
    assert_string_equal(nearest_word("MAX_CPU", WORDS, 4), "max-cpu");
    assert_string_equal(nearest_word("timeout", WORDS, 4), "heartbeat-timeout");
    assert_null(nearest_word("colour", WORDS, 4));
}

TEST_SUITE("scenario/values", cmocka_unit_test(reads_durations),
           cmocka_unit_test(says_what_is_wrong_with_a_duration), cmocka_unit_test(reads_counts),
           cmocka_unit_test(reads_percents_exactly), cmocka_unit_test(reads_finite_rates),
           cmocka_unit_test(reads_measures_in_their_units), cmocka_unit_test(writes_short_forms),
           cmocka_unit_test(what_is_written_reads_back), cmocka_unit_test(any_name_reads_back),
           cmocka_unit_test(suggests_only_what_is_close))
