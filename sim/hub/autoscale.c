/* Auto-scaling (A), for instances=-1. A3 is in refusals.c; A5 is what no file does. */
#include "hub/rules.h"

/* A4, at a start. */
void autoscale_remove_unassigned(Hub *hub, Job *job) {
    FOR_EACH_INSTANCE (instance, hub, job)
        if (!(instance->state & INSTANCE_ASSIGNED)) offset_remove_instance(hub, instance, CAUSE_NOT_RETURNED);
}

static bool is_at_limit(const Hub *hub, const Job *job) {
    return job->assigned >= (uint32_t)hub->settings.autoscale_limit;
}

/* A1 and A2. True if another engine would still matter to the job: to run on, or to warn of. */
bool autoscale_fill(Hub *hub, JobId id) {
    Job *job = &hub->jobs.at[id];
    bar_engines_of(hub, job, job->pool, NULL);
    Leader best = index_best(&hub->index, job->pool);
    for (Instance *free = job_instance(hub, job, 1); best.engine != NO_ID && !is_at_limit(hub, job); free++) {
        if (free->state & INSTANCE_ASSIGNED) continue;
        hub_touch_job(hub, job);
        instance_assign(hub, job, free, choose_engine(hub, job->pool, best, RULE_A1));
        bar_engine(hub, job->pool, free->engine);
        best = index_best(&hub->index, job->pool);
    }
    index_lift_bars(&hub->index);

    if (best.engine != NO_ID && !job->warned_of_limit) {
        job->warned_of_limit = true;
        job_warn(hub, job, WARNING_AUTOSCALE_LIMIT, job->assigned, hub->settings.autoscale_limit);
    }
    return !is_at_limit(hub, job) || !job->warned_of_limit;
}
