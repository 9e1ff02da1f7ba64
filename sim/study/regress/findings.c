#include "study/regress/findings.h"

static void note_failure(void *context, Run *run, const FailedCheck *failure) {
    Findings *findings = context;
    const Scenario *scenario = run_scenario(run);
    if (!findings->places.count) ARRAY_RESIZE(findings->places, scenario->checks.count);
    uint32_t *place = &findings->places.at[check_id(scenario, failure->check)];
    if (!*place) {
        ARRAY_PUSH(findings->failed, (Finding){.check = failure->check});
        *place = findings->failed.count;
    }
    Finding *finding = &findings->failed.at[*place - 1];
    if (finding->target_count < TARGETS_KEPT) finding->targets[finding->target_count] = failure->target;
    finding->target_count++;
    findings->failure_count++;
}

void findings_gather(Findings *findings, const Scenario *scenario, const Way *way, IdArray *widths) {
    ARRAY_FOR_EACH (finding, findings->failed) findings->places.at[check_id(scenario, finding->check)] = 0;
    findings->failed.count = 0;
    findings->failure_count = 0;
    findings->counts =
        way_run(scenario, way, (RunOptions){.on_failure = note_failure, .context = findings}, widths);
}

void findings_clear(Findings *findings) {
    ARRAY_FREE(findings->failed);
    ARRAY_FREE(findings->places);
}
