#include "output/timeline/filter.h"

#include "replay/inspect.h"

static bool *mark_ids(const Scenario *scenario, Kind kind, const IdArray *ids) {
    bool *marks = g_new0(bool, scenario_count(scenario, kind) + 1);
    ARRAY_FOR_EACH (id, *ids) marks[*id] = true;
    return marks;
}

void filter_init(TimelineFilter *filter, const Scenario *scenario, const IdArray *jobs,
                 const IdArray *engines) {
    *filter = (TimelineFilter){.step = 1};
    if (engines) {
        filter->chosen[KIND_ENGINE] = mark_ids(scenario, KIND_ENGINE, engines);
        filter->met_in_step = g_new0(uint64_t, scenario_count(scenario, KIND_JOB));
    }
    if (!jobs) return;
    filter->chosen[KIND_JOB] = mark_ids(scenario, KIND_JOB, jobs);
    ARRAY_FOR_EACH (job, *jobs) {
        SourceId source = scenario_job(scenario, *job)->source;
        if (source != NO_ID) ARRAY_PUSH(filter->scratch, source);
    }
    filter->chosen[KIND_SOURCE] = mark_ids(scenario, KIND_SOURCE, &filter->scratch);
}

void filter_clear(TimelineFilter *filter) {
    for (unsigned kind = 0; kind < NAMED_KINDS; kind++) g_free(filter->chosen[kind]);
    g_free(filter->met_in_step);
    ARRAY_FREE(filter->scratch);
}

static bool is_chosen(const TimelineFilter *filter, Kind kind, uint32_t id) {
    return id != NO_ID && (!filter->chosen[kind] || filter->chosen[kind][id]);
}

static bool hosts_chosen_job(TimelineFilter *filter, const Run *run, EngineId engine) {
    run_engine_jobs(run, engine, &filter->scratch);
    ARRAY_FOR_EACH (job, filter->scratch)
        if (is_chosen(filter, KIND_JOB, *job)) return true;
    return false;
}

static bool concerns_jobs(TimelineFilter *filter, const Run *run, const Happening *happening) {
    if (!filter->chosen[KIND_JOB]) return true;
    if (happening->job != NO_ID) return is_chosen(filter, KIND_JOB, happening->job);
    if (happening->engine != NO_ID) return hosts_chosen_job(filter, run, happening->engine);
    return is_chosen(filter, KIND_SOURCE, happening->source);
}

static bool concerns_engines(TimelineFilter *filter, const Happening *happening) {
    if (!filter->chosen[KIND_ENGINE]) return true;
    if (happening->engine == NO_ID)
        return happening->job != NO_ID && filter->met_in_step[happening->job] == filter->step;
    if (!is_chosen(filter, KIND_ENGINE, happening->engine) &&
        !is_chosen(filter, KIND_ENGINE, happening->from))
        return false;
    if (happening->job != NO_ID) filter->met_in_step[happening->job] = filter->step;
    return true;
}

bool filter_passes(TimelineFilter *filter, Run *run, const Happening *happening) {
    if (happening->type == HAPPENING_STEP_BEGIN) filter->step++;
    return concerns_engines(filter, happening) && concerns_jobs(filter, run, happening);
}

bool filter_includes(const TimelineFilter *filter, Target target) {
    if (target.kind == KIND_ENGINE)
        return is_chosen(filter, KIND_ENGINE, target.id) &&
               (filter->chosen[KIND_ENGINE] || !filter->chosen[KIND_JOB]);
    return is_chosen(filter, KIND_JOB, target.id) && (!filter->met_in_step || filter->met_in_step[target.id]);
}
