#include "study/regress/lapses.h"

static void note_failure(void *context, Run *run, const FailedCheck *failure) {
    Lapses *lapses = context;
    const Scenario *scenario = run_scenario(run);
    if (!lapses->places.count) ARRAY_RESIZE(lapses->places, scenario->checks.count);
    uint32_t *place = &lapses->places.at[check_id(scenario, failure->check)];
    if (!*place) {
        ARRAY_PUSH(lapses->failed, (Lapse){.check = failure->check});
        *place = lapses->failed.count;
    }
    Lapse *lapse = &lapses->failed.at[*place - 1];
    if (lapse->target_count < TARGETS_KEPT) lapse->targets[lapse->target_count] = failure->target;
    lapse->target_count++;
    lapses->failure_count++;
}

void lapses_gather(Lapses *lapses, const Scenario *scenario, const Way *way, IdArray *widths) {
    ARRAY_FOR_EACH (lapse, lapses->failed) lapses->places.at[check_id(scenario, lapse->check)] = 0;
    lapses->failed.count = 0;
    lapses->failure_count = 0;
    lapses->counts =
        way_run(scenario, way, (RunOptions){.on_failure = note_failure, .context = lapses}, widths);
}

void lapses_clear(Lapses *lapses) {
    ARRAY_FREE(lapses->failed);
    ARRAY_FREE(lapses->places);
}
