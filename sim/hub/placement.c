/* Placement (P): which engines are available to a job, and which of them is the best. */
#include "hub/rules.h"

/* P1. */
bool engine_matches(const Hub *hub, EngineId engine, const Job *job) {
    return label_sets_match(&hub->labels, engine_settings(hub, engine)->labels,
                            job_settings(hub, job)->labels);
}

/* P2: a threshold blocks once it is reached. P7. */
static unsigned blocks_of(const Engine *engine, const EngineSettings *limits) {
    return engine->absence | (engine->use.cpu >= limits->max_cpu ? BLOCK_CPU : 0U) |
           (engine->use.memory >= limits->max_memory ? BLOCK_MEMORY : 0U) |
           (engine->use.load >= limits->max_pipelines ? BLOCK_PIPELINES : 0U) |
           (engine->use.load >= limits->capacity ? BLOCK_FULL : 0U);
}

bool engine_is_available(const Hub *hub, EngineId engine, const Job *job) {
    return !(hub->engines.at[engine].blocks & BLOCKS_UNAVAILABLE) && engine_matches(hub, engine, job);
}

/* P6: a breach only keeps new instances away. */
static void change_blocks(Hub *hub, EngineId id, unsigned blocks) {
    Engine *engine = &hub->engines.at[id];
    for (WaitReason reason = 0; reason < WAIT_REASONS; reason++)
        if (engine->blocks & waitlist_blocks(reason) && !(blocks & waitlist_blocks(reason)))
            waitlist_engine_opened(hub, id, reason);
    hub->full += (uint32_t)(!!(blocks & BLOCK_FULL) - !!(engine->blocks & BLOCK_FULL));
    engine->blocks = (uint8_t)blocks;
    index_set_blocks(&hub->index, id, blocks);
}

/* Follows up any change to an engine but that of its rank. */
APART void engine_review(Hub *hub, EngineId id) {
    Engine *engine = &hub->engines.at[id];
    const EngineSettings *limits = engine_settings(hub, id);
    unsigned blocks = blocks_of(engine, limits);
    if (blocks != engine->blocks) change_blocks(hub, id, blocks);
    if ((engine->watched || engine->use.load > hub->peak_load) && !engine->touched) {
        engine->touched = true;
        ARRAY_PUSH(hub->touched_engines, id);
    }
    int32_t first_limit = MIN(limits->max_pipelines, limits->capacity);
    engine->notable_cpu = limits->max_cpu;
    engine->notable_memory = limits->max_memory;
    engine->notable_load = blocks || engine->watched ? 0 : MIN(first_limit, hub->peak_load + 1);
}

void engine_charge(Hub *hub, EngineId id, EngineUse change) {
    Engine *engine = &hub->engines.at[id];
    bool is_notable = (engine->use.load += change.load) >= engine->notable_load;
    if (change.cpu || change.memory) {
        is_notable |= (engine->use.cpu += change.cpu) >= engine->notable_cpu;
        is_notable |= (engine->use.memory += change.memory) >= engine->notable_memory;
    }
    if (RARELY(is_notable)) engine_review(hub, id);
    index_rank(&hub->index, &engine->entry, &engine->use, engine_settings(hub, id));
}

void hub_watch_engine(Hub *hub, EngineId id, bool watched) {
    hub->engines.at[id].watched = watched;
    hub->engines.at[id].notable_load = 0;
}

/* The caller lifts the bars. */
void bar_engine(Hub *hub, PoolId pool, EngineId engine) {
    index_bar(&hub->index, pool, hub->engines.at[engine].entry);
}

/* P3. */
void bar_engines_of(Hub *hub, const Job *job, PoolId pool, const Instance *except) {
    FOR_EACH_INSTANCE (instance, hub, job)
        if (instance->state & INSTANCE_ASSIGNED && instance != except)
            bar_engine(hub, pool, instance->engine);
}

/* P4; and P7, by which a job with failover ranks full engines last. */
PoolId job_pool(Hub *hub, const Job *job) {
    PoolOrder order = job->failover ? RANK_BY_POLICY_FULL_LAST : RANK_BY_POLICY;
    return index_pool(&hub->index, &hub->labels, job_settings(hub, job)->labels, order);
}

/* P5. `best` is the pool's leader. Y5 follows no policy, so none can make it draw. */
Placement choose_engine(Hub *hub, PoolId pool, Leader best, Rule rule) {
    Ties ties = hub->index.policy->draws_ties && rule != RULE_Y5 ? TIES_RANDOM : hub->settings.ties;
    if (chooser_takes_first(&hub->chooser, ties) && !hub->listening) return (Placement){best.engine, rule, 0};
    uint32_t tied = index_count_tied(&hub->index, pool), place = chooser_break_tie(&hub->chooser, ties, tied);
    return (Placement){place ? index_tied_engine(&hub->index, pool, place) : best.engine, rule, tied - 1};
}

unsigned hub_verdict(const Hub *hub, JobId id, EngineId engine) {
    const Job *job = &hub->jobs.at[id];
    unsigned blocks = hub->engines.at[engine].blocks | failover_blocks(hub, job, engine);
    if (!engine_matches(hub, engine, job)) blocks |= BLOCK_LABELS;
    FOR_EACH_INSTANCE (instance, hub, job)
        if (instance->state & INSTANCE_ASSIGNED && instance->engine == engine) blocks |= BLOCK_HAS_INSTANCE;
    return blocks;
}
