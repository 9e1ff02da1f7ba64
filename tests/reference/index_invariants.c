/* The index against a scan of the state. This is the one file here that looks inside a run, and it asks the
 * index only through hub/index.h's functions. */
#include "reference/invariants.h"
#include "replay/state.h"

typedef struct {
    Leader best;
    EngineId *tied;
    uint32_t tied_count;
    Census census;
} Scan;

static void count_in(Scan *scan, const Run *run, JobId job, EngineId engine) {
    EngineView view = run_engine(run, engine);
    bool full = view.use.load >= view.settings->capacity;
    Rank rank = POLICIES[run_scenario(run)->hub.placement]->rank(&view.use, view.settings);
    if (full && run_job(run, job).settings->failover) rank += FULL_PENALTY;
    scan->census.available++;
    scan->census.full += full;
    if (scan->census.available == 1 || rank < scan->best.rank) {
        scan->best = (Leader){engine, rank};
        scan->tied_count = 0;
    }
    if (rank == scan->best.rank) scan->tied[scan->tied_count++] = engine;
}

static bool counts_agree(Census a, Census b) {
    return a.unregistered == b.unregistered && a.unmatched == b.unmatched &&
           a.unresponsive == b.unresponsive && a.over_threshold == b.over_threshold &&
           a.available == b.available && a.full == b.full;
}

/* `tied` has room for every engine. */
static Scan check_leader(Run *run, JobId job, EngineId *tied, Finding *finding) {
    Index *index = &run->hub.index;
    PoolId pool = run->hub.jobs.at[job].pool;
    const char *name = scenario_name(run_scenario(run), KIND_JOB, job);
    uint32_t engines = scenario_count(run_scenario(run), KIND_ENGINE);
    Scan scan = {.best = {NO_ID, UINT32_MAX}, .tied = tied};
    for (EngineId engine = 0; engine < engines; engine++) {
        EngineView view = run_engine(run, engine);
        bool matches =
            label_sets_match(run_label_sets(run), view.settings->labels, run_job(run, job).settings->labels);
        REQUIRE(finding, index_has_member(index, pool, engine) == matches,
                "the index is wrong about what matches %s", name);
        if (view.condition == ENGINE_UNREGISTERED) scan.census.unregistered++;
        else if (!matches) scan.census.unmatched++;
        else if (view.blocks & BLOCK_UNRESPONSIVE) scan.census.unresponsive++;
        else if (!engine_is_open_to(run, job, engine)) scan.census.over_threshold++;
        else count_in(&scan, run, job, engine);
    }
    REQUIRE(finding, counts_agree(run_census(run, job), scan.census), "the index has the wrong census for %s",
            name);

    Leader best = index_best(index, pool);
    REQUIRE(finding, index_count_candidates(index, pool, UINT32_MAX) == scan.census.available,
            "the index miscounts the engines for %s", name);
    REQUIRE(finding, best.engine == scan.best.engine && best.rank == scan.best.rank,
            "the index has the wrong leader for %s", name);
    return scan;
}

static void check_pool(Run *run, JobId job, EngineId *tied, Finding *finding) {
    Index *index = &run->hub.index;
    PoolId pool = run->hub.jobs.at[job].pool;
    const char *name = scenario_name(run_scenario(run), KIND_JOB, job);
    Scan scan = check_leader(run, job, tied, finding);
    if (finding->message || !scan.tied_count) return;
    REQUIRE(finding, index_count_tied(index, pool) == scan.tied_count,
            "the index has the wrong number of ties for %s", name);
    for (uint32_t place = 0; place < scan.tied_count && !finding->message; place++)
        REQUIRE(finding, index_tied_engine(index, pool, place) == tied[place],
                "the index names the wrong best engine for %s", name);
}

void invariants_of_leader(Run *run, JobId job, Finding *finding) {
    g_autofree EngineId *tied = g_new0(EngineId, scenario_count(run_scenario(run), KIND_ENGINE) + 1);
    check_leader(run, job, tied, finding);
}

void invariants_of_index(Run *run, Finding *finding) {
    EngineId *tied = g_new0(EngineId, scenario_count(run_scenario(run), KIND_ENGINE) + 1);
    for (JobId job = 0; job < scenario_count(run_scenario(run), KIND_JOB); job++)
        check_pool(run, job, tied, finding);
    g_free(tied);
}
