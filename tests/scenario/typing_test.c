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

TEST(what_is_needless_but_has_one_meaning_is_accepted) {
    static const char *const SAME[][2] = {
        {"at 1m leave a noticed", "at 1m leave a"},
        {"at 1m crash a\nat 2m recover a noticed", "at 1m crash a\nat 2m recover a"},
        {"end 1h\nend 60m", "end 1h"},
        {"param late=$soon soon=2m\nat $late stop j", "\nat 2m stop j"},
        {"source t partitions=1 session-timeout=45s\njob k source=t", "source t\njob k source=t"},
        {"param k=push\nsource t kind=$k backlog=9 on=a partitions=4\njob k source=t\nat 0 start k",
         "\nsource t kind=push\njob k source=t\nat 0 start k"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(SAME); i++) {
        g_autofree char *unusual = g_strconcat("engine a b\njob j\nat 0 start j\n", SAME[i][0], NULL);
        g_autofree char *plain = g_strconcat("engine a b\njob j\nat 0 start j\n", SAME[i][1], NULL);
        g_autofree char *actual = timeline_of(unusual), *expected = timeline_of(plain);
        assert_string_equal(actual, expected);
    }
}

TEST(a_copy_may_read_nothing_and_an_edit_change_nothing) {
    g_auto(Outcome) outcome = HUBSIM(
        "engine a\nsource s rate=1/s\nsource k kind=kafka rate=1/s\njob i source=s throughput=0/s\n"
        "job j source=k throughput=0/s\nat 0 start i j\nat 1m edit i\nat 2m expect i j read=0 backlog=120",
        "test", "-");
    assert_int_equal(outcome.status, 0);
}

TEST_SUITE("scenario/typing", cmocka_unit_test(what_is_needless_but_has_one_meaning_is_accepted),
           cmocka_unit_test(a_copy_may_read_nothing_and_an_edit_change_nothing),
           cmocka_unit_test(each_habit_changes_nothing))
