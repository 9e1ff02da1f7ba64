/* How the rules count and tell of what they do. */
#include "hub/rules.h"

APART void hub_tell(Hub *hub, Happening happening) {
    hub->hooks.tell(hub->hooks.context, &happening);
}

APART void hub_count(Hub *hub, JobId job, Measure measure) {
    uint32_t tally = measure - (Measure)FIRST_TALLY;
    hub->totals[tally]++;
    if (job == NO_ID) return;
    if (!hub->tallies[tally].count) ARRAY_RESIZE(hub->tallies[tally], hub->jobs.count);
    hub->tallies[tally].at[job]++;
    hub_touch_job(hub, &hub->jobs.at[job]);
}

uint64_t hub_tally(const Hub *hub, JobId job, Measure measure) {
    uint32_t tally = measure - (Measure)FIRST_TALLY;
    if (job == NO_ID) return hub->totals[tally];
    return hub->tallies[tally].count ? hub->tallies[tally].at[job] : 0;
}

void hub_warn(Hub *hub, Happening warning) {
    hub_count(hub, warning.job, measure_of_warning(warning.warning));
    if (hub->listening) hub_tell(hub, warning);
}

FLATTENED APART void job_warn(Hub *hub, const Job *job, Warning warning, int64_t have, int64_t need) {
    Happening happening = warning_of(warning, job_id(hub, job), NO_ID);
    happening.have = have;
    happening.need = need;
    hub_warn(hub, happening);
}

FLATTENED APART void instance_tell(Hub *hub, const Instance *instance, HappeningType type, Cause cause) {
    Happening happening = happening_of(type, instance->job, instance->engine);
    happening.instance = instance_number(hub, instance);
    happening.offset = instance_offset_id(hub, instance);
    happening.cause = cause;
    /* O4. */
    happening.reported = type == HAPPENING_COPY_STOP && cause != CAUSE_CRASH &&
                         hub->engines.at[instance->engine].condition == ENGINE_UP;
    hub->hooks.tell(hub->hooks.context, &happening);
}

Happening instance_warning(const Hub *hub, const Instance *instance, Warning warning) {
    Happening happening = warning_of(warning, instance->job, instance->engine);
    happening.instance = instance_number(hub, instance);
    return happening;
}
