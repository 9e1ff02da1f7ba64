#include "cli/capacity/json_report.h"

#include <math.h>

static const char FLEET[] =
    "param fleet=4\nparam repair=6h\nengine e{1..$fleet} max-pipelines=3 cost=1/h\n"
    "source s kind=jdbc rate=1/s\njob feed{1..8} failover=on source=s\njob \"=odd.one\" failover=on\n"
    "job idle\nat 0 start feed* \"=odd.one\"\nrandom crash e* after=exp(10d) for=exp($repair)\nend 20d\n";

#define REPORT(status, ...) report_of(HUBSIM(FLEET, "plan", "-", "--format=json", __VA_ARGS__), status)

/* "points/0/params". */
static json_t *at(json_t *json, const char *path) {
    g_auto(GStrv) keys = g_strsplit(path, "/", -1);
    for (char **key = keys; *key; key++)
        json = json_is_array(json) ? json_array_get(json, g_ascii_strtoull(*key, NULL, 10))
                                   : json_object_get(json, *key);
    if (!json) fail_msg("there is no %s", path);
    return json;
}

static double number_at(json_t *json, const char *path) {
    assert_true(json_is_number(at(json, path)));
    return json_number_value(at(json, path));
}

TEST(json_has_each_metric_within_its_interval) {
    g_autoptr(json_t) report = REPORT(0, "--runs=30", "--seed=7");
    assert_int_equal(number_at(report, "runs"), 30);
    assert_int_equal(number_at(report, "seed"), 7);
    assert_true(json_is_null(at(report, "smallest")));
    assert_int_equal(json_object_size(at(report, "points/0/params")), 0);
    assert_int_equal(number_at(report, "points/0/metrics/cost/high"), 4 * 20 * 24);
    assert_true(json_is_null(at(report, "points/0/jobs/idle/availability/mean")));
    assert_true(number_at(report, "points/0/jobs/=odd.one/availability/high") <= 1);
    assert_true(number_at(report, "points/0/downtime_s/timeout") > 0);
    const char *name;
    json_t *metric;
    json_object_foreach (at(report, "points/0/metrics"), name, metric) {
        assert_true(0 <= number_at(metric, "low") && number_at(metric, "low") <= number_at(metric, "mean"));
        assert_true(number_at(metric, "mean") <= number_at(metric, "high"));
    }
}

TEST(threads_do_not_change_the_bytes) {
    static const char *const QUESTIONS[] = {"--sweep=fleet=3..4", "--smallest=fleet=1..9"};
    for (size_t i = 0; i < G_N_ELEMENTS(QUESTIONS); i++) {
        g_auto(Outcome) one = HUBSIM(FLEET, "plan", "-", QUESTIONS[i], "--require=availability>=99%",
                                     "--format=json", "--threads=1");
        g_auto(Outcome) five = HUBSIM(FLEET, "plan", "-", QUESTIONS[i], "--require=availability>=99%",
                                      "--format=json", "--threads=5");
        assert_int_equal(one.status, 0);
        assert_string_equal(one.out, five.out);
    }
}

TEST(the_printed_command_replays_the_worst_run) {
    const char *path = scratch_file("my fleet.scn", FLEET);
    g_autoptr(json_t) report = report_of(HUBSIM(NULL, "plan", path, "--runs=40", "--set=repair=1d",
                                                "--seed=5", "--sweep=heartbeat-timeout=1m", "--format=json"),
                                         0);
    const char *command = json_string_value(at(report, "points/0/replay"));
    g_auto(Outcome) text = HUBSIM(NULL, "plan", path, "--runs=40", "--set=repair=1d", "--seed=5",
                                  "--sweep=heartbeat-timeout=1m");
    assert_contains(text.out, command);

    g_autofree char *line = g_strconcat(command, " --format jsonl --summary", NULL);
    g_auto(GStrv) words = NULL;
    assert_true(g_shell_parse_argv(line, NULL, &words, NULL));
    g_autoptr(json_t) summary = report_of(hubsim_call(NULL, (const char *const *)words + 1), 0);
    double total = 0;
    const char *name;
    json_t *job;
    json_object_foreach (at(summary, "jobs"), name, job) total += json_number_value(at(job, "availability"));
    assert_true(fabs(total / 9 - number_at(report, "points/0/metrics/availability/worst")) < 1e-12);
}

TEST(a_point_of_a_sweep_is_the_plan_of_its_params) {
    g_autoptr(json_t) sweep = REPORT(0, "--sweep=fleet=3,5", "--sweep=repair=1h,2h", "--runs=20");
    g_autoptr(json_t) single = REPORT(0, "--set=fleet=5", "--set=repair=1h", "--runs=20");
    assert_int_equal(number_at(sweep, "points/2/params/fleet"), 5);
    assert_true(json_equal(at(sweep, "points/2"), at(single, "points/0")));
    assert_true(json_equal(at(sweep, "differences/1/from"), at(sweep, "points/0/params")));
    assert_int_equal(number_at(sweep, "differences/1/metrics/cost/mean"), 2 * 20 * 24);
}

