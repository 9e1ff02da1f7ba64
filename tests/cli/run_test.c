#include "support/command.h"
#include "support/suite.h"

#include <jansson.h>

#define FAILOVER                                                                                             \
    "engine a b\n"                                                                                           \
    "source db kind=jdbc rate=100/s\n"                                                                       \
    "job orders failover=on source=db\n"                                                                     \
    "at 0 start orders\n"                                                                                    \
    "at 10m30s crash a # no warning\n"                                                                       \
    "end 20m\n"

#define TWO_JOBS                                                                                             \
    "engine a b c\n"                                                                                         \
    "job first second failover=on\n"                                                                         \
    "at 0 start *\n"                                                                                         \
    "at 1m crash a\n"                                                                                        \
    "at 10m crash b\n"

#define CHURN                                                                                                \
    "engine e{1..6}\n"                                                                                       \
    "source shared kind=sftp rate=7.3/s\n"                                                                   \
    "source local kind=directory rate=1.1/s\n"                                                               \
    "job s{1..3} failover=on instances=2 source=shared throughput=20/s\n"                                    \
    "job l{1..3} failover=on source=local\n"                                                                 \
    "at 0 start *\n"                                                                                         \
    "random crash e* after=exp(5h) for=exp(30m)\n"                                                           \
    "random cut e* after=exp(5h) for=exp(30m)\n"                                                             \
    "end 1d\n"

static size_t count_in(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}

static const char *last_line(const char *text) {
    const char *end = g_strrstr_len(text, (gssize)strlen(text) - 1, "\n");
    return end ? end + 1 : text;
}

