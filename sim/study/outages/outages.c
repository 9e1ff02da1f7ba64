#include "study/outages/outages.h"

#include "replay/inspect.h"
#include "study/chance.h"
#include "study/outages/engine_sets.h"

#include <omp.h>
#include <stdlib.h>

/* A trial copies the fleet, so its work is the number of engines and jobs. This much takes about a second. */
#define WORK_BUDGET 3e7
enum { FEWEST_PLACEMENTS = 3, USUAL_PLACEMENTS = 20, FEWEST_SAMPLED = 1000, USUAL_CASES = 20000 };
/* Cases times engines in each, and cases times placements: both are held in memory. */
#define MAX_CELLS 2e7

typedef struct {
    Outages *outages;
    const OutageQuestion *question;
    const Effort *effort;
    Millis script_ms;  /* up to which the scenario's lines act */
    OutageCases cases; /* those asked for, and then any single engines */
    uint32_t asked;
    Damage *damages;        /* by case, then by placement */
    Trial *trials;          /* by thread */
    ExposedJob *exposure;   /* by job */
    atomic_bool *went_down; /* by job, in this placement */
} Study;

static Millis last_step_of(const Scenario *scenario, const Statement *statement) {
    const Timing *timing = &scenario->timings.at[statement->timing];
    double time_ms = (double)statement->at_ms;
    if (scenario->end_ms != NO_TIME && statement->at_ms > scenario->end_ms) return 0;
    if (statement->form == FORM_EVERY)
        time_ms = (double)(scenario->end_ms - (scenario->end_ms - statement->at_ms) % timing->period_ms);
    if (timing->stagger_ms != NO_TIME) time_ms += (double)timing->stagger_ms * (statement->targets.count - 1);
    if (timing->lasts.kind != DISTRIBUTION_NONE) time_ms += timing->lasts.mean_ms;
    return (Millis)MIN(time_ms, (double)(scenario->end_ms == NO_TIME ? MAX_TIME_MS : scenario->end_ms));
}

Millis outages_default_time(const Scenario *scenario) {
    Millis last_ms = 0;
    ARRAY_FOR_EACH (statement, scenario->statements)
        if (statement->verb != NO_VERB && statement->form != FORM_RANDOM && statement->targets.count)
            last_ms = MAX(last_ms, last_step_of(scenario, statement));
    return last_ms;
}

static bool awaits_timeout(const Run *run, EngineCondition silence) {
    for (EngineId engine = 0; engine < scenario_count(run_scenario(run), KIND_ENGINE); engine++) {
        EngineView view = run_engine(run, engine);
        if (view.condition == silence && !(view.blocks & BLOCK_UNRESPONSIVE)) return true;
    }
    return false;
}

/* With no time given, the hub first notices every silence: a job that has yet to fail over could not break.
 */
static Run *place(const Study *study, uint32_t placement) {
    Run *run = run_new(study->outages->scenario, &(RunOptions){.number = FIRST_RUN + placement});
    run_advance(run, study->script_ms);
    if (study->question->at_ms == NO_TIME &&
        (awaits_timeout(run, ENGINE_DOWN) || awaits_timeout(run, ENGINE_CUT))) {
        run_drop_script(run);
        run_finish(run);
    }
    return run;
}

static bool can_lose(const Run *run, EngineId engine, LabelId label) {
    EngineView view = run_engine(run, engine);
    return (view.condition == ENGINE_UP || view.condition == ENGINE_CUT) &&
           (label == NO_ID || label_sets_has(run_label_sets(run), view.settings->labels, label));
}

/* Appends the engines that can be lost in some placement. Only random events make placements differ in that.
 */
static void find_candidates(const Study *study, const Run *first, LabelId label, IdArray *engines) {
    const Scenario *scenario = study->outages->scenario;
    uint32_t count = scenario_count(scenario, KIND_ENGINE);
    uint32_t placements = study->question->placements ? study->question->placements : USUAL_PLACEMENTS;
    if (!chance_in_events(scenario)) placements = 1;
    g_autofree bool *found = g_new0(bool, count);
    for (uint32_t placement = 0, missing = count; placement < placements && missing; placement++) {
        g_autoptr(Run) later = placement ? place(study, placement) : NULL;
        for (EngineId engine = 0; engine < count; engine++) {
            if (found[engine] || !can_lose(later ? later : first, engine, label)) continue;
            found[engine] = true;
            missing--;
        }
    }
    for (EngineId engine = 0; engine < count; engine++)
        if (found[engine]) ARRAY_PUSH(*engines, engine);
}

