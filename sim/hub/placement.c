/* Placement (P): which engines are available to a job, and which of them is the best. */
#include "hub/rules.h"

/* P1. */
bool engine_matches(const Hub *hub, EngineId engine, const Job *job) {
    return label_sets_match(&hub->labels, hub->engines.at[engine].settings.labels, job->settings.labels);
}

/* P2: a threshold blocks once it is reached. P7. */
static unsigned engine_blocks(const Engine *engine) {
    const EngineSettings *limits = &engine->settings;
    unsigned blocks = engine->absence;
    if (RARELY(engine->use.cpu >= limits->max_cpu)) blocks |= BLOCK_CPU;
    if (RARELY(engine->use.memory >= limits->max_memory)) blocks |= BLOCK_MEMORY;
    if (RARELY(engine->use.load >= limits->max_pipelines)) blocks |= BLOCK_PIPELINES;
    if (RARELY(engine->use.load >= limits->capacity)) blocks |= BLOCK_FULL;
    return blocks;
}

bool engine_is_available(const Hub *hub, EngineId engine, const Job *job) {
    return !(hub->engines.at[engine].blocks & BLOCKS_UNAVAILABLE) && engine_matches(hub, engine, job);
}

/* P6: a breach only keeps new instances away. */
APART static void change_blocks(Hub *hub, EngineId id, unsigned blocks) {
    Engine *engine = &hub->engines.at[id];
    for (WaitReason reason = 0; reason < WAIT_REASONS; reason++)
        if (engine->blocks & waitlist_blocks(reason) && !(blocks & waitlist_blocks(reason)))
            waitlist_engine_opened(hub, id, reason);
    engine->blocks = (uint8_t)blocks;
    index_set_blocks(&hub->index, id, blocks);
}

/* Every change to an engine ends here, which keeps the index true. */
void engine_refresh(Hub *hub, EngineId id) {
    Engine *engine = &hub->engines.at[id];
    unsigned blocks = engine_blocks(engine);
    if (RARELY(blocks != engine->blocks)) change_blocks(hub, id, blocks);
    if (RARELY(engine->watched || engine->use.load > hub->peak_load) && !engine->touched) {
        engine->touched = true;
        ARRAY_PUSH(hub->touched_engines, id);
    }
    index_rank(&hub->index, engine->spot, &engine->use, &engine->settings);
}

/* P3. The caller lifts the bars. */
void bar_engines_of(Hub *hub, const Job *job, const Instance *except) {
    FOR_EACH_INSTANCE (instance, hub, job)
        if (instance->state & INSTANCE_ASSIGNED && instance != except)
            index_bar(&hub->index, instance->engine);
}

/* P4; and P7, by which a job with failover ranks full engines last. */
PoolId job_pool(Hub *hub, const Job *job) {
    PoolOrder order = job->settings.failover ? RANK_BY_POLICY_FULL_LAST : RANK_BY_POLICY;
    return index_pool(&hub->index, &hub->labels, job->settings.labels, order);
}

/* P5. `leaders` are the pool's, and there is at least one. Y5 follows no policy, so none can make it draw. */
Placement choose_engine(Hub *hub, PoolId pool, Leaders leaders, Rule rule) {
    bool is_drawn = hub->index.policy->draws_ties && rule != RULE_Y5;
    uint32_t place =
        chooser_break_tie(&hub->chooser, is_drawn ? TIES_RANDOM : hub->settings.ties, leaders.tied);
    return (Placement){place ? index_leader(&hub->index, pool, place) : (EngineId)leaders.first, rule,
                       leaders.tied - 1};
}

unsigned hub_verdict(const Hub *hub, JobId id, EngineId engine) {
    const Job *job = &hub->jobs.at[id];
    unsigned blocks = hub->engines.at[engine].blocks | failover_blocks(hub, job, engine);
    if (!engine_matches(hub, engine, job)) blocks |= BLOCK_LABELS;
    FOR_EACH_INSTANCE (instance, hub, job)
        if (instance->state & INSTANCE_ASSIGNED && instance->engine == engine) blocks |= BLOCK_HAS_INSTANCE;
    return blocks;
}
