/* The keys of expectations, and the metrics. */
#include "reference/model/state.h"

#include <math.h>

static double share(Millis part_ms, Millis whole_ms) {
    return whole_ms ? (double)part_ms / (double)whole_ms : NAN;
}

static double record_measure(RecordFigures figures, Measure measure) {
    switch (measure) {
    case MEASURE_PRODUCED: return figures.produced;
    case MEASURE_READ: return figures.read;
    case MEASURE_DISTINCT: return figures.distinct;
    case MEASURE_DUPLICATES: return figures.duplicates;
    case MEASURE_SKIPPED: return figures.skipped;
    case MEASURE_BACKLOG: return figures.backlog;
    default: return figures.peak_backlog;
    }
}

double model_job_measure(const Model *model, JobId id, Measure measure) {
    const RefJob *job = &model->jobs[id];
    if (measure_counts_records(measure)) return record_measure(ref_records(model, job), measure);
    switch (measure) {
    case MEASURE_INSTANCES: return job->copies->len;
    case MEASURE_STATUS: return ref_status(model, job);
    case MEASURE_AVAILABILITY: return share(job->running_ms, job->wanted_ms);
    case MEASURE_FULL_STRENGTH: return share(job->full_strength_ms, job->wanted_ms);
    case MEASURE_LONGEST_OUTAGE: return (double)job->longest_outage_ms / SECOND_MS;
    case MEASURE_MOVES: return (double)job->moves;
    case MEASURE_COMPLETED: return (double)job->completed;
    case MEASURE_OFFSETS_LOST: return (double)job->offsets_lost;
    default: return (double)job->warnings[measure - MEASURE_OFFSET_LOSS];
    }
}

bool model_job_is_on(const Model *model, JobId job, Measure on_or_assigned, EngineId engine) {
    if (on_or_assigned == MEASURE_ON) return ref_copy_on(&model->jobs[job], engine) != NULL;
    return ref_instance_on(&model->jobs[job], engine) != NULL;
}

static bool is_responsive(const RefEngine *engine) {
    return engine->condition != ENGINE_UNREGISTERED && !engine->unresponsive;
}

double model_engine_measure(const Model *model, EngineId engine, Measure measure) {
    g_autofree EngineUse *uses = ref_uses(model);
    switch (measure) {
    case MEASURE_LOAD: return uses[engine].load;
    case MEASURE_USED_CPU: return (double)uses[engine].cpu / ONE_PERCENT;
    case MEASURE_USED_MEMORY: return (double)uses[engine].memory / ONE_PERCENT;
    case MEASURE_STATE: return model->engines[engine].condition;
    default: return is_responsive(&model->engines[engine]);
    }
}

/* Of all engines if `group` is NULL. */
static double skew(const Model *model, const Target *group, uint32_t count) {
    g_autofree EngineUse *uses = ref_uses(model);
    double highest = -INFINITY, lowest = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        EngineId engine = group ? group[i].id : i;
        if (!is_responsive(&model->engines[engine])) continue;
        highest = fmax(highest, uses[engine].load);
        lowest = fmin(lowest, uses[engine].load);
    }
    return fmax(highest - lowest, 0);
}

static double fold(const Model *model, Measure measure) {
    double total = measure == MEASURE_REFUSED ? (double)model->refused_elsewhere : 0, wanted_ms = 0;
    FOR_EACH_JOB (job, model) {
        double figure = model_job_measure(model, job->id, measure);
        wanted_ms += (double)job->wanted_ms;
        if (MEASURES[measure].fold == FOLD_SUM) total += figure;
        else if (MEASURES[measure].fold == FOLD_HIGHEST) total = fmax(total, figure);
        else if (job->wanted_ms) total += figure * (double)job->wanted_ms;
    }
    if (MEASURES[measure].fold != FOLD_BY_WANTED_TIME) return total;
    return wanted_ms ? total / wanted_ms : NAN;
}

double model_fleet_measure(const Model *model, Measure measure) {
    switch (measure) {
    case MEASURE_SKEW: return skew(model, NULL, model->engine_count);
    case MEASURE_PEAK_LOAD: return model->peak_load;
    case MEASURE_ENGINE_HOURS: return model->engine_hours;
    case MEASURE_COST: return model->cost;
    default: return fold(model, measure);
    }
}

/* R5. The nudge takes a half that arithmetic has left just short upwards too. */
static double whole(double records) {
    return floor(records + 0.5 + 1e-6);
}

static double whole_records(const Model *model, JobId job, Measure measure) {
    RecordFigures exact = ref_records(model, &model->jobs[job]);
    if (measure == MEASURE_DUPLICATES) return fmax(0, whole(exact.read) - whole(exact.distinct));
    if (measure == MEASURE_BACKLOG)
        return fmax(0, whole(exact.produced) - whole(exact.distinct) - whole(exact.skipped));
    return whole(record_measure(exact, measure));
}

static bool list_is_equal(const Model *model, const Check *check, JobId job) {
    Span list = check->value.list;
    uint32_t on = 0;
    FOR_EACH_ENGINE (engine, model) on += model_job_is_on(model, job, check->measure, engine->id);
    for (uint32_t i = 0; i < list.count; i++)
        if (!model_job_is_on(model, job, check->measure, model->scenario->engine_lists.at[list.first + i]))
            return false;
    return on == list.count;
}

static double actual_of(const Model *model, const Statement *statement, Measure measure, Target target) {
    if (measure == MEASURE_SKEW)
        return skew(model, model->scenario->targets.at + statement->targets.first, statement->targets.count);
    if (target.kind == KIND_ENGINE) return model_engine_measure(model, target.id, measure);
    if (measure_counts_records(measure)) return whole_records(model, target.id, measure);
    return model_job_measure(model, target.id, measure);
}

static bool has_failed(const Model *model, const Check *check, Target target) {
    for (guint i = 0; i < model->failures->len; i++) {
        const ModelFailure *failure = &g_array_index(model->failures, ModelFailure, i);
        if (failure->check == check && failure->target.id == target.id) return true;
    }
    return false;
}

static void check_target(Model *model, const Statement *statement, const Check *check, Target target) {
    if (statement->form == FORM_ALWAYS && has_failed(model, check, target)) return;
    bool is_list = MEASURES[check->measure].type == VALUE_ENGINES;
    double actual = is_list ? NAN : actual_of(model, statement, check->measure, target);
    if (statement->form == FORM_ALWAYS && !is_list && isnan(actual) && !model->is_finished) return;
    if (is_list ? list_is_equal(model, check, target.id) == (check->comparison == IS_EQUAL)
                : comparison_holds(actual, check->comparison, check->value.real))
        return;
    ModelFailure failure = {statement, check, target, model->now_ms, actual};
    g_array_append_val(model->failures, failure);
}

void ref_expect(Model *model, const Statement *statement) {
    for (uint32_t i = 0; i < statement->targets.count; i++) {
        for (uint32_t k = 0; k < statement->details.count; k++) {
            const Check *check = &model->scenario->checks.at[statement->details.first + k];
            if (check->measure != MEASURE_SKEW || i == 0)
                check_target(model, statement, check,
                             model->scenario->targets.at[statement->targets.first + i]);
        }
    }
}
