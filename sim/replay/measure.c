/* The rows of model/measures.h, as numbers. */
#include "replay/state.h"

#include <math.h>

RecordFigures run_records(Run *run, JobId job) {
    return records_figures(&run->records, job, run->hub.now_ms, false);
}

double record_figure(const RecordFigures *figures, Measure measure) {
    switch (measure) {
    case MEASURE_PRODUCED: return figures->produced;
    case MEASURE_READ: return figures->read;
    case MEASURE_DISTINCT: return figures->distinct;
    case MEASURE_DUPLICATES: return figures->duplicates;
    case MEASURE_SKIPPED: return figures->skipped;
    case MEASURE_BACKLOG: return figures->backlog;
    default: return figures->peak_backlog;
    }
}

JobTimes run_job_times(const Run *run, JobId job) {
    MeterReading meter = meters_read_job(&run->meters, &run->hub, job);
    Millis running_ms = meter.full_strength_ms + meter.partial_ms, wanted_ms = running_ms;
    for (int cause = 0; cause < DOWNTIME_CAUSE_COUNT; cause++) wanted_ms += meter.downtime.by_cause_ms[cause];
    return (JobTimes){wanted_ms, running_ms, meter.full_strength_ms, meter.downtime.longest_outage_ms,
                      meter.downtime.outages};
}

Millis run_downtime(const Run *run, JobId job, DowntimeCause cause) {
    return meters_read_job(&run->meters, &run->hub, job).downtime.by_cause_ms[cause];
}

/* The share of their wanted time for which some jobs ran, or ran at full strength. */
static double share_of_wanted_time(const Run *run, Span jobs, Measure measure) {
    double wanted_ms = 0, served_ms = 0;
    for (JobId job = jobs.first; job < jobs.first + jobs.count; job++) {
        JobTimes times = run_job_times(run, job);
        wanted_ms += (double)times.wanted_ms;
        served_ms += (double)(measure == MEASURE_AVAILABILITY ? times.running_ms : times.full_strength_ms);
    }
    return wanted_ms > 0 ? served_ms / wanted_ms : NAN;
}

static bool is_tallied(Measure measure) {
    return measure >= (Measure)FIRST_TALLY && measure < (Measure)(FIRST_TALLY + TALLY_COUNT);
}

double run_job_measure(Run *run, JobId id, Measure measure) {
    const Job *job = &run->hub.jobs.at[id];
    if (measure == MEASURE_INSTANCES) return job->running + job->orphans;
    if (measure == MEASURE_STATUS) return job_status(job);
    if (is_tallied(measure)) return (double)hub_tally(&run->hub, id, measure);
    if (MEASURES[measure].fold == FOLD_BY_WANTED_TIME)
        return share_of_wanted_time(run, (Span){id, 1}, measure);
    if (measure == MEASURE_LONGEST_OUTAGE)
        return (double)run_job_times(run, id).longest_outage_ms / SECOND_MS;
    if (!measure_counts_records(measure)) return NAN;
    RecordFigures figures = run_records(run, id);
    return record_figure(&figures, measure);
}

double run_engine_measure(const Run *run, EngineId id, Measure measure) {
    const Engine *engine = &run->hub.engines.at[id];
    switch (measure) {
    case MEASURE_LOAD: return engine->use.load;
    case MEASURE_USED_CPU: return (double)engine->use.cpu / ONE_PERCENT;
    case MEASURE_USED_MEMORY: return (double)engine->use.memory / ONE_PERCENT;
    case MEASURE_STATE: return engine->condition;
    case MEASURE_RESPONSIVE: return !engine->absence;
    default: return NAN;
    }
}

static double fold_jobs(Run *run, Measure measure) {
    double folded = 0;
    uint32_t count = measure_counts_records(measure) ? run->records.reader_of_job.count : run->hub.jobs.count;
    for (JobId job = 0; job < count; job++) {
        double figure = run_job_measure(run, job, measure);
        folded = MEASURES[measure].fold == FOLD_SUM ? folded + figure : MAX(folded, figure);
    }
    return folded;
}

static double fleet_skew(const Run *run) {
    LoadRange range = {0};
    ARRAY_FOR_EACH (engine, run->hub.engines) range = load_range_join(range, engine_load_range(engine));
    return load_range_skew(range);
}

double run_fleet_measure(Run *run, Measure measure) {
    if (is_tallied(measure)) return (double)hub_tally(&run->hub, NO_ID, measure);
    if (measure == MEASURE_PEAK_LOAD) return run->hub.peak_load;
    if (measure == MEASURE_SKEW) return fleet_skew(run);
    if (MEASURES[measure].subject == OF_FLEET) return meters_read_bill(&run->meters, &run->hub, measure);
    if (MEASURES[measure].fold == FOLD_BY_WANTED_TIME)
        return share_of_wanted_time(run, (Span){0, run->hub.jobs.count}, measure);
    return MEASURES[measure].fold == FOLD_NONE ? NAN : fold_jobs(run, measure);
}
