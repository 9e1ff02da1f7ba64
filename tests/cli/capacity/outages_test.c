#include "cli/capacity/json_report.h"

#define REPORT(status, input, ...)                                                                           \
    report_of(HUBSIM(input, "outages", "-", "--format=json", __VA_ARGS__), status)

static json_int_t figure(json_t *object, const char *key) {
    assert_true(json_is_integer(json_object_get(object, key)));
    return json_integer_value(json_object_get(object, key));
}

static json_t *case_at(json_t *report, size_t place) {
    return json_array_get(json_object_get(report, "cases"), place);
}

static void assert_json(json_t *object, const char *key, const char *expected) {
    char *text = json_dumps(json_object_get(object, key), JSON_ENCODE_ANY | JSON_COMPACT);
    assert_non_null(text);
    assert_string_equal(text, expected);
    free(text);
}

static const char MIXED[] =
    "hub ties=first\nengine a b c\nsource s kind=jdbc rate=10/s\nsource k kind=kafka rate=1/s\n"
    "job pinned\njob mobile failover=on source=s\njob pair instances=2 source=k\n"
    "at 0 start pinned on=a\nat 0 start mobile on=b\nat 0 start pair on=b,c\nend 1h\n";

TEST(each_kind_of_damage_is_counted_and_ranked) {
    g_autoptr(json_t) report = REPORT(1, MIXED, "--at=10m20s");
    assert_int_equal(figure(report, "placements"), 1);
    assert_json(case_at(report, 0), "engines", "[\"a\"]");
    assert_json(case_at(report, 0), "down", "[\"pinned\"]");
    assert_json(case_at(report, 1), "short", "[\"pair\"]");
    assert_json(case_at(report, 1), "worst",
                "{\"jobs_down\":0,\"jobs_short\":1,\"jobs_paused\":1,\"failovers\":1,"
                "\"gap_ms\":300000,\"offsets_at_risk\":1,\"reread\":200,\"skipped\":0}");
    assert_json(case_at(report, 2), "engines", "[\"c\"]");
    assert_int_equal(json_array_size(json_object_get(report, "single_points")), 1);
    assert_json(report, "exposed_jobs", "[{\"job\":\"pinned\",\"cause\":\"no-failover\",\"placements\":1}]");
}

TEST(the_text_leads_with_the_answer_and_names_single_points) {
    g_auto(Outcome) outcome = HUBSIM(MIXED, "outages", "-", "--lose=2");
    assert_int_equal(outcome.status, 1);
    assert_true(g_str_has_prefix(outcome.out, "Losing a, b leaves 1 job with no copy.\n"));
    assert_contains(outcome.out, "3 of 3 cases");
    assert_contains(outcome.out, "Single points of failure:\n  a takes down pinned\n");
}

TEST(a_fleet_with_room_survives_and_a_full_one_does_not) {
    const char *text = "param n=3\nengine e{1..$n} max-pipelines=2\njob j{1..4} failover=on\nat 0 start j*\n";
    g_auto(Outcome) roomy = HUBSIM(text, "outages", "-");
    assert_int_equal(roomy.status, 0);
    assert_contains(roomy.out, "Every running job survives the loss of any 1 engine.");
    g_auto(Outcome) full = HUBSIM(text, "outages", "-", "--set=n=2");
    assert_int_equal(full.status, 1);
    assert_contains(full.out, "4 jobs with no engine to fail over to: j1, j2, j3, j4");
}

TEST(only_timeouts_fire_after_the_loss) {
    const char *text =
        "engine a\njob j failover=on\njob batch duration=11m\nat 0 start j batch\nat 12m join b\nend 13m\n";
    g_autoptr(json_t) early = REPORT(1, text, "--at=10m");
    assert_json(case_at(early, 0), "down", "[\"j\",\"batch\"]");
    g_autoptr(json_t) late = REPORT(0, text, "--lose=1");
    assert_int_equal(figure(late, "at_ms"), 12 * 60000);
    assert_int_equal(figure(late, "running_jobs"), 1);
}

