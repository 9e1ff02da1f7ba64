#include "replay/inspect.h"
#include "study/plan/planning.h"

static const char BUSY[] =
    "param fleet=4\nengine e{1..$fleet} max-pipelines=3 cost=1/h\n"
    "source s kind=sftp rate=3/s\njob feed{1..6} failover=on source=s throughput=5/s\n"
    "job pair instances=2\njob adhoc duration=exp(2h)\njob idle\nat 0 start feed* pair\n"
    "random start adhoc after=exp(1d)\nrandom cut e* after=exp(3d) for=exp(3h)\n"
    "random leave e1 after=exp(9d) for=exp(3h)\nat 1d recover e2\nend 5d\n";

static const char SPARES[] = "param fleet=1\nengine e{1..$fleet} max-pipelines=2\njob j{1..10} failover=on\n"
                             "at 0 start j*\nrandom crash e* after=exp(30d) for=exp(12h)\nend 60d\n";

TEST(means_are_those_of_the_single_runs) {
    enum { RUNS = 40 };
    g_autoptr(Planned) planned = PLANNED(BUSY, .runs = RUNS, .effort.threads = 2);
    const Point *point = planned_point(planned, 0);
    double totals[MEASURE_COUNT] = {0}, of_job[MEASURE_COUNT] = {0}, wanted = 0, worst = 2;
    uint64_t worst_run = 0;
    for (uint64_t number = FIRST_RUN; number <= RUNS; number++) {
        g_autoptr(Run) run = run_new(point->scenario, &(RunOptions){.number = number});
        run_finish(run);
        double weight = 0;
        for (JobId job = 0; job < 9; job++) weight += (double)run_job_times(run, job).wanted_ms;
        wanted += weight;
        FOR_EACH_METRIC (measure) {
            totals[measure] += run_fleet_measure(run, measure) * (measure_is_share(measure) ? weight : 1);
            if (MEASURES[measure].subject == OF_JOB)
                of_job[measure] += run_job_measure(run, 2, measure) / RUNS;
        }
        double availability = run_fleet_measure(run, MEASURE_AVAILABILITY);
        if (availability < worst) worst = availability, worst_run = number;
    }
    FOR_EACH_METRIC (measure) {
        double mean = totals[measure] / (measure_is_share(measure) ? wanted : RUNS);
        assert_near(point_estimate(point, FLEET, measure).mean, mean, 1e-12 * mean);
        assert_near(point_estimate(point, 2, measure).mean, of_job[measure], 1e-12 * of_job[measure]);
    }
    assert_int_equal(point->tally->worst_run, worst_run);
    assert_near(estimate_worst(point->tally, FLEET, MEASURE_AVAILABILITY), worst, 1e-15);
    assert_true(isnan(point_estimate(point, 8, MEASURE_AVAILABILITY).mean));
}

TEST(the_spread_runs_from_the_median_to_the_worst) {
    g_autoptr(Planned) planned = PLANNED(
        "engine e\njob j\nat 0 start j\nrandom crash e after=uniform(0,100s)\nend 100s\n", .runs = 4000);
    const Point *point = planned_point(planned, 0);
    assert_near(point->spreads[MEASURE_AVAILABILITY].median, 0.5, 0.03);
    assert_near(point->spreads[MEASURE_AVAILABILITY].p95, 0.05, 0.015);
    assert_near(point->spreads[MEASURE_LONGEST_OUTAGE].p95, 95, 1.5);
    assert_near(estimate_worst(point->tally, FLEET, MEASURE_LONGEST_OUTAGE), 100, 0.3);
}

TEST(with_no_outage_seen_it_allows_for_three) {
    g_autoptr(Planned) planned =
        PLANNED("engine e\njob j\nat 0 start j\nrandom crash e after=exp(9000y) for=exp(55m)\n"
                "random cut e after=exp(9000y) for=1m\nend 100h\n",
                .runs = 10);
    Interval availability = point_estimate(planned_point(planned, 0), 0, MEASURE_AVAILABILITY);
    assert_true(availability.mean == 1 && availability.high == 1);
    assert_near(availability.low, 1 - 3.0 / 1000, 1e-12);
}

TEST(only_random_lines_and_drawn_durations_widen_what_never_varies) {
    g_autoptr(Planned) tied = PLANNED("engine a b\njob j duration=1h\nat 0 start j\n", .runs = 10);
    assert_true(point_estimate(planned_point(tied, 0), FLEET, MEASURE_AVAILABILITY).low == 1);
    g_autoptr(Planned) drawn =
        PLANNED("hub heartbeat-timeout=0\nengine a\njob j duration=exp(1h)\nat 0 start j\n", .runs = 10);
    assert_true(point_estimate(planned_point(drawn, 0), FLEET, MEASURE_AVAILABILITY).low < 1);
    g_autoptr(Planned) dead = PLANNED(
        "engine a\njob j labels=x\nat 0 start j\nrandom cut a after=exp(1h) for=1m\nend 1d\n", .runs = 10);
    Interval none = point_estimate(planned_point(dead, 0), FLEET, MEASURE_AVAILABILITY);
    assert_true(none.mean == 0 && none.low == 0 && none.high > 0);
}

