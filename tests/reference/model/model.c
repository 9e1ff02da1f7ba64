/* The state at time 0. */
#include "reference/model/state.h"

static RefEngine new_engine(const Scenario *scenario, EngineId id) {
    bool later = scenario->joins_later.at[id];
    EngineSettings settings = later ? ENGINE_DEFAULTS : *scenario_engine(scenario, id);
    return (RefEngine){.id = id,
                       .settings = settings,
                       .labels = label_mask(&scenario->label_sets, settings.labels),
                       .condition = later ? ENGINE_UNREGISTERED : ENGINE_UP,
                       .timeout_at_ms = NEVER};
}

static RefJob new_job(const Scenario *scenario, JobId id) {
    return (RefJob){.id = id,
                    .settings = *scenario_job(scenario, id),
                    .labels = label_mask(&scenario->label_sets, scenario_job(scenario, id)->labels),
                    .instances = g_ptr_array_new_with_free_func(g_free),
                    .copies = g_ptr_array_new_with_free_func(g_free),
                    .failures_on = g_new0(uint32_t, scenario_count(scenario, KIND_ENGINE) + 1)};
}

Model *model_new(const Scenario *scenario, const ModelOptions *options) {
    g_assert(scenario->label_names.count <= MODEL_MAX_LABELS);
    Model *model = g_new(Model, 1);
    *model = (Model){.scenario = scenario,
                     .options = *options,
                     .hub = scenario->hub,
                     .end_ms = scenario->end_ms == NO_TIME ? NEVER : scenario->end_ms,
                     .is_scripted = true,
                     .engine_count = scenario_count(scenario, KIND_ENGINE),
                     .job_count = scenario_count(scenario, KIND_JOB),
                     .source_count = scenario_count(scenario, KIND_SOURCE),
                     .log = g_array_new(false, false, sizeof(Happening)),
                     .failures = g_array_new(false, false, sizeof(ModelFailure))};
    model->engines = g_new(RefEngine, model->engine_count + 1);
    model->sources = g_new0(RefSource, model->source_count + 1);
    model->jobs = g_new(RefJob, model->job_count + 1);
    for (EngineId id = 0; id < model->engine_count; id++) model->engines[id] = new_engine(scenario, id);
    for (SourceId id = 0; id < model->source_count; id++)
        model->sources[id].settings = *scenario_source(scenario, id);
    for (JobId id = 0; id < model->job_count; id++) {
        model->jobs[id] = new_job(scenario, id);
        ref_reading_new(model, &model->jobs[id]);
    }
    ref_seed(model);
    ref_plan_script(model);
    ref_note_peak_load(model);
    return model;
}

void model_free(Model *model) {
    FOR_EACH_JOB (job, model) {
        g_ptr_array_unref(job->instances);
        g_ptr_array_unref(job->copies);
        g_free(job->failures_on);
        ref_reading_free(job);
    }
    g_free(model->engines);
    g_free(model->jobs);
    g_free(model->sources);
    g_ptr_array_unref(model->agenda);
    g_array_unref(model->log);
    g_array_unref(model->failures);
    g_free(model);
}
