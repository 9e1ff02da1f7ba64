/* The state of engines, jobs and instances. Their measures are in measure.c. */
#include "replay/state.h"

const Scenario *run_scenario(const Run *run) {
    return run->scenario;
}

Millis run_now(const Run *run) {
    return run->hub.now_ms;
}

const LabelSets *run_label_sets(const Run *run) {
    return &run->hub.labels;
}

RunCounts run_counts(const Run *run) {
    RunCounts counts = run->counts;
    counts.queue_contests = run->hub.chooser.queue_contests;
    counts.lines_done = run->next_scheduled;
    return counts;
}

EngineView run_engine(const Run *run, EngineId id) {
    const Engine *engine = &run->hub.engines.at[id];
    return (EngineView){engine_settings(&run->hub, id), engine->condition, engine->use, engine->blocks};
}

JobView run_job(const Run *run, JobId id) {
    const Job *job = &run->hub.jobs.at[id];
    return (JobView){
        .settings = job_settings(&run->hub, job),
        .status = job_status(job),
        .wanted = job->wanted,
        .holds_no_position = job->holds_no_position,
        .gave_up = job->gave_up,
        .copies = job->running + job->orphans,
        .orphans = job->orphans,
        .assigned = job->assigned,
        .healthy = job->assigned - job->troubled,
        .highest_number = job->instances.count,
    };
}

InstanceView run_instance(const Run *run, JobId id, uint32_t number) {
    const Job *job = &run->hub.jobs.at[id];
    Instance instance =
        number <= job->instances.count ? *job_instance(&run->hub, job, number) : (Instance){0};
    return (InstanceView){
        .engine = instance.state & INSTANCE_ASSIGNED ? instance.engine : NO_ID,
        .last_engine = instance.state & INSTANCE_HAS_OFFSET ? instance.engine : NO_ID,
        .running = instance.state & INSTANCE_RUNNING,
        .failed = instance.state & INSTANCE_FAILED,
        .stranded = instance.state & INSTANCE_STRANDED,
    };
}

uint32_t run_failed_in_place(const Run *run, JobId id) {
    const Job *job = &run->hub.jobs.at[id];
    uint32_t count = 0;
    if (job->failover) return 0;
    FOR_EACH_INSTANCE (instance, &run->hub, job)
        count += (instance->state & INSTANCE_TROUBLED) == INSTANCE_FAILED;
    return count;
}

void run_job_engines(const Run *run, JobId id, Measure measure, IdArray *engines) {
    const Hub *hub = &run->hub;
    const Job *job = &hub->jobs.at[id];
    engines->count = 0;
    FOR_EACH_INSTANCE (instance, hub, job)
        if (instance->state & (measure == MEASURE_ON ? INSTANCE_RUNNING : INSTANCE_ASSIGNED))
            ARRAY_PUSH(*engines, instance->engine);
    uint32_t orphan = measure == MEASURE_ON && job->orphans ? hub->troubles.at[id].first_orphan : 0;
    for (; orphan; orphan = hub->orphans.at[orphan].next_of_job)
        ARRAY_PUSH(*engines, hub->orphans.at[orphan].engine);
    ids_sort(engines);
}

void run_engine_jobs(const Run *run, EngineId id, IdArray *jobs) {
    const Hub *hub = &run->hub;
    seats_list(&hub->seats, &hub->engines.at[id].seating, jobs);
    ARRAY_FOR_EACH (each, *jobs) *each = hub->instances.at[*each].job;
    for (uint32_t orphan = hub->engine_details.at[id].first_orphan; orphan;
         orphan = hub->orphans.at[orphan].next_on_engine)
        if (!(hub_verdict(hub, hub->orphans.at[orphan].job, id) & BLOCK_HAS_INSTANCE))
            ARRAY_PUSH(*jobs, hub->orphans.at[orphan].job);
    ids_sort(jobs);
}

unsigned run_verdict(const Run *run, JobId job, EngineId engine) {
    return hub_verdict(&run->hub, job, engine);
}

Census run_census(Run *run, JobId job) {
    const Hub *hub = &run->hub;
    Census census = index_census(&hub->index, hub->jobs.at[job].pool);
    census.unregistered = hub->engines.count - hub->registered;
    census.unmatched = hub->registered - census.unresponsive - census.over_threshold - census.available;
    return census;
}
