#include "support/replayed.h"
#include "support/suite.h"

/* Two engines, and one job on a source of this kind that gets 100 records a second. */
static RecordFigures figures_of(const char *kind, const char *job_keys, const char *events) {
    g_autofree char *text =
        g_strdup_printf("engine a b\nsource s kind=%s rate=100/s\njob j source=s %s\nat 0 start j\n%s", kind,
                        job_keys, events);
    g_auto(Replayed) replayed = replayed_whole(text);
    return run_records(replayed.run, 0);
}

static void assert_only_cause(RecordFigures figures, RereadCause cause, int duplicates) {
    assert_int_equal(figures.duplicates, duplicates);
    assert_int_equal(figures.duplicates_by[cause], duplicates);
}

TEST(two_instances_on_a_shared_source_overlap) {
    assert_only_cause(figures_of("sftp", "instances=2", "end 10m"), REREAD_SEVERAL_INSTANCES, 60000);
}

TEST(a_failover_repeats_the_work_since_the_last_report) {
    assert_only_cause(figures_of("sftp", "failover=on", "at 10m30s crash a\nend 1h"), REREAD_STALE_REPORT,
                      3000);
}

TEST(leaving_while_cut_falls_back_to_the_last_report) {
    RecordFigures figures = figures_of("sftp", "failover=on", "at 10m30s cut a\nat 12m leave a\nend 1h");
    assert_only_cause(figures, REREAD_STALE_REPORT, 12000);
}

TEST(a_lost_or_reset_offset_repeats_everything) {
    assert_only_cause(figures_of("sftp", "", "at 10m leave a\nat 10m sync j\nend 1h"), REREAD_LOST_OFFSET,
                      60000);
    assert_only_cause(figures_of("sftp", "", "at 5m stop j\nat 5m reset j\nat 6m start j\nend 1h"),
                      REREAD_LOST_OFFSET, 30000);
}

TEST(split_brain_is_a_stale_report_and_then_an_orphan) {
    RecordFigures figures = figures_of("sftp", "failover=on", "at 10m30s cut a\nat 20m30s recover a\nend 1h");
    assert_int_equal(figures.duplicates_by[REREAD_STALE_REPORT], 33000);
    assert_int_equal(figures.duplicates_by[REREAD_ORPHAN], 30000);
    assert_int_equal(figures.duplicates, 63000);
}

TEST(a_lowered_count_is_not_blamed_for_the_overlap_that_goes_on) {
    g_auto(Replayed) replayed =
        replayed_whole("engine a b c\nsource s kind=s3 rate=100/s\njob j source=s instances=3\n"
                       "at 0 start j\nat 10m edit j instances=2\nend 20m");
    assert_only_cause(run_records(replayed.run, 0), REREAD_SEVERAL_INSTANCES, 180000);
}

TEST(a_fresh_copy_reads_what_a_foreign_offset_skipped) {
    const char *moved = "at 10m shutdown a noticed\nend 20m";
    assert_int_equal(figures_of("directory", "failover=on", moved).skipped, 60000);
    RecordFigures figures =
        figures_of("directory", "failover=on",
                   "at 10m shutdown a noticed\nat 15m stop j\nat 15m reset j\nat 15m start j\nend 20m");
    assert_int_equal(figures.skipped, 0);
    assert_only_cause(figures, REREAD_LOST_OFFSET, 30000);
}

/* From 10m it reads 60,000 records again at 200 a second, and for those 5 minutes nothing new. */
TEST(the_backlog_can_peak_between_events) {
    RecordFigures figures = figures_of("sftp", "throughput=200/s", "at 10m leave a\nat 10m sync j\nend 1h");
    assert_int_equal(figures.peak_backlog, 30000);
    assert_int_equal(figures.backlog, 0);
}

TEST(a_trillion_records_are_counted_exactly) {
    g_auto(Replayed) replayed =
        replayed_whole("engine a b\nsource s kind=s3 rate=100000/s\njob j source=s instances=2\n"
                       "at 0 start j\nevery 1d restart j\nend 1y");
    assert_int_equal(run_records(replayed.run, 0).duplicates, INT64_C(3153600000000));
}

TEST_SUITE("records/causes", cmocka_unit_test(two_instances_on_a_shared_source_overlap),
           cmocka_unit_test(a_failover_repeats_the_work_since_the_last_report),
           cmocka_unit_test(leaving_while_cut_falls_back_to_the_last_report),
           cmocka_unit_test(a_lost_or_reset_offset_repeats_everything),
           cmocka_unit_test(split_brain_is_a_stale_report_and_then_an_orphan),
           cmocka_unit_test(a_lowered_count_is_not_blamed_for_the_overlap_that_goes_on),
           cmocka_unit_test(a_fresh_copy_reads_what_a_foreign_offset_skipped),
           cmocka_unit_test(the_backlog_can_peak_between_events),
           cmocka_unit_test(a_trillion_records_are_counted_exactly))
