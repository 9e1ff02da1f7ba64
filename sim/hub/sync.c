/* Synchronize and balance (Y). Each step of either gives how many instances it changed. */
#include "hub/rules.h"

/* Y1. */
static uint32_t vacate_mismatched(Hub *hub, Job *job) {
    uint32_t changed = 0;
    FOR_EACH_INSTANCE (instance, hub, job) {
        if (!(instance->state & INSTANCE_ASSIGNED) || engine_matches(hub, instance->engine, job)) continue;
        instance_vacate(hub, job, instance, CAUSE_LABELS);
        changed++;
    }
    return changed;
}

/* Y2. */
static uint32_t restart_failed(Hub *hub, Job *job) {
    uint32_t changed = 0;
    FOR_EACH_INSTANCE (instance, hub, job) {
        if (!(instance->state & INSTANCE_FAILED) || !engine_is_available(hub, instance->engine, job))
            continue;
        instance_withdraw(hub, job, instance, CAUSE_SYNC);
        instance_assign(hub, job, instance, (Placement){instance->engine, RULE_Y2, 0});
        changed++;
    }
    return changed;
}

/* Y3. */
static uint32_t place_vacant_and_stranded(Hub *hub, Job *job) {
    uint32_t changed = 0;
    bar_engines_of(hub, job, job->pool, NULL);
    for (uint32_t number = 1; number <= MIN(job->needs, job->instances.count); number++) {
        Instance *instance = job_instance(hub, job, number);
        if ((instance->state & (INSTANCE_ASSIGNED | INSTANCE_STRANDED)) == INSTANCE_ASSIGNED) continue;
        Leader best = index_best(&hub->index, job->pool);
        if (best.engine == NO_ID) break;
        instance_move(hub, job, instance, choose_engine(hub, job->pool, best, RULE_Y3), CAUSE_SYNC);
        bar_engine(hub, job->pool, instance->engine);
        changed++;
    }
    index_lift_bars(&hub->index);
    return changed;
}

static void tell_nothing_changed(Hub *hub, const Job *job, Rule rule) {
    if (!hub->listening) return;
    Happening happening = happening_of(HAPPENING_UNCHANGED, job_id(hub, job), NO_ID);
    happening.rule = rule;
    happening.have = job->assigned - job->troubled;
    happening.need = job_full_strength(job);
    hub_tell(hub, happening);
}

APART void job_sync(Hub *hub, Job *job) {
    uint32_t changed = vacate_mismatched(hub, job);
    changed += restart_failed(hub, job);
    if (!job->auto_scales) changed += place_vacant_and_stranded(hub, job);
    if (!changed) tell_nothing_changed(hub, job, RULE_Y3);
    if (!job->synced_now) ARRAY_PUSH(hub->synced_jobs, job_id(hub, job));
    job->synced_now = true;
}

/* Y4. */
APART void sync_warn_if_short(Hub *hub) {
    ARRAY_FOR_EACH (id, hub->synced_jobs) {
        Job *job = &hub->jobs.at[*id];
        job->synced_now = false;
        if (job_status(job) == STATUS_DEGRADED)
            job_warn(hub, job, WARNING_SHORT, job->assigned - job->troubled, job_full_strength(job));
    }
    hub->synced_jobs.count = 0;
}

static PoolId pool_by_load(Hub *hub, const Job *job) {
    Index *index = &hub->index;
    if (!index->has_default_policy && !index->ranks_by_load) {
        index->ranks_by_load = true;
        index_begin_ranking(index, BY_LOAD, 0);
        for (EngineId id = 0; id < hub->engines.count; id++) engine_charge(hub, id, (EngineUse){0});
    }
    return index_pool(index, &hub->labels, job_settings(hub, job)->labels, RANK_BY_LOAD_FULL_LAST);
}

static int32_t load_under(const Hub *hub, const Instance *instance) {
    return hub->engines.at[instance->engine].use.load;
}

static Instance *healthy_on_most_loaded_engine(const Hub *hub, const Job *job) {
    Instance *found = NULL;
    FOR_EACH_INSTANCE (instance, hub, job)
        if (instance_is_healthy(instance) && (!found || load_under(hub, instance) > load_under(hub, found)))
            found = instance;
    return found;
}

static bool balance_once(Hub *hub, Job *job, PoolId pool) {
    Instance *instance = healthy_on_most_loaded_engine(hub, job);
    bar_engines_of(hub, job, pool, NULL);
    Leader best = index_best(&hub->index, pool);
    bool moves = instance && leader_has_room(best) && load_under(hub, instance) - (int64_t)best.rank >= 2;
    if (moves) instance_move(hub, job, instance, choose_engine(hub, pool, best, RULE_Y5), CAUSE_BALANCE);
    index_lift_bars(&hub->index);
    return moves;
}

/* Y5. */
APART void job_balance(Hub *hub, Job *job) {
    PoolId pool = pool_by_load(hub, job);
    uint32_t changed = 0;
    while (balance_once(hub, job, pool)) changed++;
    if (!changed) tell_nothing_changed(hub, job, RULE_Y5);
    else if (job->waiting) failover_recheck(hub, job); /* P3 no longer keeps it off the engines just left */
}
