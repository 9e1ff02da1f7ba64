#include "reference/invariants.h"

#include "policy/policy.h"

#include <string.h>

static uint32_t engine_count(const Run *run) {
    return scenario_count(run_scenario(run), KIND_ENGINE);
}

static uint32_t job_count(const Run *run) {
    return scenario_count(run_scenario(run), KIND_JOB);
}

static const char *job_name(const Run *run, JobId job) {
    return scenario_name(run_scenario(run), KIND_JOB, job);
}

static const char *engine_name(const Run *run, EngineId engine) {
    return scenario_name(run_scenario(run), KIND_ENGINE, engine);
}

bool engine_is_open_to(const Run *run, JobId job, EngineId engine) {
    EngineView view = run_engine(run, engine);
    return view.condition != ENGINE_UNREGISTERED && !(view.blocks & BLOCK_UNRESPONSIVE) &&
           view.use.cpu < view.settings->max_cpu && view.use.memory < view.settings->max_memory &&
           view.use.load < view.settings->max_pipelines &&
           label_sets_match(run_label_sets(run), view.settings->labels, run_job(run, job).settings->labels);
}

static bool is_full(const Run *run, EngineId engine) {
    EngineView view = run_engine(run, engine);
    return view.use.load >= view.settings->capacity;
}

/* By engine: how many of the job's instances it has. The caller frees it. */
static uint32_t *count_instances(const Run *run, JobId job, uint32_t *assigned) {
    uint32_t *counts = g_new0(uint32_t, engine_count(run) + 1);
    *assigned = 0;
    for (uint32_t number = run_job(run, job).highest_number; number > 0; number--) {
        EngineId engine = run_instance(run, job, number).engine;
        if (engine == NO_ID) continue;
        counts[engine]++;
        ++*assigned;
    }
    return counts;
}

/* The state. */

static void check_instance(const Run *run, JobId job, InstanceView instance, Finding *finding) {
    EngineView engine = run_engine(run, instance.engine);
    const char *name = job_name(run, job);
    REQUIRE(finding, engine.condition != ENGINE_UNREGISTERED, "E2: %s is assigned to an engine that left",
            name);
    REQUIRE(finding, !instance.running || (!instance.failed && engine.condition != ENGINE_DOWN),
            "E3, E6: %s runs a failed instance, or runs on a down engine", name);
    REQUIRE(finding, instance.running || instance.failed || engine.condition != ENGINE_UP,
            "E4: %s does not run on an up engine that it is assigned to", name);
    REQUIRE(finding, instance.stranded == !!(engine.blocks & BLOCK_UNRESPONSIVE),
            "E3: %s and its engine differ on whether it is stranded", name);
}

/* Adds the job's instances to `uses`, and gives whether one is stranded but not failed. */
static bool check_instances(const Run *run, JobId job, EngineUse *uses, Finding *finding) {
    JobView view = run_job(run, job);
    uint32_t running = 0, healthy = 0, stranded = 0;
    for (uint32_t number = 1; number <= view.highest_number; number++) {
        InstanceView instance = run_instance(run, job, number);
        if (instance.engine == NO_ID) continue;
        check_instance(run, job, instance, finding);
        running += instance.running;
        healthy += !instance.failed && !instance.stranded;
        if (instance.failed) continue;
        stranded += instance.stranded;
        uses[instance.engine].load++;
        uses[instance.engine].cpu += view.settings->cpu;
        uses[instance.engine].memory += view.settings->memory;
    }
    REQUIRE(finding, running + view.orphans == view.copies && healthy == view.healthy,
            "the counts of %s are not those of its instances", job_name(run, job));
    return stranded;
}