TEST(the_text_leads_with_the_answer_and_explains_downtime) {
    g_auto(Outcome) outcome = HUBSIM(FLEET, "plan", "-", "--set=fleet=3");
    assert_true(g_str_has_prefix(outcome.out, "Expect availability of 97."));
    assert_contains(outcome.out, "of downtime a year");
    assert_contains(outcome.out, "worst jobs");
    assert_contains(outcome.out, "by cause: no backup 99%, waiting for the timeout 1%.");
    assert_lacks(outcome.out, "\033");
}

TEST(the_text_says_what_it_assumes_when_no_outage_was_seen) {
    g_auto(Outcome) outcome =
        HUBSIM("engine e\njob j\nat 0 start j\nrandom crash e after=exp(9000y) for=exp(1h)\nend 1d\n", "plan",
               "-", "--runs=50");
    assert_contains(outcome.out, "No run saw an outage");
    assert_contains(outcome.out, "each lasts 1h 5m");
}

TEST(a_search_shows_the_value_below_and_why_it_fails) {
    g_auto(Outcome) outcome =
        HUBSIM(FLEET, "plan", "-", "--smallest=fleet=0..200", "--require=feed*.availability>=99%");
    assert_int_equal(outcome.status, 0);
    assert_true(g_str_has_prefix(outcome.out, "fleet=4 is the smallest that meets the requirements.\n"));
    assert_contains(outcome.out, "Just below, at fleet=3:\n  feed*.availability>=99% fails: feed");
    g_autoptr(json_t) report = REPORT(0, "--smallest=fleet=1..200", "--require==odd.one.availability>=99%");
    assert_int_equal(number_at(report, "smallest"), 4);
    assert_string_equal(json_string_value(at(report, "points/0/requirements/0/job")), "=odd.one");
    assert_int_equal(json_object_size(at(report, "points/1/jobs")), 0);
    assert_int_equal(json_object_size(at(report, "points/2/jobs")), 10);
}

TEST(requirements_that_nothing_meets_exit_1) {
    g_autoptr(json_t) clash =
        REPORT(1, "--smallest=fleet=1..6", "--require=availability>=99%", "--require=cost<=1500");
    assert_true(json_is_null(at(clash, "smallest")));
    g_autoptr(json_t) never_wanted = REPORT(1, "--require=*.availability>=1%", "--runs=10");
    assert_string_equal(json_string_value(at(never_wanted, "points/0/requirements/0/job")), "idle");
    g_auto(Outcome) doubt =
        HUBSIM(FLEET, "plan", "-", "--smallest=fleet=6..7", "--require=availability>=99.9%", "--runs=5");
    assert_int_equal(doubt.status, 1);
    assert_contains(doubt.out, "not proven");
}

TEST(csv_has_a_row_for_each_point_and_job) {
    g_auto(Outcome) outcome = HUBSIM(FLEET, "plan", "-", "--sweep=fleet=3,4", "--hub=growth=130%", "--runs=5",
                                     "--format=csv", "--jobs");
    g_auto(GStrv) rows = g_strsplit(outcome.out, "\n", -1);
    assert_int_equal(g_strv_length(rows), 1 + 2 * 11 + 1);
    assert_true(g_str_has_prefix(
        rows[0], "fleet,growth,job,seed,runs,availability,availability_low,availability_high,"));
    assert_true(g_str_has_prefix(rows[1], "3,130%,,1,5,0.9"));
    assert_contains(rows[10], "'=odd.one");
    g_auto(GStrv) heading = g_strsplit(rows[0], ",", -1), last = g_strsplit(rows[22], ",", -1);
    assert_int_equal(g_strv_length(heading), g_strv_length(last));
}

TEST(the_plot_has_the_curve_the_requirement_and_the_cost) {
    const char *path = scratch_file("sweep.svg", NULL);
    g_auto(Outcome) outcome = HUBSIM(FLEET, "plan", "-", "--sweep=fleet=0..5", "--require=availability>=99%",
                                     "--runs=40", "--plot", path);
    assert_string_equal(outcome.err, "");
    g_autofree char *picture = read_whole_file(path);
    assert_contains(picture, "95% interval");
    assert_contains(picture, "availability>=99%");
    assert_contains(picture, "cost of a run");
}

TEST(the_cost_axis_is_not_rounded) {
    const char *path = scratch_file("dear.svg", NULL);
    g_auto(Outcome) outcome =
        HUBSIM("param n=1\nengine e{1..$n} cost=550000/h\njob j\nat 0 start j\nend 1h\n", "plan", "-",
               "--sweep=n=1,2", "--plot", path);
    assert_string_equal(outcome.err, "");
    g_autofree char *picture = read_whole_file(path);
    assert_contains(picture, ">1.5M<");
}

