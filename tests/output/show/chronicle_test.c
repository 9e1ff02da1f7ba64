#include "output/show/shown.h"
#include "support/suite.h"

#include <inttypes.h>
#include <math.h>

static const char SPLIT_BRAIN[] = "engine a b\n"
                                  "source s kind=sftp rate=10/s\n"
                                  "job j failover=on source=s\n"
                                  "at 0 start j\n"
                                  "at 10m cut a for=10m\n"
                                  "at 16m expect j instances=2\n"
                                  "at 25m expect j instances=5\n"
                                  "end 30m\n";

/* As the picture draws it. */
static double curve_at(const Series *curve, Millis time_ms) {
    const SeriesPoint *next = curve->at + 1;
    while (next->time_ms < time_ms) next++;
    double along = (double)(time_ms - next[-1].time_ms) / (double)(next->time_ms - next[-1].time_ms);
    return next[-1].value + along * (next->value - next[-1].value);
}

static void note_scene(void *log, const Chronicle *chronicle, Run *run, const Scene *scene) {
    (void)chronicle, (void)run;
    g_string_append_printf(log, "%c%" PRId64 ":%d%s ", "OEUHXC"[scene->kind], scene -> time_ms / MINUTE_MS,
                           (int)(scene->line + 1), scene -> failed ? "!" : "");
}

TEST(a_lane_has_each_copy_and_each_spell) {
    g_auto(Shown) shown = shown_of(SPLIT_BRAIN, WHOLE_RUN, NULL, NULL);
    const Lane *a = &shown.chronicle->lanes.lanes.at[0], *b = a + 1;
    assert_true(shown.chronicle->lanes.detailed);
    assert_int_equal(a->stints.count, 2);
    assert_true(a->stints.at[0].to_ms == 15 * MINUTE_MS && !a->stints.at[0].orphan);
    assert_true(a->stints.at[1].to_ms == 20 * MINUTE_MS && a->stints.at[1].orphan);
    assert_true(b->stints.at[0].from_ms == 15 * MINUTE_MS && b->stints.at[0].to_ms == 30 * MINUTE_MS);
    assert_int_equal(a->spells.count, 4);
    assert_true(a->spells.at[1].health == HEALTH_CUT && !a->spells.at[1].unresponsive);
    assert_true(a->spells.at[2].from_ms == 15 * MINUTE_MS && a->spells.at[2].unresponsive);
}

TEST(scenes_are_the_steps_and_expectations_in_order) {
    g_autoptr(GString) log = g_string_new(NULL);
    g_auto(Shown) shown = shown_of(SPLIT_BRAIN, WHOLE_RUN, note_scene, log);
    assert_string_equal(log->str, "O0:0 E0:4 E10:5 H15:0 X16:6 U20:5 X25:7! C30:0 ");
    assert_int_equal(shown.chronicle->scenes, 6);
}

TEST(lines_that_are_no_step_are_no_scene) {
    g_autoptr(GString) log = g_string_new(NULL);
    g_auto(Shown) shown = shown_of("engine a b\nalways expect a load=0\nevery 1m expect b load=0\n"
                                   "at 1m shutdown * stagger=1m\nat 1m expect a state=up\nend 3m\n",
                                   WHOLE_RUN, note_scene, log);
    assert_string_equal(log->str, "O0:0 E1:4 X1:5! E2:4 C3:0 ");
    assert_int_equal(shown.chronicle->scenes, 3);
}

TEST(a_stretch_begins_with_what_already_runs) {
    g_autoptr(GString) log = g_string_new(NULL);
    Focus focus = {.run_number = FIRST_RUN, .from_ms = 20 * MINUTE_MS, .to_ms = 26 * MINUTE_MS};
    g_auto(Shown) shown = shown_of(SPLIT_BRAIN, focus, note_scene, log);
    assert_contains(log->str, ":0 U20:5 X25:7! C26:0 ");
    assert_int_equal(shown.chronicle->scenes, 2);
    const Lane *lanes = shown.chronicle->lanes.lanes.at;
    assert_int_equal(lanes[0].stints.count, 0);
    assert_true(lanes[1].stints.at[0].from_ms == focus.from_ms && lanes[1].stints.at[0].to_ms == focus.to_ms);
}

TEST(a_curve_bends_where_a_reader_catches_up_between_events) {
    g_auto(Shown) shown = shown_of("engine a\nsource s kind=sftp rate=10/s backlog=3000\n"
                                   "job j source=s throughput=40/s\nat 0 start j\nend 400s\n",
                                   WHOLE_RUN, NULL, NULL);
    const Series *backlog = &shown.chronicle->tracks.tracks.at[0].curves[CURVE_BACKLOG];
    for (Millis second = 1; second < 400; second += 7)
        assert_float_equal(curve_at(backlog, second * SECOND_MS), fmax(3000 - 30 * second, 0), 1);
}