static double trials_in_budget(const Scenario *scenario) {
    return WORK_BUDGET / (scenario_count(scenario, KIND_ENGINE) + scenario_count(scenario, KIND_JOB));
}

static void add_sets(Study *study, const IdArray *sets, uint32_t size) {
    for (uint32_t first = 0; first < sets->count; first += size) {
        OutageCase added = {.label = NO_ID};
        for (uint32_t i = 0; i < size; i++) ARRAY_PUSH(added.engines, sets->at[first + i]);
        ARRAY_PUSH(study->cases, added);
    }
}

static char *list_engine_cases(Study *study, const Run *first, const IdArray *candidates) {
    Outages *outages = study->outages;
    if (outages->lose > candidates->count)
        return g_strdup_printf("--lose %u is more than the fleet has at that time: %u running engine%s",
                               outages->lose, candidates->count, candidates->count == 1 ? "" : "s");
    double most = CLAMP(trials_in_budget(outages->scenario), FEWEST_SAMPLED, USUAL_CASES);
    if (outages->lose == 1) most = candidates->count;
    if (study->question->most_cases) most = study->question->most_cases;
    IdArray sets = {0};
    engine_sets_choose(first, candidates, outages->lose, (uint32_t)MIN(most, MAX_CELLS / outages->lose),
                       &sets);
    add_sets(study, &sets, outages->lose);
    ARRAY_FREE(sets);
    outages->possible_cases = engine_sets_count(candidates->count, outages->lose);
    study->asked = study->cases.count;
    if (outages->lose > 1) add_sets(study, candidates, 1);
    return NULL;
}

static char *list_label_cases(Study *study, const Run *first) {
    ARRAY_FOR_EACH (label, study->question->labels) {
        OutageCase added = {.label = *label};
        find_candidates(study, first, *label, &added.engines);
        if (!added.engines.count)
            return g_strdup_printf("--lose-label: no running engine has the label `%s` at that time",
                                   study->outages->scenario->label_names.at[*label]);
        ARRAY_PUSH(study->cases, added);
    }
    study->outages->possible_cases = study->asked = study->cases.count;
    return NULL;
}

static char *list_cases(Study *study, const Run *first) {
    IdArray candidates = {0};
    find_candidates(study, first, NO_ID, &candidates);
    study->outages->engines = candidates.count;
    char *error =
        study->outages->lose ? list_engine_cases(study, first, &candidates) : list_label_cases(study, first);
    ARRAY_FREE(candidates);
    return error;
}

static uint32_t choose_placements(const Study *study, const Run *first) {
    if (!chance_in_run(first)) return 1;
    double affordable = trials_in_budget(study->outages->scenario) / study->cases.count;
    double wanted = study->question->placements;
    if (wanted == 0) wanted = CLAMP(affordable, FEWEST_PLACEMENTS, USUAL_PLACEMENTS);
    return (uint32_t)MIN(wanted, MAX_CELLS / study->cases.count);
}

static void try_case(Study *study, const Baseline *baseline, uint32_t placement, uint32_t place_of_case) {
    Trial *trial = &study->trials[omp_get_thread_num()];
    OutageCase *tried = &study->cases.at[place_of_case];
    Damage damage = trial_lose(trial, baseline, &tried->engines);
    study->damages[(size_t)place_of_case * study->outages->placements + placement] = damage;
    tried->fatal += damage.down > 0;
    ARRAY_FOR_EACH (job, trial->down)
        atomic_store_explicit(&study->went_down[*job], true, memory_order_relaxed);
    if (placement && damage_compare(&damage, &tried->worst) >= 0) return;
    tried->worst = damage;
    tried->worst_run = FIRST_RUN + placement;
    ARRAY_ASSIGN(tried->down, trial->down);
    ARRAY_ASSIGN(tried->left_short, trial->left_short);
}

/* Takes the run over. */
static void try_placement(Study *study, Run *run, uint32_t placement) {
    Outages *outages = study->outages;
    g_autoptr(Baseline) baseline = baseline_new(run);
    uint32_t count = study->cases.count;
#pragma omp parallel for schedule(dynamic) num_threads(effort_threads(study->effort)) if (count > 8)
    for (uint32_t i = 0; i < count; i++) {
        try_case(study, baseline, placement, i);
        uint64_t done = (uint64_t)placement * count + i;
        if (!omp_get_thread_num())
            effort_report(study->effort, (double)done / count / outages->placements, done);
    }
    uint32_t running = 0;
    for (JobId job = 0; job < scenario_count(outages->scenario, KIND_JOB); job++) {
        JobView view = run_job(run, job);
        running += view.copies > 0;
        outages->has_orphans |= view.orphans > 0;
        if (atomic_exchange(&study->went_down[job], false))
            study->exposure[job] =
                (ExposedJob){job, view.settings->failover, study->exposure[job].placements + 1};
    }
    outages->running_jobs = MAX(outages->running_jobs, running);
    outages->awaits_timeout |= awaits_timeout(run, ENGINE_DOWN);
}

