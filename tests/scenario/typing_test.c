/* A file as people really save or type it means what the clean one does. */
#include "support/command.h"
#include "support/suite.h"

static const char CLEAN[] = "engine a b labels=x,\"US East\" max-pipelines=1000\n"
                            "job \"my job\" labels=\"US East\" failover=on duration=uniform(1h,2h)\n"
                            "at 5m start \"my job\"\n"
                            "at 9m crash a b noticed\n"
                            "at 9m set a labels-=x\n"
                            "at 9m expect \"my job\" instances<=1\n";

static char *timeline_of(const char *text) {
    g_auto(Outcome) outcome = HUBSIM(text, "run", "-", "--format", "jsonl");
    assert_string_equal(outcome.err, "");
    return g_steal_pointer(&outcome.out);
}

TEST(each_habit_changes_nothing) {
    static const char *const HABITS[][2] = {{"engine", "\xef\xbb\xbf"
                                                       "engine"},
                                            {"job \"", "\xef\xbb\xbfjob \""},
                                            {"\n", "\r\n"},
                                            {"\n", "\r"},
                                            {"\n", " \t\n  "},
                                            {"\n", " # \"note\n"},
                                            {"at ", "AT\t"},
                                            {"m ", "m\xc2\xa0"},
                                            {"\"US East\"", "\xe2\x80\x9cUS East\xe2\x80\x9d"},
                                            {"s=", "s = "},
                                            {"<=", " <= "},
                                            {"-=", " -= "},
                                            {",", ", "},
                                            {",", " ,"},
                                            {"a b", "a, b"},
                                            {"a b", "{a, b}"},
                                            {"1000", "1,000"},
                                            {"5m", "5min"},
                                            {"failover=on", "Failover=TRUE"},
                                            {"crash", "Crash"}};
    g_autofree char *expected = timeline_of(CLEAN);
    assert_contains(expected, "offset-loss");
    for (size_t i = 0; i < G_N_ELEMENTS(HABITS); i++) {
        g_autoptr(GString) text = g_string_new(CLEAN);
        assert_true(g_string_replace(text, HABITS[i][0], HABITS[i][1], 0) > 0);
        g_autofree char *actual = timeline_of(text->str);
        assert_string_equal(actual, expected);
    }
}

TEST_SUITE("scenario/typing", cmocka_unit_test(each_habit_changes_nothing))