TEST(a_curve_leaps_where_an_unlimited_reader_starts) {
    g_auto(Shown) shown = shown_of("engine a\nsource s kind=sftp rate=1/s\njob j source=s\n"
                                   "at 1001s start j\nend 100d\n",
                                   WHOLE_RUN, NULL, NULL);
    const Series *backlog = &shown.chronicle->tracks.tracks.at[0].curves[CURVE_BACKLOG];
    assert_float_equal(curve_at(backlog, 1001 * SECOND_MS), 1001, 0);
    assert_float_equal(curve_at(backlog, 1002 * SECOND_MS), 0, 0);
}

TEST(a_large_fleet_is_grouped_by_labels_or_else_in_order) {
    g_auto(Shown) zones = shown_of("engine e{1..30} labels=east\nengine w{1..20} labels=west\n"
                                   "at 1m crash w{1..7} for=1ms\nend 1y\n",
                                   WHOLE_RUN, NULL, NULL);
    const Lanes *lanes = &zones.chronicle->lanes;
    assert_int_equal(lanes->grouping, LANE_PER_LABELS);
    assert_string_equal(lanes->lanes.at[1].name, "west");
    assert_true(series_highest(&lanes->lanes.at[1].engines[HEALTH_DOWN]) == 7);
    assert_true(series_highest(&lanes->lanes.at[0].engines[HEALTH_DOWN]) == 0);

    g_auto(Shown) most = shown_of("engine e{1..40}\n", WHOLE_RUN, NULL, NULL);
    g_auto(Shown) more = shown_of("engine e{1..41}\n", WHOLE_RUN, NULL, NULL);
    assert_int_equal(most.chronicle->lanes.grouping, LANE_PER_ENGINE);
    assert_int_equal(more.chronicle->lanes.grouping, LANE_PER_STRETCH);
    uint32_t engines = 0;
    ARRAY_FOR_EACH (lane, more.chronicle->lanes.lanes) engines += lane->size;
    assert_int_equal(engines, 41);
}

TEST(many_jobs_are_summed_and_the_worst_come_first) {
    g_auto(Shown) shown =
        shown_of("engine a b\nsource s kind=s3 rate=1/s\njob fine{1..9} source=s\njob late labels=x\n"
                 "job twice instances=2 source=s\nat 0 start *\nend 1m\n",
                 WHOLE_RUN, NULL, NULL);
    const Track *tracks = shown.chronicle->tracks.tracks.at;
    assert_string_equal(tracks[0].name, "all 11 jobs");
    assert_true(series_last(&tracks[0].copies) == 11 &&
                series_last(&tracks[0].curves[CURVE_READ]) == 11 * 60);
    assert_string_equal(tracks[1].name, "twice");
    assert_string_equal(tracks[2].name, "late");
}

TEST(a_long_run_takes_no_more_room) {
    g_autoptr(GString) log = g_string_new(NULL);
    g_auto(Shown) shown = shown_of("engine a\nsource s kind=s3 rate=1/s\njob j source=s\nat 0 start j\n"
                                   "every 1m crash a for=10s\nend 10d\n",
                                   WHOLE_RUN, note_scene, log);
    const Chronicle *chronicle = shown.chronicle;
    const Track *track = &chronicle->tracks.tracks.at[0];
    assert_false(chronicle->lanes.detailed);
    assert_int_equal(chronicle->scenes, 2 * 14400);
    assert_in_range(chronicle->scenes_told, 250, 500);
    assert_in_range(track->copies.count, 400, 2000);
    /* Each of the grid's samples, and two around each of six steps before it. */
    assert_in_range(track->curves[CURVE_READ].count, 401, 401 * 13);
    assert_true(series_last(&track->losses[FATE_AT_RISK]) == 14400);
}

TEST(the_headline_has_the_worst_news_first) {
    /* Both copies read from the last report, at 9m, until the recovery at 20m. */
    g_auto(Shown) bad = shown_of(SPLIT_BRAIN, WHOLE_RUN, NULL, NULL);
    assert_string_equal(bad.judgement->headline,
                        "1 expectation failed. 6,600 records were read again. 1 offset was lost.");
    assert_int_equal(bad.judgement->tone, TONE_BAD);
    g_auto(Shown) good = shown_of("engine a\njob j\nat 0 start j\nend 1h\n", WHOLE_RUN, NULL, NULL);
    assert_string_equal(good.judgement->headline, "Every job ran for as long as it was wanted.");
    assert_int_equal(good.judgement->tone, TONE_GOOD);
}

TEST_SUITE("output/show/chronicle", cmocka_unit_test(a_lane_has_each_copy_and_each_spell),
           cmocka_unit_test(scenes_are_the_steps_and_expectations_in_order),
           cmocka_unit_test(lines_that_are_no_step_are_no_scene),
           cmocka_unit_test(a_stretch_begins_with_what_already_runs),
           cmocka_unit_test(a_curve_bends_where_a_reader_catches_up_between_events),
           cmocka_unit_test(a_curve_leaps_where_an_unlimited_reader_starts),
           cmocka_unit_test(a_large_fleet_is_grouped_by_labels_or_else_in_order),
           cmocka_unit_test(many_jobs_are_summed_and_the_worst_come_first),
           cmocka_unit_test(a_long_run_takes_no_more_room),
           cmocka_unit_test(the_headline_has_the_worst_news_first))
