#include "replay/state.h"

#include <math.h>

void always_init(Watches *watches, ArraySet *owner) {
    ARRAY_ENROL(owner, watches->all, 1);
    ARRAY_ENROL(owner, watches->first[KIND_ENGINE], 0);
    ARRAY_ENROL(owner, watches->first[KIND_JOB], 0);
    ARRAY_ENROL(owner, watches->due, 0);
    ARRAY_ENROL(owner, watches->failed, 0);
    ARRAY_ENROL(owner, watches->ranges, 0);
}

static void make_due(Watches *watches, uint32_t id) {
    if (watches->all.at[id].is_due) return;
    watches->all.at[id].is_due = true;
    ARRAY_PUSH(watches->due, id);
}

static bool checks_skew(const Scenario *scenario, const Statement *statement) {
    for (uint32_t i = 0; i < statement->details.count; i++)
        if (scenario->checks.at[statement->details.first + i].measure == MEASURE_SKEW) return true;
    return false;
}

void always_begin(Run *run, uint32_t index) {
    Watches *watches = &run->watches;
    const Statement *statement = &run->scenario->statements.at[index];
    uint32_t ranges = checks_skew(run->scenario, statement) ? watches->ranges.count : NO_ID;
    if (ranges != NO_ID) ARRAY_RESIZE(watches->ranges, ranges + 2 * statement->targets.count);

    for (uint32_t place = 0; place < statement->targets.count; place++) {
        Target target = run->scenario->targets.at[statement->targets.first + place];
        IdArray *first = &watches->first[target.kind];
        ARRAY_RESIZE(*first, scenario_count(run->scenario, target.kind));
        ARRAY_PUSH(watches->all,
                   (Watch){index, place, first->at[target.id], watches->failed.count, ranges, false});
        ARRAY_RESIZE(watches->failed, watches->failed.count + statement->details.count);
        first->at[target.id] = watches->all.count - 1;
        make_due(watches, watches->all.count - 1);
        if (target.kind == KIND_ENGINE) hub_watch_engine(&run->hub, target.id, true);
    }
}

static void note_changes(Watches *watches, Kind kind, const IdArray *changed) {
    if (!watches->first[kind].count) return;
    ARRAY_FOR_EACH (target, *changed)
        for (uint32_t id = watches->first[kind].at[*target]; id; id = watches->all.at[id].next)
            make_due(watches, id);
}

APART void always_note_step(Run *run) {
    note_changes(&run->watches, KIND_JOB, &run->hub.touched_jobs);
    note_changes(&run->watches, KIND_ENGINE, &run->hub.touched_engines);
}

static const Statement *statement_of(const Run *run, const Watch *watch) {
    return &run->scenario->statements.at[watch->statement];
}

static Target target_of_watch(const Run *run, const Watch *watch) {
    return run->scenario->targets.at[statement_of(run, watch)->targets.first + watch->place];
}

/* A tree over the line's engines, with its root at 1, keeps `skew` from costing a scan of them. */
static void update_load_ranges(Run *run, const Watch *watch) {
    LoadRange *tree = &run->watches.ranges.at[watch->ranges];
    size_t node = statement_of(run, watch)->targets.count + watch->place;
    tree[node] = engine_load_range(&run->hub.engines.at[target_of_watch(run, watch).id]);
    for (; node > 1; node /= 2) tree[node / 2] = load_range_join(tree[node], tree[node ^ 1]);
}

static bool holds(Run *run, const Watch *watch, const Check *check) {
    const Statement *statement = statement_of(run, watch);
    Target target = target_of_watch(run, watch);
    if (check->measure == MEASURE_SKEW)
        return expect_check(run, statement, check, target,
                            load_range_skew(run->watches.ranges.at[watch->ranges + 1]));
    if (measure_counts_records(check->measure) && run->hub.now_ms > statement->at_ms) {
        RecordFigures before = records_figures(&run->records, target.id, run->hub.now_ms, true);
        if (!expect_check(run, statement, check, target, record_figure(&before, check->measure)))
            return false;
    }
    double actual = expect_actual(run, check->measure, target);
    /* A share of no time at all cannot be judged yet. */
    if (MEASURES[check->measure].type == VALUE_SHARE && isnan(actual) && !run->watches.run_has_ended)
        return true;
    return expect_check(run, statement, check, target, actual);
}

static void check_watch(Run *run, const Watch *watch) {
    Span checks = statement_of(run, watch)->details;
    for (uint32_t i = 0; i < checks.count; i++) {
        const Check *check = &run->scenario->checks.at[checks.first + i];
        const Watch *owner = check->measure == MEASURE_SKEW ? watch - watch->place : watch;
        bool *failed = &run->watches.failed.at[owner->failed + i];
        if (!*failed) *failed = !holds(run, owner, check);
    }
}

APART void always_end_instant(Run *run) {
    Watches *watches = &run->watches;
    if (watches->ranges.count)
        ARRAY_FOR_EACH (id, watches->due)
            if (watches->all.at[*id].ranges != NO_ID) update_load_ranges(run, &watches->all.at[*id]);
    ARRAY_FOR_EACH (id, watches->due) {
        watches->all.at[*id].is_due = false;
        check_watch(run, &watches->all.at[*id]);
    }
    watches->due.count = 0;
}

void always_end_run(Run *run) {
    run->watches.run_has_ended = true;
    for (uint32_t id = 1; id < run->watches.all.count; id++) make_due(&run->watches, id);
    always_end_instant(run);
}
