/* A scenario's declarations as the state of time 0. */
#include "replay/state.h"

static void add_engines(Run *run) {
    const Scenario *scenario = run->scenario;
    for (EngineId id = 0; id < scenario_count(scenario, KIND_ENGINE); id++) {
        bool joins_later = scenario->joins_later.at[id];
        hub_add_engine(&run->hub, id, joins_later ? &ENGINE_DEFAULTS : scenario_engine(scenario, id),
                       !joins_later);
    }
    hub_index_engines(&run->hub, &run->arrays, scenario->label_names.count);
}

static uint32_t room_for(const Scenario *scenario, int64_t instances) {
    return (uint32_t)(instances == AUTO_SCALE ? MAX(scenario->hub.autoscale_limit, 1) : instances);
}

/* What the job's settings, or an event's, may come to need. */
static void foresee(const Scenario *scenario, JobOutlook *outlook, Key key, Value value) {
    if (key == KEY_INSTANCES)
        outlook->most_instances = MAX(outlook->most_instances, room_for(scenario, value.whole));
    if (key == KEY_ON) outlook->most_instances = MAX(outlook->most_instances, value.list.count);
    if (key == KEY_DURATION) outlook->timed |= value.whole != NO_ID;
}

static void foresee_events(const Scenario *scenario, JobOutlook *outlooks) {
    ARRAY_FOR_EACH (statement, scenario->statements) {
        if (statement->verb != VERB_EDIT && statement->verb != VERB_START) continue;
        for (uint32_t i = 0; i < statement->details.count; i++) {
            const Setting *setting = &scenario->settings.at[statement->details.first + i];
            for (uint32_t place = 0; place < statement->targets.count; place++)
                foresee(scenario, &outlooks[scenario->targets.at[statement->targets.first + place].id],
                        setting->key, setting->value);
        }
    }
}

static bool holds_no_position(const Scenario *scenario, SourceId source) {
    if (source == NO_ID) return false;
    return scenario_source(scenario, source)->kind == SOURCE_PARTITIONED ||
           scenario_source(scenario, source)->kind == SOURCE_PUSH;
}

static void add_jobs(Run *run) {
    const Scenario *scenario = run->scenario;
    uint32_t count = scenario_count(scenario, KIND_JOB);
    g_autofree JobOutlook *outlooks = g_new0(JobOutlook, count + 1);
    foresee_events(scenario, outlooks);
    for (JobId id = 0; id < count; id++) {
        const JobSettings *settings = scenario_job(scenario, id);
        foresee(scenario, &outlooks[id], KEY_INSTANCES, (Value){.whole = settings->instances});
        foresee(scenario, &outlooks[id], KEY_DURATION, (Value){.whole = settings->duration});
        outlooks[id].holds_no_position = holds_no_position(scenario, settings->source);
        hub_add_job(&run->hub, id, scenario->declared[KIND_JOB].at[id].settings, outlooks[id]);
    }
    hub_make_instances(&run->hub);

    ARRAY_ENROL(&run->arrays, run->duration_draws, run->hub.has_timed_jobs ? count : 0);
    for (JobId id = 0; id < run->duration_draws.count; id++)
        run->duration_draws.at[id] = stream_for(scenario->hub.seed, run->options.number, STREAM_DURATIONS,
                                                scenario_name(scenario, KIND_JOB, id));
}

/* R2: by default, the engines that match the job as both are first declared or joined. */
static void list_matching(const Scenario *scenario, LabelSetId labels, IdArray *engines) {
    for (EngineId id = 0; id < scenario_count(scenario, KIND_ENGINE); id++)
        if (label_sets_match(&scenario->label_sets, scenario_engine(scenario, id)->labels, labels))
            ARRAY_PUSH(*engines, id);
}

/* `matching` remembers the engines of each label set, since many jobs share one. */
static void add_local_streams(Run *run, const JobSettings *job, IdArray *matching) {
    const Scenario *scenario = run->scenario;
    Span on = scenario_source(scenario, job->source)->on;
    IdArray *engines = on.first == ON_MATCHING_ENGINES ? &matching[job->labels] : &run->engine_list;
    if (on.first != ON_MATCHING_ENGINES) {
        engines->count = 0;
        for (uint32_t i = 0; i < on.count; i++) ARRAY_PUSH(*engines, scenario->engine_lists.at[on.first + i]);
        ids_sort(engines);
    } else if (!engines->count) {
        list_matching(scenario, job->labels, engines);
    }
    ARRAY_FOR_EACH (engine, *engines)
        records_add_local_stream(&run->records, *engine, !scenario->joins_later.at[*engine]);
}

static void add_readers(Run *run) {
    const Scenario *scenario = run->scenario;
    records_init(&run->records, &run->arrays, scenario->hub.report_interval_ms);
    if (!scenario_count(scenario, KIND_SOURCE)) return;
    for (SourceId id = 0; id < scenario_count(scenario, KIND_SOURCE); id++)
        records_add_source(&run->records, scenario_source(scenario, id));

    g_autofree IdArray *matching = g_new0(IdArray, scenario->label_sets.sets.count);
    ARRAY_FOR_EACH (job, run->hub.jobs) {
        const JobSettings *settings = job_settings(&run->hub, job);
        if (settings->source == NO_ID) continue;
        records_add_job(&run->records, job_id(&run->hub, job), settings->source, job->instances);
        if (scenario_source(scenario, settings->source)->kind == SOURCE_LOCAL)
            add_local_streams(run, settings, matching);
    }
    for (uint32_t set = 0; set < scenario->label_sets.sets.count; set++) ARRAY_FREE(matching[set]);
}

void run_set_up(Run *run) {
    const Scenario *scenario = run->scenario;
    ARRAY_ENROL(&run->arrays, run->jobs_told, 0);
    ARRAY_ENROL(&run->arrays, run->engines_told, 0);
    ARRAY_ENROL(&run->arrays, run->engine_list, 0);
    spells_init(&run->spells, &run->arrays);
    always_init(&run->watches, &run->arrays);
    hub_init(&run->hub, &run->arrays,
             &(HubSetup){
                 .settings = &scenario->hub,
                 .labels = &scenario->label_sets,
                 .label_count = scenario->label_names.count,
                 .engine_count = scenario_count(scenario, KIND_ENGINE),
                 .job_count = scenario_count(scenario, KIND_JOB),
                 .job_settings = scenario->job_settings.at,
                 .job_settings_count = scenario->job_settings.count,
                 .run = run->options.number,
                 .queue_shuffle = run->options.queue_shuffle,
             });
    add_engines(run);
    add_jobs(run);
    add_readers(run);
    meters_init(&run->meters, &run->arrays, &run->hub);
    lines_schedule_repeats(run);
    announce_from_now(run);
}