TEST(the_plot_survives_awkward_figures) {
    static const char *const CASES[][3] = {
        {"--sweep=fleet=4", "--runs=1", "--metric=longest-outage"},
        {"--sweep=fleet=3,4", "--runs=2", "--require=idle.availability>=100%"},
        {"--sweep=placement=pack,random", "--runs=2", "--sweep=growth=100%..120%:10"},
        {"--smallest=fleet=0..2", "--runs=2", "--require=cost<=0"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *name = g_strdup_printf("awkward-%zu.svg", i);
        const char *path = scratch_file(name, NULL);
        g_auto(Outcome) outcome =
            HUBSIM(FLEET, "plan", "-", CASES[i][0], CASES[i][1], CASES[i][2], "--plot", path);
        assert_string_equal(outcome.err, "");
        g_autofree char *picture = read_whole_file(path);
        assert_contains(picture, "</svg>");
    }
}

TEST(bad_questions_are_refused_before_any_run) {
    static const char *const CASES[][3] = {
        {"--smallest=fleet=1..9", "--runs=1", "needs a --require"},
        {"--sweep=fleet=1,many", "--runs=1000000000", "that is with fleet=many"},
        {"--sweep=flock=1..3", "--runs=1", "no `param flock=...` line"},
        {"--sweep=fleet=1..200", "--sweep=seed=1..200", "limit of 10000 points"},
        {"--sweep=fleet=1", "--sweep=fleet=2", "swept already"},
        {"--sweep=fleet=4-6", "--runs=1", "--sweep fleet=4-6: `4-6` is no range"},
        {"--sweep=fleet=1,many", "--runs=1", "is from the command line"},
        {"--sweep=fleet=1,2", "--set=fleet=3", "also given one value, with --set"},
        {"--sweep=seed=1,2", "--seed=3", "also given one value, with --hub or --seed"},
        {"--sweep=growth=lots", "--runs=1", "--sweep: `lots` is not a percent"},
        {"--require=availability", "--runs=1", "in quotes"},
        {"--require=availabilty>=9%", "--runs=1", "did you mean `availability`?"},
        {"--require=availability>=0.999", "--runs=1", "a fraction or a percent"},
        {"--require=feed1.cost<5", "--runs=1", "of the whole fleet"},
        {"--require=feed9.moves<5", "--runs=1", "feed9"},
        {"--runs=0", "--threads=1", "at least 1"},
        {"--plot=x.svg", "--runs=1", "needs a --sweep"},
        {"--plot=x.gif", "--sweep=fleet=1", "must end with"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_auto(Outcome) outcome = HUBSIM(FLEET, "plan", "-", CASES[i][0], CASES[i][1]);
        assert_contains(outcome.err, CASES[i][2]);
        assert_int_equal(outcome.status, 2);
        assert_string_equal(outcome.out, "");
    }
}

TEST(a_peak_that_every_run_has_can_only_be_higher) {
    g_autoptr(json_t) report = REPORT(0, "--runs=30", "--set=fleet=3");
    assert_true(number_at(report, "points/0/metrics/peak-load/low") == 3);
    assert_true(number_at(report, "points/0/metrics/peak-load/high") > 3);
}

TEST(with_no_downtime_the_worst_run_is_told_by_its_strength) {
    g_auto(Outcome) outcome =
        HUBSIM("engine a b\njob j instances=2\nat 0 start j\nat 1h crash a\nend 4h\n", "plan", "-");
    assert_contains(outcome.out, "Replay the worst run, with full-strength of 25%");
}

TEST(a_second_sign_in_a_requirement_is_named) {
    const char *texts[] = {"availability=>99.9%", "availability>=99.9%,cost<5"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_auto(Outcome) outcome = HUBSIM(FLEET, "plan", "-", "--require", texts[i]);
        assert_int_equal(outcome.status, 2);
        assert_contains(outcome.err, "one comparison");
    }
}

TEST_SUITE("cli/capacity/plan", cmocka_unit_test(json_has_each_metric_within_its_interval),
           cmocka_unit_test(threads_do_not_change_the_bytes),
           cmocka_unit_test(the_printed_command_replays_the_worst_run),
           cmocka_unit_test(a_point_of_a_sweep_is_the_plan_of_its_params),
           cmocka_unit_test(the_text_leads_with_the_answer_and_explains_downtime),
           cmocka_unit_test(the_text_says_what_it_assumes_when_no_outage_was_seen),
           cmocka_unit_test(a_search_shows_the_value_below_and_why_it_fails),
           cmocka_unit_test(requirements_that_nothing_meets_exit_1),
           cmocka_unit_test(csv_has_a_row_for_each_point_and_job),
           cmocka_unit_test(the_plot_has_the_curve_the_requirement_and_the_cost),
           cmocka_unit_test(the_cost_axis_is_not_rounded),
           cmocka_unit_test(the_plot_survives_awkward_figures),
           cmocka_unit_test(bad_questions_are_refused_before_any_run),
           cmocka_unit_test(a_peak_that_every_run_has_can_only_be_higher),
           cmocka_unit_test(with_no_downtime_the_worst_run_is_told_by_its_strength),
           cmocka_unit_test(a_second_sign_in_a_requirement_is_named))
