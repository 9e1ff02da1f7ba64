/* P3 to P5 and P7: the best engine, by looking at every one. */
#include "policy/policy.h"
#include "reference/model/state.h"

/* Lower is better, field by field. */
typedef struct {
    bool full, failed_here;
    int64_t figure;
} Merit;

static int merit_compare(Merit a, Merit b) {
    if (a.full != b.full) return a.full - b.full;
    if (a.failed_here != b.failed_here) return a.failed_here - b.failed_here;
    return (a.figure > b.figure) - (a.figure < b.figure);
}

typedef enum { BY_LOAD, BY_CPU, BY_LOAD_REVERSED, BY_LOT, BY_ADDED_POLICY } Ranking;

static Ranking ranking_of(const Model *model, Rule rule) {
    static const char *const names[] = {"fewest-pipelines", "least-cpu", "pack", "random"};
    if (rule == RULE_Y5) return BY_LOAD;
    Ranking ranking = BY_LOAD;
    while (ranking < BY_ADDED_POLICY && !g_str_equal(POLICIES[model->hub.placement]->name, names[ranking]))
        ranking++;
    return ranking;
}

static int64_t figure_of(const Model *model, Ranking ranking, const RefEngine *engine, const EngineUse *use) {
    switch (ranking) {
    case BY_LOAD: return use->load;
    case BY_CPU: return use->cpu;
    case BY_LOAD_REVERSED: return -use->load;
    case BY_LOT: return 0;
    default: return POLICIES[model->hub.placement]->rank(use, &engine->settings);
    }
}

static bool may_take(const RefJob *job, const RefInstance *instance, Rule rule, const RefEngine *engine,
                     unsigned blocks) {
    if (!ref_matches(engine, job) || blocks & BLOCKS_UNAVAILABLE) return false;
    if (blocks & BLOCK_FULL && (rule == RULE_F2 || rule == RULE_Y5)) return false;
    int32_t retries = job->settings.engine_retries;
    if (rule == RULE_F2 && instance->failed && retries != UNLIMITED &&
        job->failures_on[engine->id] >= (uint32_t)retries)
        return false;
    const RefInstance *there = ref_instance_on(job, engine->id);
    return !there || (there == instance && rule == RULE_F2);
}

RefBest ref_best(const Model *model, const RefJob *job, const RefInstance *instance, Rule rule) {
    g_autofree EngineUse *uses = ref_uses(model);
    Ranking ranking = ranking_of(model, rule);
    RefBest best = {0};
    Merit best_merit = {0};
    FOR_EACH_ENGINE (engine, model) {
        const EngineUse *use = &uses[engine->id];
        unsigned blocks = ref_blocks(engine, use);
        if (!may_take(job, instance, rule, engine, blocks)) continue;
        Merit merit = {.full = job->settings.failover && blocks & BLOCK_FULL,
                       .failed_here = rule == RULE_F2 && job->failures_on[engine->id],
                       .figure = figure_of(model, ranking, engine, use)};
        if (!best.at) best.at = g_new0(EngineId, model->engine_count);
        if (!best.count || merit_compare(merit, best_merit) < 0) {
            best_merit = merit;
            best.count = 0;
            best.load = use->load;
        }
        if (merit_compare(merit, best_merit) == 0) best.at[best.count++] = engine->id;
    }
    return best;
}

static uint32_t break_tie(Model *model, uint32_t count, Rule rule) {
    if (count == 1) return 0;
    if (model->options.tie_breaker) return model->options.tie_breaker(model->options.context, count);
    Ranking ranking = ranking_of(model, rule);
    bool by_lot =
        ranking == BY_LOT || (ranking == BY_ADDED_POLICY && POLICIES[model->hub.placement]->draws_ties);
    if (by_lot || model->hub.ties == TIES_RANDOM) return stream_below(&model->tie_draws, count);
    return model->hub.ties == TIES_FIRST ? 0 : count - 1;
}

/* It frees `best`. */
void ref_place_on_one_of(Model *model, RefJob *job, RefInstance *instance, RefBest best, Rule rule) {
    EngineId engine = best.at[break_tie(model, best.count, rule)];
    g_free(best.at);
    ref_assign(model, job, instance, engine, rule, best.count - 1);
}

bool ref_place_on_best(Model *model, RefJob *job, RefInstance *instance, Rule rule) {
    RefBest best = ref_best(model, job, instance, rule);
    if (best.at) ref_place_on_one_of(model, job, instance, best, rule);
    return best.count > 0;
}
