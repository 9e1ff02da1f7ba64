/* E5: copies that run on, on a cut engine, for no instance. */
#include "hub/rules.h"

APART void copy_orphan(Hub *hub, Job *job, Instance *instance, Cause cause) {
    uint32_t id = hub->free_orphans;
    if (id) hub->free_orphans = hub->orphans.at[id].next_on_engine;
    else ARRAY_RESIZE(hub->orphans, (id = hub->orphans.count) + 1);

    uint32_t *on_engine = &hub->engine_details.at[instance->engine].first_orphan;
    uint32_t *of_job = &job_troubles(hub, instance->job)->first_orphan;
    hub->orphans.at[id] = (Orphan){
        .job = instance->job,
        .engine = instance->engine,
        .number = instance_number(hub, instance),
        .offset = instance_offset_id(hub, instance),
        .next_on_engine = *on_engine,
        .next_of_job = *of_job,
    };
    *on_engine = *of_job = id;
    job->orphans++;

    if (job->watched) instance_tell(hub, instance, HAPPENING_COPY_ORPHAN, cause);
    Happening warning = instance_warning(hub, instance, WARNING_SPLIT_BRAIN);
    warning.cause = cause;
    hub_warn(hub, warning);
}

/* O3: its progress goes with it. */
static void stop_orphan(Hub *hub, uint32_t id, Cause cause) {
    const Orphan *orphan = &hub->orphans.at[id];
    uint32_t *link = &hub->troubles.at[orphan->job].first_orphan;
    while (*link != id) link = &hub->orphans.at[*link].next_of_job;
    *link = orphan->next_of_job;

    Job *job = &hub->jobs.at[orphan->job];
    job->orphans--;
    hub_touch_job(hub, job);
    if (job->watched) {
        Happening happening = happening_of(HAPPENING_COPY_STOP, orphan->job, orphan->engine);
        happening.offset = orphan->offset;
        happening.cause = cause;
        hub_tell(hub, happening);
    }
    ARRAY_PUSH(hub->losses, (Loss){orphan->job, NO_ID, orphan->number, orphan->engine, cause,
                                   .offset_lost = true, .of_orphan = true});
}

void orphans_stop(Hub *hub, EngineId engine, Cause cause) {
    uint32_t *first = &hub->engine_details.at[engine].first_orphan;
    while (*first) {
        uint32_t id = *first;
        stop_orphan(hub, id, cause);
        *first = hub->orphans.at[id].next_on_engine;
        hub->orphans.at[id].next_on_engine = hub->free_orphans;
        hub->free_orphans = id;
    }
}
