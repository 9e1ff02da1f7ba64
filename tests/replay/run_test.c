#include "support/replayed.h"
#include "support/suite.h"

static void assert_down_for(const char *text, DowntimeCause cause, Millis downtime_ms) {
    g_auto(Replayed) replayed = replayed_whole(text);
    JobTimes times = run_job_times(replayed.run, 0);
    assert_int_equal(times.wanted_ms - times.running_ms, downtime_ms);
    assert_int_equal(run_downtime(replayed.run, 0, cause), downtime_ms);
}

TEST(downtime_is_put_down_to_its_cause) {
    assert_down_for("engine a b\njob j failover=on\nat 0 start j\nat 1m crash a\nend 1h", DOWNTIME_TIMEOUT,
                    5 * MINUTE_MS);
    assert_down_for("engine a\njob j failover=on\nat 0 start j\nat 50m leave a\nend 1h", DOWNTIME_NO_BACKUP,
                    10 * MINUTE_MS);
    assert_down_for("engine a cpu=90\njob j\nat 0 start j\nat 7m set a cpu=0\nend 1h", DOWNTIME_QUEUED,
                    7 * MINUTE_MS);
    assert_down_for("engine a\njob j instances=2\nat 0 start j\nend 1h", DOWNTIME_FAILED_START, HOUR_MS);
    assert_down_for("engine a capacity=0\njob j\nat 0 start j\nend 1h", DOWNTIME_ENGINE_FULL, HOUR_MS);
    assert_down_for("engine a b\njob j\nat 0 start j\nat 1m crash a for=9m\nend 1h", DOWNTIME_NO_FAILOVER,
                    9 * MINUTE_MS);
    assert_down_for("engine a\njob j failover=on global-retries=0\nat 0 start j\nat 58m fail j\nend 1h",
                    DOWNTIME_RETRIES, 2 * MINUTE_MS);
}

static void note_failure(void *context, Run *run, const FailedCheck *failure) {
    (void)run;
    g_string_append_printf(context, "%s=%g at %" G_GINT64_FORMAT "s;", MEASURES[failure->check->measure].name,
                           failure->actual, failure->time_ms / SECOND_MS);
}

static void assert_failures(const char *text, const char *expected) {
    g_autoptr(GString) failures = g_string_new(NULL);
    g_auto(Replayed) replayed =
        replayed_begin(text, &(RunOptions){.on_failure = note_failure, .context = failures});
    run_finish(replayed.run);
    assert_string_equal(failures->str, expected);
}

TEST(always_looks_at_the_end_of_an_instant_and_fails_once) {
    const char *blink =
        "engine a\njob j\nat 0 start j\nat 1m stop j\nat 1m start j\nalways expect j instances=1\n";
    assert_failures(blink, "");
    assert_failures(
        "engine a\njob j\nat 0 start j\nevery 1m stop j for=1s\nalways expect j instances=1\nend 1h",
        "instances=0 at 60s;");
}

/* The foreign offset turns b's whole backlog into skipped records within the instant. */
TEST(always_looks_at_records_just_before_a_change) {
    assert_failures("engine a b\nsource s kind=directory rate=1/s\njob j source=s failover=on\nat 0 start j\n"
                    "at 100s shutdown a noticed\nalways expect j backlog<50\nend 1h",
                    "backlog=100 at 100s;");
}

TEST(always_looks_once_more_at_the_end_of_the_run) {
    assert_failures(
        "engine a\njob j\nat 0 start j\nat 1m crash a\nalways from 1m expect j availability>=10%\nend 100m",
        "availability=0.01 at 6000s;");
}

TEST(always_waits_for_a_share_to_exist) {
    assert_failures("engine a\njob j\nat 1m start j\nalways expect j availability>=99%\nend 1h", "");
    assert_failures("engine a\njob j\nalways expect j availability>=99%\nend 1h",
                    "availability=nan at 3600s;");
}

TEST(always_follows_the_skew_of_a_group) {
    assert_failures(
        "engine a b c\nat 1m set b pipelines=2\nat 2m set c pipelines=3\nalways expect a b c skew<=2\n",
        "skew=3 at 120s;");
}

TEST(a_copy_goes_its_own_way) {
    g_auto(Replayed) replayed =
        replayed_begin("engine a b\njob j failover=on\nat 0 start j\nat 1h stop j\n", NULL);
    run_advance(replayed.run, MINUTE_MS);
    g_autoptr(Run) copy = run_copy(NULL, replayed.run);
    Target first_engine = target_of(KIND_ENGINE, 0);
    run_drop_script(copy);
    run_inject(copy, &(Event){.verb = VERB_CRASH}, &first_engine, 1);
    run_finish(copy);
    assert_int_equal(run_now(copy), 6 * MINUTE_MS);
    assert_int_equal(run_instance(copy, 0, 1).engine, 1);

    assert_int_equal(run_instance(replayed.run, 0, 1).engine, 0);
    run_finish(replayed.run);
    assert_int_equal(run_job(replayed.run, 0).status, STATUS_INACTIVE);
    assert_int_equal(run_job_measure(replayed.run, 0, MEASURE_MOVES), 0);
}

/* The first silence's timer falls due in the second, and is set again for the right time. */
TEST(a_timeout_counts_from_the_latest_silence) {
    assert_failures("engine a\nat 0 crash a for=1m\nat 3m crash a\nat 7m59s expect a responsive=on\nat 8m "
                    "expect a responsive=off\n",
                    "");
}

static char *fate_of_jobs(const char *more) {
    g_autofree char *text =
        g_strconcat("engine e{1..150} capacity=100\nsource s kind=directory rate=1/s on=e{1..9}\n"
                    "job j{1..300} instances=2 failover=on source=s\nat 0 start j*\n"
                    "random crash e* after=exp(2d) for=1h\nrandom stop j* after=exp(1d) for=10m\nend 3d\n",
                    more, NULL);
    g_auto(Replayed) replayed = replayed_whole(text);
    GString *fate = g_string_new(NULL);
    for (JobId job = 0; job < 300; job++)
        g_string_append_printf(fate, "%u %g %g;", run_instance(replayed.run, job, 1).engine,
                               run_job_measure(replayed.run, job, MEASURE_AVAILABILITY),
                               run_records(replayed.run, job).skipped);
    return g_string_free(fate, FALSE);
}

/* Enough bystanders switch on prefetching, and with it the queue's larger batches. */
TEST(a_large_fleet_alongside_changes_nothing) {
    g_autofree char *alone = fate_of_jobs("");
    g_autofree char *alongside = fate_of_jobs("engine x{1..2000} labels=x cpu=100\njob y{1..2000} labels=x\n"
                                              "random start y* after=exp(1d) for=1h\n");
    assert_string_equal(alone, alongside);
}

TEST_SUITE("replay/run", cmocka_unit_test(downtime_is_put_down_to_its_cause),
           cmocka_unit_test(always_looks_at_the_end_of_an_instant_and_fails_once),
           cmocka_unit_test(always_looks_at_records_just_before_a_change),
           cmocka_unit_test(always_looks_once_more_at_the_end_of_the_run),
           cmocka_unit_test(always_waits_for_a_share_to_exist),
           cmocka_unit_test(always_follows_the_skew_of_a_group), cmocka_unit_test(a_copy_goes_its_own_way),
           cmocka_unit_test(a_timeout_counts_from_the_latest_silence),
           cmocka_unit_test(a_large_fleet_alongside_changes_nothing))