static void check_job(const Run *run, JobId job, EngineUse *uses, Finding *finding) {
    JobView view = run_job(run, job);
    const char *name = job_name(run, job);
    bool stranded = check_instances(run, job, uses, finding);
    uint32_t assigned, vacancies = 0, with_room = 0;
    uint32_t *counts = count_instances(run, job, &assigned);
    for (EngineId engine = 0; engine < engine_count(run); engine++) {
        REQUIRE(finding, counts[engine] <= 1, "P3: %s has two instances on %s", name,
                engine_name(run, engine));
        if (counts[engine] || !engine_is_open_to(run, job, engine)) continue;
        vacancies++;
        with_room += !is_full(run, engine);
    }
    bool scales = view.settings->instances == AUTO_SCALE, started = view.status >= STATUS_ACTIVE;
    uint32_t need = scales ? 1 : (uint32_t)view.settings->instances;
    REQUIRE(finding, started || !assigned, "S6: %s is assigned but not started", name);
    REQUIRE(finding, scales || assigned <= need, "A5: %s has more instances than its count", name);
    REQUIRE(finding, !(stranded && view.settings->failover && with_room), "T3: %s could fail over", name);
    REQUIRE(finding, view.status != STATUS_QUEUED || vacancies < need, "T3: %s could leave the queue", name);
    REQUIRE(finding,
            !(scales && started && vacancies) || assigned >= (uint32_t)run_scenario(run)->hub.autoscale_limit,
            "T3: %s could scale out", name);
    g_free(counts);
}

/* R5. Rounding may leave the parts one over, since the backlog is never below 0. */
static void check_sums(Run *run, JobId job, Finding *finding) {
    RecordFigures records = run_records(run, job);
    const char *name = job_name(run, job);
    double over = records.distinct + records.skipped + records.backlog - records.produced, by_cause = 0;
    for (int cause = 0; cause < REREAD_CAUSE_COUNT; cause++) by_cause += records.duplicates_by[cause];
    REQUIRE(finding, over == 0 || (over == 1 && records.backlog == 0), "R5: what %s produced does not add up",
            name);
    REQUIRE(finding, records.read == records.distinct + records.duplicates,
            "R5: what %s read does not add up", name);
    REQUIRE(finding, by_cause == records.duplicates, "the duplicates of %s are not those of their causes",
            name);
    REQUIRE(finding, records.skipped >= 0 && records.peak_backlog >= records.backlog,
            "%s has skipped fewer than none, or is above its peak backlog", name);

    JobTimes times = run_job_times(run, job);
    Millis down_ms = 0;
    for (DowntimeCause cause = 0; cause < DOWNTIME_CAUSE_COUNT; cause++)
        down_ms += run_downtime(run, job, cause);
    REQUIRE(finding, down_ms == times.wanted_ms - times.running_ms,
            "the downtime of %s is not that of its causes", name);
}

void invariants_of_state(Run *run, Finding *finding) {
    EngineUse *uses = g_new0(EngineUse, engine_count(run) + 1);
    for (JobId job = 0; job < job_count(run); job++) {
        check_job(run, job, uses, finding);
        check_sums(run, job, finding);
    }
    for (EngineId engine = 0; engine < engine_count(run); engine++) {
        EngineView view = run_engine(run, engine);
        REQUIRE(finding,
                view.use.load == view.settings->pipelines + uses[engine].load &&
                    view.use.cpu == view.settings->cpu + uses[engine].cpu &&
                    view.use.memory == view.settings->memory + uses[engine].memory,
                "the use of %s is not its own plus its instances'", engine_name(run, engine));
    }
    g_free(uses);
}

/* Placements. */

static uint64_t standing_of(const Run *run, const Happening *placement, EngineId engine) {
    const Policy *policy =
        placement->rule == RULE_Y5 ? &FEWEST_PIPELINES : POLICIES[run_scenario(run)->hub.placement];
    EngineView view = run_engine(run, engine);
    bool goes_last = run_job(run, placement->job).settings->failover && is_full(run, engine);
    return (uint64_t)goes_last << RANK_BITS | policy->rank(&view.use, view.settings);
}

