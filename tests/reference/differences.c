#include "reference/differences.h"

#include "reference/model/state.h"

#include <math.h>

typedef struct {
    Run *run;
    const Model *model;
    Finding *finding;
    Kind kind; /* of what is being compared; KIND_HUB for the fleet */
    uint32_t id;
} Pair;

static void close_enough(const Pair *pair, const char *what, double core, double model, double slack) {
    if (core == model || (isnan(core) && isnan(model)) || fabs(core - model) <= slack) return;
    finding_add(pair->finding, "%s of %s is %.15g in the core and %.15g in the model", what,
                pair->kind == KIND_HUB ? "the fleet"
                                       : scenario_name(pair->model->scenario, pair->kind, pair->id),
                core, model);
}

static void same(const Pair *pair, const char *what, int64_t core, int64_t model) {
    if (core != model) close_enough(pair, what, (double)core, (double)model, 0);
}

/* R5 rounds, and the model does not; a figure that is derived carries the rounding of each of its terms. */
static double slack_of(Measure measure, double produced) {
    if (!measure_counts_records(measure)) return 0;
    double terms = measure == MEASURE_DUPLICATES ? 2 : measure >= MEASURE_BACKLOG ? 3 : 1;
    return terms / 2 + 1e-6 + 1e-11 * produced;
}

static void compare_engine(const Pair *pair, const RefEngine *engine, const EngineUse *use) {
    EngineView view = run_engine(pair->run, engine->id);
    same(pair, "the state", view.condition, engine->condition);
    if (engine->condition == ENGINE_UNREGISTERED) return;
    same(pair, "the load", view.use.load, use->load);
    same(pair, "the CPU use", view.use.cpu, use->cpu);
    same(pair, "the memory use", view.use.memory, use->memory);
    same(pair, "the set of blocks", view.blocks, ref_blocks(engine, use));
    same(pair, "having the model's labels",
         label_mask(run_label_sets(pair->run), view.settings->labels) == engine->labels, true);
}

static void compare_tenants(const Pair *pair) {
    IdArray jobs = {0};
    run_engine_jobs(pair->run, pair->id, &jobs);
    uint32_t count = 0;
    FOR_EACH_JOB (job, pair->model) {
        if (!ref_instance_on(job, pair->id) && !ref_copy_on(job, pair->id)) continue;
        same(pair, "a job in the list", count < jobs.count ? (int64_t)jobs.at[count] : -1, job->id);
        count++;
    }
    same(pair, "the number of jobs", jobs.count, count);
    ARRAY_FREE(jobs);
}

static void compare_instances(const Pair *pair, const RefJob *job, uint32_t highest_number) {
    static const RefInstance blank = {.engine = NO_ID, .last_engine = NO_ID};
    for (uint32_t number = 1; number <= MAX(highest_number, job->instances->len); number++) {
        const RefInstance *instance =
            number <= job->instances->len ? job->instances->pdata[number - 1] : &blank;
        InstanceView view = {.engine = NO_ID, .last_engine = NO_ID};
        if (number <= highest_number) view = run_instance(pair->run, job->id, number);
        same(pair, "an instance's engine", (int32_t)view.engine, (int32_t)instance->engine);
        same(pair, "an instance's last engine", (int32_t)view.last_engine, (int32_t)instance->last_engine);
        same(pair, "an instance's having failed", view.failed, instance->failed);
        same(pair, "an instance's being stranded", view.stranded, ref_is_stranded(pair->model, instance));
        same(pair, "an instance's running", view.running, ref_copy_of(job, instance) != NULL);
    }
}

static void compare_list(const Pair *pair, Measure measure, uint32_t count) {
    IdArray engines = {0};
    run_job_engines(pair->run, pair->id, measure, &engines);
    uint32_t agreed = 0;
    for (uint32_t i = 0; i < engines.count; i++)
        agreed += model_job_is_on(pair->model, pair->id, measure, engines.at[i]) &&
                  (!i || engines.at[i - 1] < engines.at[i]);
    same(pair, "the length of a list of engines", engines.count, count);
    same(pair, "the agreed part of a list of engines", agreed, count);
    ARRAY_FREE(engines);
}

static void compare_job(const Pair *pair, const RefJob *job) {
    JobView view = run_job(pair->run, job->id);
    compare_instances(pair, job, view.highest_number);
    same(pair, "being wanted", view.wanted, job->wanted);
    same(pair, "the number of orphans", view.orphans, job->copies->len - ref_own_copy_count(job));
    same(pair, "the wanted time", run_job_times(pair->run, job->id).wanted_ms, job->wanted_ms);
    compare_list(pair, MEASURE_ON, job->copies->len);
    compare_list(pair, MEASURE_ASSIGNED, ref_assigned_count(job));
    double produced = model_job_measure(pair->model, job->id, MEASURE_PRODUCED);
    for (Measure measure = 0; MEASURES[measure].subject == OF_JOB; measure++) {
        if (MEASURES[measure].type == VALUE_ENGINES) continue;
        close_enough(pair, MEASURES[measure].name, run_job_measure(pair->run, job->id, measure),
                     model_job_measure(pair->model, job->id, measure), slack_of(measure, produced) + 1e-12);
    }
}

