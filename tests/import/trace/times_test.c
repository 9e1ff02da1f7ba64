#include "import/trace/numbers.h"
#include "import/trace/times.h"
#include "support/suite.h"

TEST(every_spelling_of_one_moment) {
    static const char *const spellings[] = {
        "2024-03-14T21:05:00Z",
        "2024-03-14 21:05",
        "2024/03/14 21:05:00.000",
        "14.03.2024 21:05:00",
        "14.03.24 21:05",
        "14/03/2024, 9:05 pm",
        "14 Mar 2024 21:05",
        "14-Mar-24 21:05",
        "March 14, 2024 @ 21:05:00",
        "Thu, 14 Mar 2024 21:05:00 GMT",
        "2024-03-15T02:35:00+05:30",
        "2024-03-14 16:05:00 -0500",
        "2024-03-14 22:05:00+01",
        "2024-03-14 21:05:00 +0000 UTC",
        "202403142105",
        "20240314210500",
        "20240314T220500+0100",
        "20240314 21:05",
        "1710450300",
        "1710450300000",
        "1710450300000000",
        "1710450300000000000",
        "1,710,450,300.0",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        Millis time_ms = 0;
        if (time_read(&(TimeStyle){.mark = '.'}, spellings[i], &time_ms) < TIME_LOCAL ||
            time_ms != 1710450300000)
            fail_msg("%s is read as %lld", spellings[i], (long long)time_ms);
    }
}

TEST(what_is_not_a_time) {
    static const char *const texts[] = {"",
                                        "2024-13-01",
                                        "2023-02-29",
                                        "2024-03-14 25:00",
                                        "2024-03-14 13:00 PM",
                                        "2024-03-14 09:00 CET",
                                        "2024-03-145",
                                        "soon",
                                        "1e999"};
    Millis time_ms;
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (time_read(&(TimeStyle){.mark = '.'}, texts[i], &time_ms) != TIME_UNREADABLE)
            fail_msg("%s is read", texts[i]);
}

TEST(a_number_shows_its_decimal_mark_or_does_not) {
    assert_int_equal(number_mark("12"), NO_MARK);
    assert_int_equal(number_mark("14.03.2024"), NO_MARK);
    assert_int_equal(number_mark("1,234"), EITHER_MARK);
    assert_int_equal(number_mark("1.234"), EITHER_MARK);
    assert_int_equal(number_mark("0,234"), ',');
    assert_int_equal(number_mark("1.234,5"), ',');
    assert_int_equal(number_mark("1 234,5 %"), ',');
    assert_int_equal(number_mark("1,234,567"), '.');
    assert_int_equal(number_mark("1234.567"), '.');
}

TEST_SUITE("import/trace/times", cmocka_unit_test(every_spelling_of_one_moment),
           cmocka_unit_test(what_is_not_a_time),
           cmocka_unit_test(a_number_shows_its_decimal_mark_or_does_not))