static void check_is_best(const Run *run, const Happening *placement, const uint32_t *counts,
                          Finding *finding) {
    JobId job = placement->job;
    uint64_t standing = standing_of(run, placement, placement->engine);
    unsigned excuses = 0;
    if (placement->rule == RULE_F2)
        excuses =
            run_verdict(run, job, placement->engine) & BLOCK_FAILED_HERE ? BLOCK_RETRIES : BLOCK_FAILED_HERE;
    for (EngineId engine = 0; engine < engine_count(run); engine++)
        REQUIRE(finding,
                counts[engine] || standing_of(run, placement, engine) >= standing ||
                    !engine_is_open_to(run, job, engine) || run_verdict(run, job, engine) & excuses,
                "P4: %s is placed on %s, though %s is better", job_name(run, job),
                engine_name(run, placement->engine), engine_name(run, engine));
}

void invariants_of_placement(Run *run, const Happening *placement, Finding *finding) {
    JobId job = placement->job;
    Rule rule = placement->rule;
    const char *name = job_name(run, job), *place = engine_name(run, placement->engine);
    uint32_t assigned, *counts = count_instances(run, job, &assigned);
    bool is_capped =
        run_job(run, job).settings->instances == AUTO_SCALE && rule != RULE_S10 && rule != RULE_Y2;
    REQUIRE(finding, !counts[placement->engine], "P3: %s is placed twice on %s", name, place);
    REQUIRE(finding, rule == RULE_S10 || engine_is_open_to(run, job, placement->engine),
            "P2: %s is placed on %s, which is not available", name, place);
    REQUIRE(finding, !is_capped || assigned < (uint32_t)run_scenario(run)->hub.autoscale_limit,
            "A2: %s is placed beyond the limit", name);
    if (rule != RULE_S5 && rule != RULE_S10 && rule != RULE_Y2)
        check_is_best(run, placement, counts, finding);
    g_free(counts);
}

/* Steps. */

static bool runs_elsewhere(const Run *before, const Run *after, JobId job) {
    IdArray then = {0}, now = {0};
    run_job_engines(before, job, MEASURE_ON, &then);
    run_job_engines(after, job, MEASURE_ON, &now);
    bool differ =
        then.count != now.count || (now.count && memcmp(then.at, now.at, now.count * sizeof *now.at) != 0);
    ARRAY_FREE(then);
    ARRAY_FREE(now);
    return differ;
}

static uint32_t times_heard(const GArray *heard, HappeningType type, uint32_t subject) {
    uint32_t times = 0;
    for (guint i = 0; i < heard->len; i++) {
        const Happening *happening = &g_array_index(heard, Happening, i);
        times += happening->type == type &&
                 (type == HAPPENING_ENGINE ? happening->engine : happening->job) == subject;
    }
    return times;
}

void invariants_of_step(Run *before, Run *after, const GArray *heard, Finding *finding) {
    for (JobId job = 0; job < job_count(after); job++) {
        JobView then = run_job(before, job), now = run_job(after, job);
        const char *name = job_name(after, job);
        double warnings = run_job_measure(after, job, MEASURE_OFFSET_LOSS) -
                          run_job_measure(before, job, MEASURE_OFFSET_LOSS);
        REQUIRE(finding, !now.wanted || now.copies + warnings >= then.copies,
                "O3: %s lost a copy with no warning", name);
        REQUIRE(finding, times_heard(heard, HAPPENING_COUNT, job) == runs_elsewhere(before, after, job),
                "where %s runs was not told exactly when it changed", name);
        REQUIRE(finding, times_heard(heard, HAPPENING_STATUS, job) == (then.status != now.status),
                "the status of %s was not told exactly when it changed", name);
    }
    for (EngineId engine = 0; engine < engine_count(after); engine++) {
        EngineView then = run_engine(before, engine), now = run_engine(after, engine);
        if (then.condition != now.condition || then.blocks != now.blocks)
            REQUIRE(finding, times_heard(heard, HAPPENING_ENGINE, engine) == 1,
                    "the change to %s was not told", engine_name(after, engine));
    }
}
