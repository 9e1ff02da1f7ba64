/* Failover (F). */
#include "hub/rules.h"

/* F1. */
static bool waits(const Instance *instance) {
    return instance->state & (INSTANCE_TROUBLED | INSTANCE_ENGINE_LEFT);
}

/* F1: without failover nothing moves. */
void failover_recheck(Hub *hub, const Job *job) {
    if (job->failover) waitlist_recheck(hub, job_id(hub, job), WAIT_FOR_BACKUP);
}

static uint32_t first_failures(const Hub *hub, const Job *job) {
    return job->has_failed ? hub->troubles.at[job_id(hub, job)].first_failures : 0;
}

static uint32_t failures_on(const Hub *hub, const Job *job, EngineId engine) {
    uint32_t id = first_failures(hub, job);
    while (id && hub->failures.at[id].engine != engine) id = hub->failures.at[id].next;
    return id;
}

/* F3. */
static uint32_t failures_allowed(const Hub *hub, const Job *job) {
    int32_t retries = job_settings(hub, job)->engine_retries;
    return retries == UNLIMITED ? UINT32_MAX : (uint32_t)retries;
}

unsigned failover_blocks(const Hub *hub, const Job *job, EngineId engine) {
    uint32_t id = failures_on(hub, job, engine);
    if (!id) return 0;
    return BLOCK_FAILED_HERE |
           (hub->failures.at[id].count >= failures_allowed(hub, job) ? BLOCK_RETRIES : 0U);
}

/* Moves the instance to the best engine with room on which the job has failed fewer than `too_many` times. */
static bool move_avoiding(Hub *hub, Job *job, Instance *instance, uint32_t too_many) {
    bar_engines_of(hub, job, job->pool, instance);
    for (uint32_t id = first_failures(hub, job); id; id = hub->failures.at[id].next)
        if (hub->failures.at[id].count >= too_many) bar_engine(hub, job->pool, hub->failures.at[id].engine);
    Leader best = index_best(&hub->index, job->pool);
    bool moves = leader_has_room(best);
    if (moves)
        instance_move(hub, job, instance, choose_engine(hub, job->pool, best, RULE_F2), CAUSE_FAILOVER);
    index_lift_bars(&hub->index);
    return moves;
}

/* F2 and F3. */
static bool fail_over(Hub *hub, Job *job, Instance *instance) {
    if (move_avoiding(hub, job, instance, 1)) return true;
    if (!job->has_failed) return false;
    uint32_t allowed = instance->state & INSTANCE_FAILED ? failures_allowed(hub, job) : UINT32_MAX;
    return move_avoiding(hub, job, instance, allowed);
}

/* F4. True if an instance still waits. */
FLATTENED bool failover_attempt(Hub *hub, JobId id) {
    Job *job = &hub->jobs.at[id];
    bool still_waits = false;
    FOR_EACH_INSTANCE (instance, hub, job) {
        if (!waits(instance) || fail_over(hub, job, instance)) continue;
        still_waits = true;
        if (instance->state & INSTANCE_HAD_NO_BACKUP) continue;
        instance->state |= INSTANCE_HAD_NO_BACKUP;
        hub_warn(hub, instance_warning(hub, instance, WARNING_NO_BACKUP));
    }
    return still_waits;
}

static uint32_t add_failures(Hub *hub, JobTroubles *troubles, EngineId engine) {
    uint32_t id = hub->free_failures;
    if (id) hub->free_failures = hub->failures.at[id].next;
    else ARRAY_RESIZE(hub->failures, (id = hub->failures.count) + 1);
    hub->failures.at[id] = (Failures){.engine = engine, .next = troubles->first_failures};
    return troubles->first_failures = id;
}

/* F5. */
void failover_count_failure(Hub *hub, Job *job, EngineId engine) {
    JobTroubles *troubles = job_troubles(hub, job_id(hub, job));
    uint32_t id = failures_on(hub, job, engine);
    if (!id) id = add_failures(hub, troubles, engine);
    hub->failures.at[id].count += hub->failures.at[id].count < INT32_MAX;
    job->has_failed = true;
    troubles->failures++;

    int32_t retries = job_settings(hub, job)->global_retries;
    if (retries == UNLIMITED || troubles->failures <= retries) {
        failover_recheck(hub, job);
        return;
    }
    job_warn(hub, job, WARNING_RETRIES_EXHAUSTED, troubles->failures, retries);
    job_halt(hub, job, CAUSE_RETRIES);
    job->gave_up = true;
}

APART void failover_forget_failures(Hub *hub, Job *job) {
    JobTroubles *troubles = &hub->troubles.at[job_id(hub, job)];
    while (troubles->first_failures) {
        uint32_t id = troubles->first_failures;
        troubles->first_failures = hub->failures.at[id].next;
        hub->failures.at[id].next = hub->free_failures;
        hub->free_failures = id;
    }
    troubles->failures = 0;
    job->has_failed = false;
}
