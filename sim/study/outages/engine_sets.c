#include "study/outages/engine_sets.h"

#include "base/bits.h"
#include "replay/inspect.h"

#include <gsl/gsl_combination.h>
#include <gsl/gsl_rng.h>
#include <math.h>

double engine_sets_count(uint32_t engines, uint32_t size) {
    double count = 1;
    for (uint32_t i = 0; i < MIN(size, engines - size); i++) count = round(count * (engines - i) / (i + 1));
    return count;
}

static void list_all(const IdArray *candidates, uint32_t size, IdArray *sets) {
    gsl_combination *places = gsl_combination_calloc(candidates->count, size);
    do {
        for (uint32_t i = 0; i < size; i++) ARRAY_PUSH(*sets, candidates->at[gsl_combination_get(places, i)]);
    } while (gsl_combination_next(places) == GSL_SUCCESS);
    gsl_combination_free(places);
}

typedef struct {
    const IdArray *candidates;
    uint32_t size;
    gsl_rng *random;
    GHashTable *taken; /* of GBytes, one for each set */
    bool *in_set;      /* by engine */
    IdArray set;
    IdArray *sets;
} Sampler;

/* Fills the set up with engines at random, and takes it if it is new. */
static void complete_set(Sampler *sampler) {
    IdArray *set = &sampler->set;
    ARRAY_FOR_EACH (engine, *set) sampler->in_set[*engine] = true;
    while (set->count < sampler->size) {
        EngineId engine =
            sampler->candidates->at[gsl_rng_uniform_int(sampler->random, sampler->candidates->count)];
        if (!sampler->in_set[engine]) ARRAY_PUSH(*set, engine);
        sampler->in_set[engine] = true;
    }
    ids_sort(set);
    bool is_new = g_hash_table_add(sampler->taken, g_bytes_new(set->at, set->count * sizeof *set->at));
    ARRAY_FOR_EACH (engine, *set) {
        sampler->in_set[*engine] = false;
        if (is_new) ARRAY_PUSH(*sampler->sets, *engine);
    }
}

/* Makes the set those engines without which a running job has nowhere to run. False if they are too many. */
static bool find_lifeline(Sampler *sampler, const Run *run, JobId job) {
    IdArray *set = &sampler->set;
    run_job_engines(run, job, MEASURE_ON, set);
    if (!set->count || !run_job(run, job).settings->failover)
        return set->count && set->count <= sampler->size;
    const unsigned closed = BLOCKS_UNAVAILABLE | BLOCK_FULL | BLOCK_HAS_INSTANCE;
    uint32_t running = set->count;
    ARRAY_FOR_EACH (engine, *sampler->candidates) {
        if (set->count > sampler->size) break;
        bool listed = false;
        for (uint32_t i = 0; i < running; i++) listed |= set->at[i] == *engine;
        if (!listed && !(run_verdict(run, job, *engine) & closed)) ARRAY_PUSH(*set, *engine);
    }
    return set->count <= sampler->size;
}

static void sample(const Run *run, const IdArray *candidates, uint32_t size, uint32_t most, IdArray *sets) {
    const Scenario *scenario = run_scenario(run);
    g_autoptr(GHashTable) taken =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autofree bool *in_set = g_new0(bool, scenario_count(scenario, KIND_ENGINE));
    Sampler sampler = {candidates, size, gsl_rng_alloc(gsl_rng_taus2), taken, in_set, .sets = sets};
    gsl_rng_set(sampler.random, (uint32_t)bits_mix((uint64_t)scenario->hub.seed));

    for (JobId job = 0; job < scenario_count(scenario, KIND_JOB) && 2 * g_hash_table_size(taken) < most;
         job++)
        if (find_lifeline(&sampler, run, job)) complete_set(&sampler);
    while (g_hash_table_size(taken) < most) {
        sampler.set.count = 0;
        complete_set(&sampler);
    }
    gsl_rng_free(sampler.random);
    ARRAY_FREE(sampler.set);
}

void engine_sets_choose(const Run *run, const IdArray *candidates, uint32_t size, uint32_t most,
                        IdArray *sets) {
    if (engine_sets_count(candidates->count, size) <= most) list_all(candidates, size, sets);
    else sample(run, candidates, size, most, sets);
}
