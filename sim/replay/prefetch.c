/* In a large fleet nearly every step would begin with cache misses. Asking early, and for many jobs at once,
 * hides them. Each pass over a batch asks for what the next pass reads. Nothing here changes a result. */
#include "replay/state.h"

enum {
    /* Fewer than these stay in the cache anyway. */
    MANY_JOBS = 2000,
    MANY_ENGINES = 2000,
    /* The processor follows longer runs by itself. */
    MOST_ITEMS = 8,
    FEW_INSTANCES = 4,
    LINES_AHEAD = 8,
    BATCH = 64,
};

static const Reader *reader_of(const Records *records, JobId job) {
    return &records->readers.at[records_reader_id(records, job)];
}

static void prefetch_reading(const Records *records, const Reader *reader) {
    size_t items = MIN(reader->copy_room, MOST_ITEMS);
    if (!items) return;
    prefetch_bytes(&records->sources.at[reader->source], sizeof(Source));
    prefetch_bytes(&records->copies.at[reader->copy_places.first], items * sizeof(Copy));
    if (reader->kind == SOURCE_PARTITIONED)
        prefetch_bytes(&records->lags.at[reader->streams.first], MOST_ITEMS * sizeof(double));
    if (reader->kind == SOURCE_SHARED)
        prefetch_bytes(&records->streams.at[reader->streams.first], sizeof(RecordStream));
    if (reader->kind == SOURCE_SHARED || reader->kind == SOURCE_LOCAL)
        prefetch_bytes(&records->offsets.at[reader->first_offset], items * sizeof(Offset));
}

static void prefetch_local_streams(const Records *records, const Reader *reader) {
    if (reader->kind != SOURCE_LOCAL) return;
    for (uint32_t i = 0; i < MIN(reader->copy_places.count, MOST_ITEMS); i++) {
        uint32_t stream = records->copies.at[reader->copy_places.first + i].stream;
        if (stream != NO_ID) prefetch_bytes(&records->streams.at[stream], sizeof(RecordStream));
    }
}

static void prefetch_jobs(const Run *run, const JobId *jobs, uint32_t count) {
    const Records *records = &run->records;
    for (uint32_t i = 0; i < count; i++) prefetch(&run->hub.jobs.at[jobs[i]]);
    if (!records->reader_of_job.count) return;
    for (uint32_t i = 0; i < count; i++)
        prefetch_bytes(job_settings(&run->hub, &run->hub.jobs.at[jobs[i]]), sizeof(JobSettings));
    for (uint32_t i = 0; i < count; i++) prefetch_bytes(reader_of(records, jobs[i]), sizeof(Reader));
    for (uint32_t i = 0; i < count; i++) prefetch_reading(records, reader_of(records, jobs[i]));
    for (uint32_t i = 0; i < count; i++) prefetch_local_streams(records, reader_of(records, jobs[i]));
}

/* The first few instances of each job; always as many, since a loop of unknown length would be mispredicted.
 */
static void prefetch_engines(const Hub *hub, const JobId *jobs, uint32_t job_count) {
    const Instance *instances[(BATCH + 1) * FEW_INSTANCES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < job_count; i++) {
        Span own = hub->jobs.at[jobs[i]].instances;
        for (uint32_t k = 0; k < FEW_INSTANCES; k++)
            instances[count + k] = &hub->instances.at[own.first + MIN(k, own.count)];
        count += MIN(own.count, FEW_INSTANCES);
    }
    for (uint32_t i = 0; i < count; i++) prefetch(&hub->engines.at[instances[i]->engine]);
}

/* A `random` line's timer carries where its job's instances are, so that they need not wait for the job. */
static void foresee_timers(void *context, const Timer *timers, uint32_t timer_count) {
    const Run *run = context;
    const Hub *hub = &run->hub;
    JobId jobs[BATCH];
    uint32_t count = 0;
    for (const Timer *timer = timers; timer < timers + MIN(timer_count, BATCH); timer++) {
        Target target = {.packed = timer->subject};
        if (target.kind != KIND_JOB) continue;
        jobs[count++] = target.id;
        prefetch_bytes(&hub->instances.at[timer->whereabouts], FEW_INSTANCES * sizeof(Instance));
    }
    prefetch_jobs(run, jobs, count);
    if (hub->engines.count >= MANY_ENGINES) prefetch_engines(hub, jobs, count);
}