static json_t *parse_lines(const char *text) {
    json_t *rows = json_array();
    for (const char *end; (end = strchr(text, '\n')); text = end + 1)
        assert_int_equal(json_array_append_new(rows, json_loadb(text, (size_t)(end - text), 0, NULL)), 0);
    return rows;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

static double number_at(json_t *object, const char *key) {
    assert_true(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

TEST(text_gives_each_step_with_its_line_and_effects) {
    g_auto(Outcome) outcome = HUBSIM(FAILOVER, "run", "-");
    assert_int_equal(outcome.status, 0);
    assert_contains(outcome.out, "\n 0m00s  start orders  (line 4)\n");
    assert_contains(outcome.out,
                    "\n        = orders now runs 1 instance (was 0), on a\n10m30s  crash a  (line 5)\n");
    assert_contains(outcome.out, "\n15m30s  the hub finds a unresponsive [E3]\n");
    assert_contains(outcome.out, "since 15m30s, orders has read 3,000 duplicates (from a stale report)\n");
    assert_contains(outcome.out, "75%; jobs were down for 5m (waiting for the timeout)\n");
    assert_lacks(outcome.out, "\033");
}

TEST(advice_is_given_once) {
    g_auto(Outcome) outcome = HUBSIM(TWO_JOBS, "run", "-");
    assert_int_equal(count_in(outcome.out, "WARNING offset-loss"), 2);
    assert_int_equal(count_in(outcome.out, "An offset is how far"), 1);
}

TEST(jsonl_has_the_promised_fields) {
    g_auto(Outcome) outcome = HUBSIM(FAILOVER, "run", "-", "--format", "jsonl");
    assert_contains(outcome.out,
                    "{\"time_ms\":0,\"type\":\"place\",\"job\":\"orders\",\"instance\":1,\"from\":null,"
                    "\"to\":\"a\",\"rule\":\"P4\",\"tie\":true}\n");
    assert_contains(
        outcome.out,
        "{\"time_ms\":930000,\"type\":\"count\",\"job\":\"orders\",\"instances\":1,\"on\":[\"b\"]}\n");
    assert_contains(outcome.out,
                    "\"code\":\"offset-loss\",\"job\":\"orders\",\"instance\":1,\"engine\":\"a\","
                    "\"rule\":\"O3\",\"cause\":\"crash\",\"fate\":\"at-risk\",\"message\":");
    g_autoptr(json_t) summary = json_loads(last_line(outcome.out), 0, NULL);
    json_t *job = json_object_get(json_object_get(summary, "jobs"), "orders");
    assert_true(number_at(job, "availability") == 0.75);
    assert_true(number_at(job, "longest-outage") == 300);
    assert_true(number_at(json_object_get(job, "duplicates-by"), "stale-report") == 3000);
}

TEST(rows_are_in_time_order_and_their_records_add_up) {
    g_auto(Outcome) outcome = HUBSIM(CHURN, "run", "-", "--format", "jsonl");
    g_autoptr(json_t) rows = parse_lines(outcome.out);
    double time_ms = 0, duplicates = 0, skipped = 0;
    size_t i;
    json_t *row;
    json_array_foreach (rows, i, row) {
        assert_true(number_at(row, "time_ms") >= time_ms);
        time_ms = number_at(row, "time_ms");
        if (!g_str_equal(json_string_value(json_object_get(row, "type")), "records")) continue;
        duplicates += number_at(row, "duplicates");
        skipped += number_at(row, "skipped");
    }
    json_t *fleet = json_object_get(json_array_get(rows, i - 1), "fleet");
    assert_true(duplicates > 0 && skipped > 0);
    assert_int_equal(duplicates, number_at(fleet, "duplicates"));
    assert_int_equal(skipped, number_at(fleet, "skipped"));
}

TEST(what_is_shown_does_not_change_the_run) {
    const char *scenarios[] = {CHURN, TWO_JOBS};
    for (size_t i = 0; i < G_N_ELEMENTS(scenarios); i++) {
        g_auto(Outcome) alone = HUBSIM(scenarios[i], "run", "-", "--format=jsonl", "--summary");
        g_auto(Outcome) whole = HUBSIM(scenarios[i], "run", "-", "--format=jsonl");
        g_auto(Outcome) part = HUBSIM(scenarios[i], "run", "-", "--format=jsonl", "--from=3m", "--to=9h");
        assert_string_equal(last_line(whole.out), alone.out);
        assert_string_equal(last_line(part.out), alone.out);
    }
}

TEST(csv_is_one_rectangular_table) {
    const char *flags[] = {"--from=0", "--summary"};
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        g_auto(Outcome) outcome = HUBSIM(FAILOVER, "run", "-", "--format=csv", flags[i]);
        g_auto(GStrv) lines = g_strsplit(g_strchomp(outcome.out), "\n", -1);
        assert_true(g_strv_length(lines) >= 2);
        for (char **line = lines; *line; line++)
            assert_int_equal(count_in(*line, ","), count_in(lines[0], ","));
        assert_contains(lines[g_strv_length(lines) - 1], ",0.75,");
    }
}

TEST(a_job_is_shown_with_the_causes_of_what_befalls_it) {
    g_auto(Outcome) outcome = HUBSIM(TWO_JOBS, "run", "-", "--job", "second");
    assert_contains(outcome.out, "start *  (line 3)");
    assert_contains(outcome.out, "crash b");
    assert_contains(outcome.out, "the hub finds b unresponsive");
    assert_lacks(outcome.out, "crash a");
    assert_lacks(outcome.out, "first #");
}

TEST(an_engine_is_shown_with_what_comes_and_goes) {
    g_auto(Outcome) outcome = HUBSIM(TWO_JOBS, "run", "-", "--engine", "c");
    assert_contains(outcome.out,
                    "the hub finds a unresponsive [E3]\n          first #1 fails over from a to c");
    assert_contains(outcome.out, "first now runs 1 instance (was 0), on c");
    assert_lacks(outcome.out, "start *");
}

TEST(from_and_to_include_their_instants) {
    g_auto(Outcome) outcome = HUBSIM(TWO_JOBS, "run", "-", "--from", "1m", "--to", "6m");
    assert_lacks(outcome.out, "start *");
    assert_contains(outcome.out, "crash a");
    assert_contains(outcome.out, "fails over from a");
    assert_lacks(outcome.out, "crash b");

    g_auto(Outcome) records =
        HUBSIM("engine a b\nsource s kind=sftp rate=10000/s\njob j instances=2 source=s\n"
               "at 0 start j\nend 1h\n",
               "run", "-", "--from", "1m", "--to", "2m");
    assert_contains(records.out, "since 0h01m00s, j has read 600,000 duplicates");
}

TEST(a_filter_that_can_show_nothing_is_an_error) {
    g_auto(Outcome) misspelt = HUBSIM(FAILOVER, "run", "-", "--job", "order");
    assert_contains(misspelt.err, "`orders`");
    g_auto(Outcome) late = HUBSIM(FAILOVER, "run", "-", "--from", "1h");
    g_auto(Outcome) backwards = HUBSIM(FAILOVER, "run", "-", "--from", "2m", "--to", "1m");
    assert_true(misspelt.status == 2 && late.status == 2 && backwards.status == 2);
}

TEST(failed_expectations_and_strict_warnings_exit_1) {
    g_auto(Outcome) failed =
        HUBSIM(FAILOVER "at 20m expect orders on=a moves=1 availability>=75.001%\n", "run", "-", "--summary");
    assert_int_equal(failed.status, 1);
    assert_contains(failed.err, ":7: at 20m, orders: expected on=a, found b\n");
    assert_contains(failed.err, "expected availability>=75.001%, found 75%\n");
    assert_contains(failed.out, "3 checked, 2 FAILED");

    g_auto(Outcome) warned = HUBSIM(FAILOVER, "run", "-", "--strict");
    assert_int_equal(warned.status, 1);
    g_auto(Outcome) clean = HUBSIM("engine a\njob j\nat 0 start j\n", "run", "-", "--strict");
    assert_int_equal(clean.status, 0);
}

TEST(a_long_list_that_fails_says_what_differs) {
    g_auto(Outcome) outcome =
        HUBSIM("engine e{1..30}\njob j instances=20\nat 0 start j\nat 0 expect j on=e{2..21}\n", "run", "-");
    assert_contains(outcome.out, "FAILED j: expected on=e2,e3,");
    assert_contains(outcome.out, " and 8 more; missing: e21; not expected: e1  (line 4)\n");
}

TEST(times_have_one_width_and_can_be_given_back) {
    const char *scenario = "engine a\njob j\nat 5ms start j\nat 12d3h4m5s60ms stop j\n";
    g_auto(Outcome) whole = HUBSIM(scenario, "run", "-");
    assert_contains(whole.out, "\n 0d00h00m00.005s  start j");
    assert_contains(whole.out, "\n12d03h04m05.060s  stop j");
    g_auto(Outcome) part =
        HUBSIM(scenario, "run", "-", "--from", "12d03h04m05.060s", "--to", "12d03h04m05.060s");
    assert_contains(part.out, "stop j");
}

TEST(a_step_from_an_included_file_names_it) {
    scratch_file("run/events.scn", "AT\t1m\tstart  j\t# go\n");
    g_auto(Outcome) outcome =
        HUBSIM(NULL, "run", scratch_file("run/main.scn", "engine a\njob j\ninclude \"events.scn\"\n"));
    assert_contains(outcome.out, " 1m00s  start  j  (line 1 of ");
    assert_contains(outcome.out, "events.scn)\n");
}

TEST(the_summary_of_many_jobs_is_short_and_names_the_worst) {
    g_auto(Outcome) outcome =
        HUBSIM("engine e{1..99}\njob j{1..990}\nat 0 start *\nat 1m fail j700\nat 2m fail j30\nend 3m\n",
               "run", "-", "--summary");
    assert_in_range(count_in(outcome.out, "\n"), 5, 12);
    assert_contains(outcome.out, "j700");
    assert_contains(strstr(outcome.out, "j700"), "j30");
    assert_contains(outcome.out, "988 active, 2 degraded");
}

TEST(a_run_of_a_plan_has_random_ties) {
    const char *scenario = "engine e{1..50}\njob j instances=5\nat 0 start j\n";
    g_auto(Outcome) third = HUBSIM(scenario, "run", "-", "--format=csv", "--run=3");
    g_auto(Outcome) stated = HUBSIM(scenario, "run", "-", "--format=csv", "--run=3", "--hub", "ties=random");
    g_auto(Outcome) fourth = HUBSIM(scenario, "run", "-", "--format=csv", "--run=4");
    assert_string_equal(third.out, stated.out);
    assert_string_not_equal(third.out, fourth.out);
}

TEST(names_stay_text_in_every_format) {
    const char *scenario = "engine \"=cmd()\" \"\xc2\x9b"
                           "2J\"\njob \"a_b `touch x` <script>\" instances=2\n"
                           "at 0 start *\nat 1m crash *\n";
    const char *formats[] = {"text", "jsonl", "csv"};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_auto(Outcome) outcome = HUBSIM(scenario, "run", "-", "--format", formats[i]);
        assert_contains(outcome.out, "a_b `touch x` <script>");
        assert_lacks(outcome.out, "\xc2\x9b");
        assert_lacks(outcome.out, ",=cmd");
        assert_lacks(outcome.out, ",\"=cmd");
    }
}

TEST(duplicates_from_an_orphan_are_not_blamed_on_the_count) {
    const char *text = "param n=1\nengine a b c\nsource s rate=1/s\njob j failover=on instances=$n source=s\n"
                       "at 0 start j\nat 1m cut a\n";
    g_auto(Outcome) orphan = HUBSIM(text, "run", "-");
    assert_contains(orphan.out, "This is split brain");
    assert_lacks(orphan.out, "instances=1");
    g_auto(Outcome) pair = HUBSIM(text, "run", "-", "--set", "n=2");
    assert_contains(pair.out, "instances=1");
}

TEST(split_brain_threatens_duplicates_only_where_they_can_happen) {
    const char *text = "param k=sftp\nengine a b\nsource s kind=$k rate=1/s\njob j failover=on source=s\n"
                       "at 0 start j\nat 1m cut a\nat 1h expect j duplicates=0";
    g_auto(Outcome) shared = HUBSIM(text, "run", "-");
    assert_lacks(shared.out, "gives each record");
    assert_int_equal(shared.status, 1);
    g_auto(Outcome) broker = HUBSIM(text, "run", "-", "--set", "k=kafka");
    assert_contains(broker.out, "gives each record");
    assert_int_equal(broker.status, 0);
}

TEST_SUITE("cli/run", cmocka_unit_test(split_brain_threatens_duplicates_only_where_they_can_happen),
           cmocka_unit_test(duplicates_from_an_orphan_are_not_blamed_on_the_count),
           cmocka_unit_test(a_long_list_that_fails_says_what_differs),
           cmocka_unit_test(times_have_one_width_and_can_be_given_back),
           cmocka_unit_test(a_step_from_an_included_file_names_it),
           cmocka_unit_test(text_gives_each_step_with_its_line_and_effects),
           cmocka_unit_test(advice_is_given_once), cmocka_unit_test(jsonl_has_the_promised_fields),
           cmocka_unit_test(rows_are_in_time_order_and_their_records_add_up),
           cmocka_unit_test(what_is_shown_does_not_change_the_run),
           cmocka_unit_test(csv_is_one_rectangular_table),
           cmocka_unit_test(a_job_is_shown_with_the_causes_of_what_befalls_it),
           cmocka_unit_test(an_engine_is_shown_with_what_comes_and_goes),
           cmocka_unit_test(from_and_to_include_their_instants),
           cmocka_unit_test(a_filter_that_can_show_nothing_is_an_error),
           cmocka_unit_test(failed_expectations_and_strict_warnings_exit_1),
           cmocka_unit_test(the_summary_of_many_jobs_is_short_and_names_the_worst),
           cmocka_unit_test(a_run_of_a_plan_has_random_ties),
           cmocka_unit_test(names_stay_text_in_every_format))