static int compare_damages(const void *left, const void *right) {
    return damage_compare(left, right);
}

static int compare_cases(const void *left, const void *right, void *unused) {
    (void)unused;
    const OutageCase *a = left, *b = right;
    int order = damage_compare(&a->worst, &b->worst);
    return order ? order : damage_compare(&a->typical, &b->typical);
}

static void keep_case(OutageCases *kept, const OutageCase *original) {
    OutageCase copy = *original;
    copy.engines = copy.down = copy.left_short = (IdArray){0};
    ARRAY_ASSIGN(copy.engines, original->engines);
    ARRAY_ASSIGN(copy.down, original->down);
    ARRAY_ASSIGN(copy.left_short, original->left_short);
    ARRAY_PUSH(*kept, copy);
}

static void rank_cases(Study *study) {
    Outages *outages = study->outages;
    for (uint32_t i = 0; i < study->cases.count; i++) {
        OutageCase *tried = &study->cases.at[i];
        Damage *damages = &study->damages[(size_t)i * outages->placements];
        qsort(damages, outages->placements, sizeof *damages, compare_damages);
        tried->typical = damages[(outages->placements - 1) / 2];
        if (tried->fatal && outages->lose && tried->engines.count == 1)
            keep_case(&outages->single_points, tried);
        if (i >= study->asked) continue;
        keep_case(&outages->cases, tried);
        outages->fatal_cases += tried->fatal > 0;
    }
    /* This sort is stable, so equal cases stay in the order of the file. */
    g_qsort_with_data(outages->cases.at, (int)outages->cases.count, sizeof(OutageCase), compare_cases, NULL);
    g_qsort_with_data(outages->single_points.at, (int)outages->single_points.count, sizeof(OutageCase),
                      compare_cases, NULL);
}

/* Takes the first placement's run over. */
static void try_all(Study *study, Run *first) {
    Outages *outages = study->outages;
    uint32_t jobs = scenario_count(outages->scenario, KIND_JOB);
    int threads = effort_threads(study->effort);
    outages->placements = choose_placements(study, first);
    study->damages = g_new(Damage, (size_t)study->cases.count * outages->placements);
    study->trials = g_new0(Trial, (size_t)threads);
    study->exposure = g_new0(ExposedJob, jobs);
    study->went_down = g_new0(atomic_bool, jobs);

    for (uint32_t placement = 0; placement < outages->placements; placement++)
        try_placement(study, placement ? place(study, placement) : first, placement);
    rank_cases(study);
    for (JobId job = 0; job < jobs; job++)
        if (study->exposure[job].placements) ARRAY_PUSH(outages->exposed, study->exposure[job]);
    for (int thread = 0; thread < threads; thread++) trial_clear(&study->trials[thread]);
    g_free(study->damages);
    g_free(study->trials);
    g_free(study->exposure);
    g_free(study->went_down);
}

static void free_cases(OutageCases *cases) {
    ARRAY_FOR_EACH (freed, *cases) {
        ARRAY_FREE(freed->engines);
        ARRAY_FREE(freed->down);
        ARRAY_FREE(freed->left_short);
    }
    ARRAY_FREE(*cases);
}

Outages *outages_study(const Scenario *scenario, const OutageQuestion *question, const Effort *effort,
                       char **error) {
    g_autoptr(Outages) outages = g_new0(Outages, 1);
    outages->scenario = scenario;
    outages->lose = question->lose;

    Study study = {.outages = outages, .question = question, .effort = effort};
    study.script_ms = question->at_ms == NO_TIME ? outages_default_time(scenario) : question->at_ms;
    g_autoptr(Run) first = place(&study, 0);
    outages->at_ms = run_now(first);
    *error = list_cases(&study, first);
    if (!*error) try_all(&study, g_steal_pointer(&first));
    free_cases(&study.cases);
    return *error ? NULL : g_steal_pointer(&outages);
}

void outages_free(Outages *outages) {
    free_cases(&outages->cases);
    free_cases(&outages->single_points);
    ARRAY_FREE(outages->exposed);
    g_free(outages);
}