TEST(it_stops_once_the_intervals_are_tight) {
    g_autoptr(Planned) planned =
        PLANNED("engine e\njob j\nat 0 start j\nrandom crash e after=exp(1y) for=exp(1h)\nend 1y\n");
    const Point *point = planned_point(planned, 0);
    Interval availability = point_estimate(point, FLEET, MEASURE_AVAILABILITY);
    assert_int_equal(point->stop, STOP_ANSWERED);
    assert_in_range(point->tally->runs, 512, 2048);
    assert_true(availability.high - availability.low <= 0.2 * (1 - availability.mean));

    g_autoptr(Planned) fixed = PLANNED("hub ties=first\nengine a b\njob j\nat 0 start j\nend 1h\n");
    assert_int_equal(planned_point(fixed, 0)->stop, STOP_NO_CHANCE);
}

TEST(paired_differences_are_much_tighter_than_the_points) {
    g_autoptr(Planned) planned = PLANNED("engine e{1..4}\njob j failover=on\nat 0 start j\n"
                                         "random crash e* after=exp(10d) for=1h\nend 60d\n",
                                         .runs = 200, .sweep = "heartbeat-timeout=270s,5m");
    Interval before = point_estimate(planned_point(planned, 0), FLEET, MEASURE_AVAILABILITY);
    Interval after = point_estimate(planned_point(planned, 1), FLEET, MEASURE_AVAILABILITY);
    Interval change = planned->plan->points.at[1].differences[MEASURE_AVAILABILITY];
    assert_near(change.mean, after.mean - before.mean, 1e-14);
    assert_true(change.high < 0);
    assert_true(change.high - change.low < (after.high - after.low) / 4);
}

TEST(a_search_agrees_with_a_full_sweep_for_far_fewer_runs) {
    const char *require = "availability>=99.9%";
    g_autoptr(Planned) sweep = PLANNED(SPARES, .runs = 200, .sweep = "fleet=1..15", .require = require);
    g_autoptr(Planned) search = PLANNED(SPARES, .runs = 200, .smallest = "fleet=1..15", .require = require);
    uint32_t found = search->plan->smallest;
    assert_in_range(found, 5, 8);
    assert_int_equal(found, plan_first_met(sweep->plan));
    assert_true(search->plan->total_runs * 5 <= sweep->plan->total_runs);
    for (uint32_t place = found - 1; place <= found; place++)
        assert_true(point_estimate(planned_point(search, place), FLEET, MEASURE_AVAILABILITY).low ==
                    point_estimate(planned_point(sweep, place), FLEET, MEASURE_AVAILABILITY).low);
}

/* With no spare both instances queue and start later (S3); with one the start fails for good (S2). */
TEST(a_search_is_not_misled_when_more_engines_are_worse) {
    const char *text =
        "param spares=0\nengine busy{1..3} cpu=90%\nengine spare{1..$spares}\njob j instances=3\n"
        "at 0 start j\nat 1h set busy* cpu=0\nend 100h\n";
    g_autoptr(Planned) sweep = PLANNED(text, .sweep = "spares=0..4", .require = "availability>=98%");
    assert_int_equal(planned_point(sweep, 2)->verdict, VERDICT_FAILS);
    assert_int_equal(planned_point(sweep, 3)->verdict, VERDICT_MET);
    g_autoptr(Planned) search = PLANNED(text, .smallest = "spares=4,3,2,1,0", .require = "availability>=98%");
    assert_string_equal(plan_value(&search->question, search->plan->smallest, 0), "0");
}

TEST(a_requirement_on_each_job_is_judged_by_the_worst) {
    const char *text = "engine a labels=a\nengine b labels=b\njob ja labels=a\njob jb labels=b\njob idle\n"
                       "at 0 start ja jb\nat 9h crash b\nend 10h\n";
    static const struct {
        const char *require;
        Verdict verdict;
        JobId job;
    } CASES[] = {
        {"availability>=95%", VERDICT_MET, FLEET},  {"availability>95%", VERDICT_FAILS, FLEET},
        {"j*.availability>=95%", VERDICT_FAILS, 1}, {"j*.availability >= 90%", VERDICT_MET, 1},
        {"ja.Availability=100%", VERDICT_MET, 0},   {"*.availability>=50%", VERDICT_FAILS, 2},
        {"*.longest-outage<1h", VERDICT_FAILS, 1},  {"offset-loss!=0", VERDICT_MET, FLEET},
        {"offset-loss<=0.5", VERDICT_FAILS, FLEET},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Planned) planned = PLANNED(text, .runs = 8, .require = CASES[i].require);
        assert_int_equal(planned_point(planned, 0)->verdict, CASES[i].verdict);
        assert_int_equal(planned_point(planned, 0)->rulings->job, CASES[i].job);
    }
}