/* What a job needs besides when its engine is in trouble. */
static void prefetch_trouble(const Run *run, JobId job) {
    const Hub *hub = &run->hub;
    const Measure likely[] = {MEASURE_OFFSET_LOSS, MEASURE_MOVES};
    for (size_t i = 0; i < G_N_ELEMENTS(likely); i++) {
        uint32_t tally = likely[i] - (Measure)FIRST_TALLY;
        if (hub->tallies[tally].count) prefetch(&hub->tallies[tally].at[job]);
    }
    prefetch(&hub->waitlist.ticket_of_job.at[job]);
    prefetch_bytes(&run->meters.downtimes.at[run->meters.downtime_of_job.at[job]], sizeof(Downtime));
}

static void foresee_instances(void *context, const IdArray *instances) {
    const Run *run = context;
    JobId jobs[BATCH];
    for (uint32_t first = 0; first < instances->count; first += BATCH) {
        uint32_t count = MIN(instances->count - first, BATCH);
        for (uint32_t i = 0; i < count; i++) jobs[i] = run->hub.instances.at[instances->at[first + i]].job;
        prefetch_jobs(run, jobs, count);
        for (uint32_t i = 0; i < count; i++)
            prefetch(&run->hub.loss_of_instance.at[instances->at[first + i]]);
        for (uint32_t i = 0; i < count; i++) prefetch_trouble(run, jobs[i]);
    }
}

static const Job *job_down_the_lane(const Hub *hub, uint32_t place) {
    const Timer *timer = queue_peek_lane(&hub->timers, place);
    Target target = {.packed = timer ? timer->subject : 0};
    return target.kind == KIND_JOB ? &hub->jobs.at[target.id] : NULL;
}

/* A start follows a chain from the job by way of its pool to an engine. This takes each of the next few
 * undoings one link further. The engines that a job was last on are those most likely to have room for it. */
void prefetch_undoings(const Run *run) {
    const Hub *hub = &run->hub;
    if (hub->engines.count < MANY_ENGINES) return;
    const Job *job = job_down_the_lane(hub, 3);
    if (job) prefetch(job);
    if ((job = job_down_the_lane(hub, 2))) {
        prefetch(&hub->index.pools.at[job->pool]);
        prefetch_bytes(job_instance(hub, job, 1), FEW_INSTANCES * sizeof(Instance));
    }
    if ((job = job_down_the_lane(hub, 1)))
        prefetch(&hub->index.words.at[hub->index.pools.at[job->pool].members.first]);
    if (!(job = job_down_the_lane(hub, 0))) return;
    EngineSet members = hub->index.pools.at[job->pool].members;
    if (members.count) prefetch(&hub->index.blocks.at[hub->index.words.at[members.first].block]);
    for (uint32_t i = 0; i < FEW_INSTANCES; i++) {
        const Instance *instance =
            &hub->instances.at[job->instances.first + MIN(i, job->instances.count - 1)];
        prefetch(&hub->engines.at[instance->engine]);
        prefetch(&hub->seats.instances.at[instance->seat]);
    }
}

void prefetch_connect(Run *run) {
    if (scenario_count(run->scenario, KIND_JOB) < MANY_JOBS) return;
    run->hub.hooks.foresee = foresee_instances;
    run->hub.timers.foresee = foresee_timers;
    run->hub.timers.context = run;
}

/* Lines that are not in time order lie all over the scenario. */
void prefetch_lines(const Scenario *scenario, uint32_t next_scheduled) {
    if (next_scheduled + 2 * LINES_AHEAD >= scenario->schedule.count) return;
    const uint32_t *upcoming = &scenario->schedule.at[next_scheduled + LINES_AHEAD];
    prefetch(&scenario->statements.at[upcoming[LINES_AHEAD]]);
    const Statement *statement = &scenario->statements.at[*upcoming];
    if (statement->targets.count) prefetch(&scenario->targets.at[statement->targets.first]);
    if (statement->details.count && statement->verb != NO_VERB)
        prefetch(&scenario->settings.at[statement->details.first]);
}