TEST(the_default_time_follows_staggers_undoings_and_repeats) {
    g_autoptr(json_t) rolled =
        REPORT(0,
               "engine a b c\njob j failover=on\nat 0 start j\nat 1h shutdown a b c stagger=15m for=8m\n"
               "at 5h expect j instances=1\nend 9h\n",
               "--lose=1");
    assert_int_equal(figure(rolled, "at_ms"), 98 * 60000);
    g_autoptr(json_t) nightly =
        REPORT(1, "engine a\njob j duration=1h\nevery 1d from 2h start j\nend 3d\n", "--lose=1");
    assert_int_equal(figure(nightly, "at_ms"), 50 * 3600000);
}

TEST(harm_that_was_coming_anyway_is_not_counted) {
    g_autoptr(json_t) report =
        REPORT(0,
               "engine a b c\nsource s kind=sftp rate=1/s\njob gone\njob moving failover=on source=s\n"
               "at 0 start gone on=a\nat 0 start moving on=a\nat 90s crash a\n",
               "--hub=ties=first");
    assert_int_equal(figure(report, "engines"), 2);
    /* With no loss at all, `moving` fails over and reads 30 records again. */
    assert_json(case_at(report, 1), "worst",
                "{\"jobs_down\":0,\"jobs_short\":0,\"jobs_paused\":0,\"failovers\":0,"
                "\"gap_ms\":0,\"offsets_at_risk\":0,\"reread\":0,\"skipped\":0}");
    assert_json(case_at(report, 0), "down", "[]");
}

TEST(declaration_order_does_not_decide_what_a_zone_takes_down) {
    const char *text = "engine east{1..10} labels=east\nengine west{1..10} labels=west\njob j{1..100} "
                       "instances=2\nat 0 start j*\n";
    g_autoptr(json_t) first = REPORT(1, text, "--lose-label=east,west", "--hub=ties=first");
    assert_int_equal(figure(json_object_get(case_at(first, 0), "worst"), "jobs_down"), 50);
    g_autoptr(json_t) random = REPORT(1, text, "--lose-label=east,west");
    assert_int_equal(json_array_size(json_object_get(random, "cases")), 2);
    json_int_t worst = figure(json_object_get(case_at(random, 0), "worst"), "jobs_down");
    json_int_t typical = figure(json_object_get(case_at(random, 0), "typical"), "jobs_down");
    assert_in_range(typical, 20, 27);
    assert_in_range(worst, typical + 1, 36);

    g_autofree char *crashed = g_strdup_printf(
        "%sat 1s crash label:%s\n", text, json_string_value(json_object_get(case_at(random, 0), "label")));
    g_autofree char *run = g_strdup_printf("--run=%d", (int)figure(case_at(random, 0), "worst_run"));
    g_auto(Outcome) replay = HUBSIM(crashed, "run", "-", "--hub=ties=random", run, "--format=jsonl");
    g_auto(GStrv) pieces = g_regex_split_simple("\"type\": ?\"count\".*\"instances\": ?0,", replay.out, 0, 0);
    assert_int_equal(g_strv_length(pieces) - 1, worst);
}

TEST(a_sample_says_so_and_finds_the_one_fatal_pair) {
    const char *text = "engine e{1..200}\njob j instances=2\nat 0 start j on=e17,e140\n";
    g_autoptr(json_t) report = REPORT(1, text, "--lose=2", "--cases=50", "--placements=2");
    assert_json(report, "sampled", "true");
    assert_int_equal(figure(report, "possible_cases"), 19900);
    assert_int_equal(json_array_size(json_object_get(report, "cases")), 50);
    assert_json(case_at(report, 0), "engines", "[\"e17\",\"e140\"]");
    g_auto(Outcome) outcome = HUBSIM(text, "outages", "-", "--lose=2", "--cases=50", "--placements=2");
    assert_contains(outcome.out, "a sample of 19,900 sets");
}

TEST(threads_do_not_change_the_bytes) {
    const char *text =
        "engine e{1..9} max-pipelines=4\njob j{1..15} instances=2 failover=on\njob k\nat 0 start j* k\n";
    g_auto(Outcome) one = HUBSIM(text, "outages", "-", "--lose=2", "--format=csv", "--threads=1");
    g_auto(Outcome) three = HUBSIM(text, "outages", "-", "--lose=2", "--format=csv", "--threads=3");
    g_auto(GStrv) rows = g_strsplit(one.out, "\n", -1);
    assert_int_equal(g_strv_length(rows), 1 + 36 + 1);
    assert_string_equal(one.out, three.out);
}