TEST(what_the_runs_cannot_show_is_not_proven) {
    const char *text = "engine e\njob j\nat 0 start j\nrandom crash e after=exp(9000y) for=1h\nend 1d\n";
    g_autoptr(Planned) few = PLANNED(text, .runs = 10, .require = "availability>=99.9%");
    assert_int_equal(planned_point(few, 0)->verdict, VERDICT_NOT_PROVEN);
    g_autoptr(Planned) many = PLANNED(text, .runs = 200, .require = "availability>=99.9%");
    assert_int_equal(planned_point(many, 0)->verdict, VERDICT_MET);
    g_autoptr(Planned) perfect = PLANNED(text, .runs = 200, .require = "availability>=100%");
    assert_int_equal(planned_point(perfect, 0)->verdict, VERDICT_NOT_PROVEN);
}

TEST(a_count_of_zero_must_hold_in_every_run) {
    g_autoptr(Planned) planned = PLANNED(SPARES, .smallest = "fleet=1..20", .require = "no-backup=0");
    const Point *found = planned_point(planned, planned->plan->smallest);
    assert_true(found->tally->runs >= 256);
    assert_true(estimate_worst(found->tally, FLEET, MEASURE_NO_BACKUP) == 0);
    assert_true(estimate_worst(planned_point(planned, planned->plan->smallest - 1)->tally, FLEET,
                               MEASURE_NO_BACKUP) > 0);
}

static void stop_at_run_50(void *context, double done, uint64_t runs) {
    assert_true(done >= 0 && done <= 1);
    if (runs == 50) atomic_store((atomic_bool *)context, true);
}

TEST(an_interrupted_plan_is_the_plan_of_the_runs_that_finished) {
    atomic_bool stop = false;
    g_autoptr(Planned) cut =
        PLANNED(SPARES, .runs = 1000, .sweep = "fleet=5,6", .effort = {1, stop_at_run_50, &stop, &stop});
    g_autoptr(Planned) whole = PLANNED(SPARES, .runs = 50, .sweep = "fleet=5");
    assert_true(cut->plan->interrupted);
    assert_int_equal(cut->plan->points.count, 1);
    assert_true(point_estimate(planned_point(cut, 0), FLEET, MEASURE_AVAILABILITY).low ==
                point_estimate(planned_point(whole, 0), FLEET, MEASURE_AVAILABILITY).low);
}

static void assert_axis(const char *text, const char *expected) {
    g_auto(Problems) problems = {0};
    g_autoptr(Script) script = script_from_text("axis.scn", SPARES, strlen(SPARES), &problems);
    Axis axis;
    g_autofree char *got = axis_parse(text, script, &axis);
    if (got) {
        assert_contains(got, expected);
    } else {
        g_autoptr(GString) values = g_string_new("|");
        for (guint i = 0; i < axis.values->len; i++)
            g_string_append_printf(values, "%s|", (char *)axis.values->pdata[i]);
        assert_string_equal(values->str, expected);
    }
    axis_clear(&axis);
}

TEST(axes_take_lists_ranges_and_steps) {
    assert_axis("fleet=4..6", "|4|5|6|");
    assert_axis("fleet=1, 4..5,10..35:10", "|1|4|5|10|20|30|");
    assert_axis("growth=100..120%:10", "|100%|110%|120%|");
    assert_axis("Heartbeat-Timeout=1m..2m,90s", "|1m|2m|90s|");
    assert_axis("fleet=exp(1h),lognormal(1h,2h),\"a,b\"", "|exp(1h)|lognormal(1h,2h)|\"a,b\"|");
    assert_axis("fleet=6..4", "is empty");
    assert_axis("fleet=30s..2m", "is no range");
    assert_axis("fleet=1..9:0", "is no range");
    assert_axis("fleet=1,,2", "a value is missing");
    assert_axis("fleet", "write a name and its values");
    assert_axis("grwth=1", "did you mean `growth`?");
    assert_axis("fleet=1..10001", "limit of 10000");
}

TEST_SUITE("study/plan/plan", cmocka_unit_test(means_are_those_of_the_single_runs),
           cmocka_unit_test(the_spread_runs_from_the_median_to_the_worst),
           cmocka_unit_test(with_no_outage_seen_it_allows_for_three),
           cmocka_unit_test(only_random_lines_and_drawn_durations_widen_what_never_varies),
           cmocka_unit_test(it_stops_once_the_intervals_are_tight),
           cmocka_unit_test(paired_differences_are_much_tighter_than_the_points),
           cmocka_unit_test(a_search_agrees_with_a_full_sweep_for_far_fewer_runs),
           cmocka_unit_test(a_search_is_not_misled_when_more_engines_are_worse),
           cmocka_unit_test(a_requirement_on_each_job_is_judged_by_the_worst),
           cmocka_unit_test(what_the_runs_cannot_show_is_not_proven),
           cmocka_unit_test(a_count_of_zero_must_hold_in_every_run),
           cmocka_unit_test(an_interrupted_plan_is_the_plan_of_the_runs_that_finished),
           cmocka_unit_test(axes_take_lists_ranges_and_steps))
