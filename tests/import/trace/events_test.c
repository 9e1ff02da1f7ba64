#include "import/expect.h"

#define HEADER "time,node,event\n"

TEST(overlapping_faults_are_one_outage) {
    const char *lines = "at 0 join a\nat 0 crash a\nat 3m recover a\n";
    assert_trace(HEADER "0,a,fault_start\n1m,a,Fault Start\n2m,a,fault_end\n3m,a,fault_end\n", lines, "",
                 "events");
    assert_trace(HEADER "3m,a,up\n2m,a,up\n1m,a,down\n0,a,down\n", lines, "--repeats restate", "events");
    assert_trace(HEADER "0,a,down\n1m,a,up\n1m,a,down\n3m,a,up\n", lines, "", "events");
}

TEST(a_polled_status_recovers_at_the_first_up) {
    const char *file = "time,instance,up\n0,a,1\n1m,a,0\n2m,a,0\n3m,a,1\n4m,a,1\n5m,a,1\n";
    assert_trace(file, "at 0 join a\nat 1m crash a\nat 3m recover a\n", "--repeats overlap", "events");
    assert_trace("time,instance,up\n0,a,1\n1m,a,0\n2m,a,0\n3m,a,1\n4m,a,1\n",
                 "at 0 join a\nat 1m crash a\nat 3m recover a\n", "first `up`", "events");
    assert_trace(file, "at 0 join a\nat 1m crash a\nat 4m recover a\n", "", "events", "--repeats", "overlap");
    assert_trace(HEADER "0,a,down\n1m,a,down\n2m,a,up\n", "at 0 join a\nat 0 crash a\nat 2m recover a\n",
                 "first `up`", "events");
}

TEST(what_lasts_no_time_reads_the_same_in_either_order) {
    const char *lines = "at 0 join a\nat 1m crash a\nat 1m recover a\nat 2m leave a\nat 2m join a\n";
    assert_trace(HEADER "0,a,add\n1m,a,down\n1m,a,up\n2m,a,remove\n2m,a,add\n", lines, "", "events");
    assert_trace(HEADER "2m,a,add\n2m,a,remove\n1m,a,up\n1m,a,down\n0,a,add\n", lines, "", "events");
}

TEST(engines_that_go_together_go_in_one_step) {
    assert_trace(HEADER "0,n10,add\n0,n2,add\n1m,n10,remove\n1m,n2,remove\n2m,n2,down\n",
                 "at 0 join n2\nat 0 join n10\nat 1m leave n2 n10\n",
                 ":6: column \"event\": \"down\" is of an engine that has left", "events");
}

TEST(an_engine_first_seen_going_down_was_there_all_along) {
    const char *file = HEADER "0,a,up\n1m,b,down\n2m,c,up\n3m,d,join\n";
    assert_trace(file, "at 0 join a\nat 0 join b\nat 1m crash b\nat 2m join c\nat 3m join d\n", "", "events");
    assert_trace(file, "engine a\nengine b\nat 1m crash b\nat 2m join c\nat 3m join d\n", "", "events",
                 "--declare");
    assert_trace(file, "at 1m crash b\nat 3m join d\n", "", "events", "--known");
}

TEST(flags_name_the_columns_and_words_of_a_file_with_no_header) {
    const char *file = "0,7,0,x\n1000000,7,2,x\n2000000,7,1,x\n3500000,7,0,x\n";
    assert_trace(file, "at 0 join 7\nat 2s crash 7\nat 3s500ms recover 7\n", "", "events", "--time-column=1",
                 "--engine-column=2", "--value-column=3", "--time-unit=us", "--up=0", "--down=1",
                 "--ignore=2");
    assert_trace_refused(file, ":2:3: column 3: \"2\" is not a known event", "events", "--time-column=1",
                         "--engine-column=2", "--value-column=3", "--time-unit=us", "--up=0", "--down=1");
}

TEST(a_column_for_each_engine) {
    assert_trace("time,a,b\n0,up,up\n1m,down,up\n", "at 0 join a\nat 0 join b\nat 1m crash a\n", "",
                 "events");
}

/* Any rows at all give events that apply, and the same ones in any order. */
TEST(random_rows_replay_with_nothing_refused) {
    static const char *const words[] = {"up", "down", "down", "up", "add", "remove"};
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    g_autoptr(GString) forwards = g_string_new(HEADER);
    g_autoptr(GString) backwards = g_string_new(NULL);
    for (int row = 0; row < 2000; row++) {
        int minute = g_rand_int_range(random, 0, 30), node = g_rand_int_range(random, 0, 60);
        g_autofree char *line =
            g_strdup_printf("%dm,n%d,%s\n", minute, node, words[g_rand_int_range(random, 0, 6)]);
        g_string_append(forwards, line);
        g_string_prepend(backwards, line);
    }
    g_string_prepend(backwards, HEADER);
    for (int overlap = 0; overlap < 2; overlap++) {
        const char *repeats = overlap ? "--repeats=overlap" : "--repeats=restate";
        g_auto(Outcome) first = HUBSIM(forwards->str, "import", "trace", "-", "--as=events", repeats);
        g_auto(Outcome) second = HUBSIM(backwards->str, "import", "trace", "-", "--as=events", repeats);
        assert_string_equal(first.out, second.out);
        g_auto(Outcome) run = HUBSIM(first.out, "run", "-", "--format=jsonl");
        assert_int_equal(run.status, 0);
        assert_contains(run.out, "\"verb\":\"recover\"");
        assert_lacks(run.out, "\"code\":\"refused\"");
    }
}

TEST_SUITE("import/trace/events", cmocka_unit_test(overlapping_faults_are_one_outage),
           cmocka_unit_test(a_polled_status_recovers_at_the_first_up),
           cmocka_unit_test(what_lasts_no_time_reads_the_same_in_either_order),
           cmocka_unit_test(engines_that_go_together_go_in_one_step),
           cmocka_unit_test(an_engine_first_seen_going_down_was_there_all_along),
           cmocka_unit_test(flags_name_the_columns_and_words_of_a_file_with_no_header),
           cmocka_unit_test(a_column_for_each_engine),
           cmocka_unit_test(random_rows_replay_with_nothing_refused))
