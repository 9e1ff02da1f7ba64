/* Whole plans, against what probability theory says of them. */
#include "study/plan/planning.h"

#include <gsl/gsl_cdf.h>

/* The interval must hold the truth, and be narrow enough for that to mean something. */
static void assert_share(const Planned *planned, Measure share, double truth, double within) {
    const Tally *tally = planned_point(planned, 0)->tally;
    Confidence confidence = confidence_of(0.001, tally->runs);
    Interval interval = estimate_mean(tally, FLEET, share, &confidence);
    if (!covers(interval, truth)) fail_msg("%g is outside %g to %g", truth, interval.low, interval.high);
    assert_near(interval.low, truth, within);
    assert_near(interval.high, truth, within);
}

TEST(one_engine_is_up_for_its_share_of_the_cycle_under_any_distribution) {
    static const char *const CYCLES[] = {
        "after=exp(9h) for=exp(1h)",
        "after=uniform(6h,12h) for=1h",
        "after=weibull(9h,0.7) for=gamma(1h,3)",
        "after=gamma(9h,0.5) for=weibull(1h,2)",
        "after=lognormal(9h,6h) for=lognormal(1h,2h)",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CYCLES); i++) {
        g_autofree char *text =
            g_strdup_printf("engine e\njob j\nat 0 start j\nrandom crash e %s\nend 200d\n", CYCLES[i]);
        g_autoptr(Planned) planned = PLANNED(text, .seed = 1, .runs = 60);
        assert_share(planned, MEASURE_AVAILABILITY, 0.9, 0.012);
    }
}

TEST(failover_keeps_k_copies_while_k_of_n_engines_are_up) {
    g_autoptr(Planned) planned =
        PLANNED("hub heartbeat-timeout=0\nengine e{1..4}\njob j instances=3 failover=on\n"
                "at 0 start j\nrandom crash e* after=exp(6h) for=uniform(1h,7h)\nend 100d\n",
                .seed = 2, .runs = 50);
    assert_share(planned, MEASURE_AVAILABILITY, 1 - pow(0.4, 4), 0.004);
    assert_share(planned, MEASURE_FULL_STRENGTH, gsl_cdf_binomial_Q(2, 0.6, 4), 0.016);
}

TEST(each_failover_costs_one_timeout) {
    g_autoptr(Planned) planned = PLANNED("engine e{1..4}\njob j failover=on\nat 0 start j\n"
                                         "random crash e* after=exp(5d) for=1h\nend 2y\n",
                                         .seed = 3, .runs = 50);
    /* A job runs for 5 days and then waits for 5 minutes. */
    assert_share(planned, MEASURE_AVAILABILITY, 7200.0 / 7205, 0.00005);
}

/* M/M/2 with 6 sources: a job is wanted while it queues or runs, and available while it runs. */
TEST(queued_jobs_wait_as_in_a_finite_source_queue) {
    g_autoptr(Planned) planned = PLANNED("engine e{1..2} max-pipelines=1\njob j{1..6} duration=exp(1h)\n"
                                         "random start j* after=exp(3h)\nend 30d\n",
                                         .seed = 4, .runs = 60);
    double weight = 1, wanted = 0, running = 0;
    for (int jobs = 1; jobs <= 6; jobs++) {
        weight *= (7 - jobs) / 3.0 / MIN(jobs, 2);
        wanted += weight * jobs;
        running += weight * MIN(jobs, 2);
    }
    assert_share(planned, MEASURE_AVAILABILITY, running / wanted, 0.02);
    const Tally *tally = planned_point(planned, 0)->tally;
    assert_true(estimate_figure(tally, FLEET, FIGURE_DOWNTIME + DOWNTIME_QUEUED) ==
                estimate_figure(tally, FLEET, MEASURE_AVAILABILITY));
}

TEST_SUITE("study/plan/closed-forms",
           cmocka_unit_test(one_engine_is_up_for_its_share_of_the_cycle_under_any_distribution),
           cmocka_unit_test(failover_keeps_k_copies_while_k_of_n_engines_are_up),
           cmocka_unit_test(each_failover_costs_one_timeout),
           cmocka_unit_test(queued_jobs_wait_as_in_a_finite_source_queue))
