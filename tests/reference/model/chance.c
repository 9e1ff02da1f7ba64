/* Which stream each draw comes from. Only this is agreed with the core, so that both have the same luck. */
#include "reference/model/state.h"

static Stream stream_of(const Model *model, uint64_t purpose, const char *name) {
    return stream_for(model->hub.seed, model->options.number, purpose, name);
}

void ref_seed(Model *model) {
    model->tie_draws = stream_of(model, STREAM_TIES, "");
    model->queue_draws = stream_of(model, STREAM_QUEUE, "");
    FOR_EACH_JOB (job, model)
        job->duration_draws =
            stream_of(model, STREAM_DURATIONS, scenario_name(model->scenario, KIND_JOB, job->id));
}

Stream ref_line_draws(const Model *model, const Timing *timing, Target target) {
    const char *name = timing->together ? "" : scenario_name(model->scenario, target.kind, target.id);
    return stream_of(model, STREAM_LINES + timing->random_place, name);
}