TEST(names_stay_text) {
    const char *text = "engine \"e\033[2J\" labels=\"=a,b\"\njob \"=j\"\nat 0 start \"=j\"\n";
    g_auto(Outcome) shown = HUBSIM(text, "outages", "-");
    assert_int_equal(shown.status, 1);
    assert_lacks(shown.out, "\033");
    g_auto(Outcome) csv = HUBSIM(text, "outages", "-", "--lose-label", "=a,b", "--format=csv");
    assert_contains(csv.out, "\n\"'=a,b\",");
}

TEST(bad_questions_are_refused) {
    static const char *const CASES[][3] = {
        {"--lose=4", "--at=0", "3 running engines"},
        {"--lose=0", "--at=0", "at least 1"},
        {"--lose=1", "--at=2h", "after the"},
        {"--lose=1", "--lose-label=x", "not both"},
        {"--lose-label=eats", "--at=0", "did you mean `east`?"},
        {"--lose-label=east", "--at=0", "no running engine has"},
    };
    g_autofree char *text = g_strconcat(MIXED, "job far labels=east\n", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_auto(Outcome) outcome = HUBSIM(text, "outages", "-", CASES[i][0], CASES[i][1]);
        assert_int_equal(outcome.status, 2);
        assert_contains(outcome.err, CASES[i][2]);
    }
}

TEST(a_failover_that_is_still_to_come_is_pointed_out) {
    const char *text = "hub ties=first\nengine a b\njob j failover=on\nat 0 start j\nat 10m crash a\n";
    g_auto(Outcome) before = HUBSIM(text, "outages", "-", "--at", "10m");
    assert_contains(before.out, "have yet to fail over");
    g_auto(Outcome) after = HUBSIM(text, "outages", "-", "--at", "15m");
    assert_lacks(after.out, "have yet to fail over");
    assert_contains(after.out, "Losing b leaves 1 job with no copy");
}

TEST(a_job_is_short_with_only_an_orphan_and_not_for_losing_one) {
    const char *text = "engine a b\njob j failover=on\nat 0 start j on=a\nat 0 cut a noticed\n";
    g_auto(Outcome) outcome = HUBSIM(text, "outages", "-");
    assert_contains(outcome.out, "A cut engine still runs orphans");
    assert_true(g_regex_match_simple("\n  b +0 +1 .*\n  a +0 +0 ", outcome.out, 0, 0));
}

TEST(by_default_a_pending_failover_comes_first) {
    static const char *const ENDINGS[] = {"at 10m crash a\n", "every 10m crash a for=1h\nend 10m\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(ENDINGS); i++) {
        g_autofree char *text =
            g_strconcat("hub ties=first\nengine a b\njob j failover=on\nat 0 start j\n", ENDINGS[i], NULL);
        g_auto(Outcome) outcome = HUBSIM(text, "outages", "-");
        assert_int_equal(outcome.status, 1);
        assert_contains(outcome.out, "Losing b leaves 1 job with no copy.\nAt 15m,");
    }
}

TEST_SUITE("cli/capacity/outages",
           cmocka_unit_test(a_job_is_short_with_only_an_orphan_and_not_for_losing_one),
           cmocka_unit_test(by_default_a_pending_failover_comes_first),
           cmocka_unit_test(each_kind_of_damage_is_counted_and_ranked),
           cmocka_unit_test(the_text_leads_with_the_answer_and_names_single_points),
           cmocka_unit_test(a_fleet_with_room_survives_and_a_full_one_does_not),
           cmocka_unit_test(only_timeouts_fire_after_the_loss),
           cmocka_unit_test(the_default_time_follows_staggers_undoings_and_repeats),
           cmocka_unit_test(harm_that_was_coming_anyway_is_not_counted),
           cmocka_unit_test(declaration_order_does_not_decide_what_a_zone_takes_down),
           cmocka_unit_test(a_sample_says_so_and_finds_the_one_fatal_pair),
           cmocka_unit_test(threads_do_not_change_the_bytes), cmocka_unit_test(names_stay_text),
           cmocka_unit_test(bad_questions_are_refused),
           cmocka_unit_test(a_failover_that_is_still_to_come_is_pointed_out))