void differences_in_fleet(Run *run, const Model *model, Finding *finding) {
    const Pair *pair = &(Pair){run, model, finding, KIND_HUB, 0};
    FOR_EACH_ENGINE (engine, model) compare_tenants(&(Pair){run, model, finding, KIND_ENGINE, engine->id});
    double produced = model_fleet_measure(pair->model, MEASURE_PRODUCED);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        const MeasureInfo *info = &MEASURES[measure];
        if (info->subject == OF_ENGINE || (info->subject == OF_JOB && info->fold == FOLD_NONE)) continue;
        double figure = model_fleet_measure(pair->model, measure);
        close_enough(pair, info->name, run_fleet_measure(pair->run, measure), figure,
                     slack_of(measure, produced) * pair->model->job_count + 1e-9 * (1 + figure));
    }
}

void differences_in_state(Run *run, const Model *model, Finding *finding) {
    Pair fleet = {run, model, finding, KIND_HUB, 0};
    same(&fleet, "the time", run_now(run), model->now_ms);
    FOR_EACH_JOB (job, model) compare_job(&(Pair){run, model, finding, KIND_JOB, job->id}, job);
    g_autofree EngineUse *uses = ref_uses(model);
    FOR_EACH_ENGINE (engine, model)
        compare_engine(&(Pair){run, model, finding, KIND_ENGINE, engine->id}, engine, &uses[engine->id]);
}

static const Happening *next_placement(const GArray *log, guint *place) {
    while (*place < log->len) {
        const Happening *happening = &g_array_index(log, Happening, (*place)++);
        if (happening->type == HAPPENING_PLACE) return happening;
    }
    return NULL;
}

static char *describe_placement(const Scenario *scenario, const Happening *placement) {
    if (!placement) return g_strdup("nothing");
    return g_strdup_printf("%s #%u on %s by %s with %u ties",
                           scenario_name(scenario, KIND_JOB, placement->job), placement->instance,
                           scenario_name(scenario, KIND_ENGINE, placement->engine),
                           RULE_NAMES[placement->rule], placement->ties);
}

/* Placements must come in the same order. */
static void compare_placements(const GArray *heard, const Model *model, Finding *finding) {
    for (guint in_core = 0, in_model = 0;;) {
        const Happening *a = next_placement(heard, &in_core), *b = next_placement(model->log, &in_model);
        if (!a && !b) return;
        if (a && b && a->job == b->job && a->instance == b->instance && a->engine == b->engine &&
            a->rule == b->rule && a->ties == b->ties)
            continue;
        g_autofree char *core = describe_placement(model->scenario, a);
        g_autofree char *naive = describe_placement(model->scenario, b);
        finding_add(finding, "the core places %s where the model places %s", core, naive);
        return;
    }
}

/* The model names an engine only where the rules say which. */
static uint32_t count_like(const GArray *log, const Happening *warning, bool by_engine) {
    uint32_t count = 0;
    for (guint i = 0; i < log->len; i++) {
        const Happening *other = &g_array_index(log, Happening, i);
        count += other->type == HAPPENING_WARNING && other->warning == warning->warning &&
                 other->job == warning->job && other->fate == warning->fate &&
                 (!by_engine || other->engine == warning->engine);
    }
    return count;
}

/* Warnings may come in any order. */
static void compare_warnings(const GArray *of, const GArray *heard, const Model *model, Finding *finding) {
    for (guint i = 0; i < of->len; i++) {
        const Happening *warning = &g_array_index(of, Happening, i);
        if (warning->type != HAPPENING_WARNING) continue;
        bool by_engine = of == model->log && warning->engine != NO_ID;
        uint32_t core = count_like(heard, warning, by_engine),
                 naive = count_like(model->log, warning, by_engine);
        REQUIRE(finding, core == naive, "a step gives %u such %s warnings in the core and %u in the model",
                core, WARNINGS[warning->warning].code, naive);
    }
}

void differences_in_step(const GArray *heard, const Model *model, Finding *finding) {
    compare_placements(heard, model, finding);
    compare_warnings(model->log, heard, model, finding);
    compare_warnings(heard, heard, model, finding);
}

static void find_each_failure(const GArray *of, const GArray *among, const char *who, const Model *model,
                              Finding *finding) {
    for (guint i = 0; i < of->len; i++) {
        const ModelFailure *a = &g_array_index(of, ModelFailure, i);
        bool found = false;
        for (guint k = 0; k < among->len && !found; k++) {
            const ModelFailure *b = &g_array_index(among, ModelFailure, k);
            found = a->check == b->check && a->target.id == b->target.id && a->time_ms == b->time_ms;
        }
        REQUIRE(finding, found, "only the %s fails `%s` of %s at %" G_GINT64_FORMAT " ms", who,
                MEASURES[a->check->measure].name,
                scenario_name(model->scenario, a->target.kind, a->target.id), a->time_ms);
    }
}

void differences_in_checks(const GArray *failures, const Model *model, Finding *finding) {
    find_each_failure(failures, model->failures, "core", model, finding);
    find_each_failure(model->failures, failures, "model", model, finding);
}
