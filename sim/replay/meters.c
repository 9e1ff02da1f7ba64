#include "replay/meters.h"

/* A job's `service`. Its `served_ms` are for the two in which it runs. Each has the time taken off when that
 * service begins and added when it ends, so no beginning is kept. */
enum { SERVICE_UNWANTED, SERVICE_FULL, SERVICE_PARTIAL, SERVICE_DOWN /* plus a DowntimeCause */ };

void meters_init(Meters *meters, ArraySet *owner, const Hub *hub) {
    ARRAY_ENROL(owner, meters->downtime_of_job, hub->jobs.count);
    ARRAY_ENROL(owner, meters->downtimes, 1);
    ARRAY_ENROL(owner, meters->billed_until, hub->engines.count);
}

static Downtime *downtime_of(const Meters *meters, JobId job) {
    return &meters->downtimes.at[meters->downtime_of_job.at[job]];
}

/* A state that lasts no time neither begins an outage nor ends one. */
APART static void count_downtime(Downtime *downtime, unsigned service, Millis now_ms) {
    Millis passed_ms = now_ms - downtime->since_ms;
    if (!passed_ms) return;
    if (!downtime->outages || downtime->outage_end_ms != downtime->since_ms) {
        downtime->outages++;
        downtime->outage_ms = 0;
    }
    downtime->by_cause_ms[service - SERVICE_DOWN] += passed_ms;
    downtime->outage_ms += passed_ms;
    downtime->outage_end_ms = now_ms;
    if (downtime->outage_ms > downtime->longest_outage_ms) downtime->longest_outage_ms = downtime->outage_ms;
}

APART static void begin_downtime(Meters *meters, JobId job, Millis now_ms) {
    uint32_t *id = &meters->downtime_of_job.at[job];
    if (!*id) ARRAY_RESIZE(meters->downtimes, (*id = meters->downtimes.count) + 1);
    downtime_of(meters, job)->since_ms = now_ms;
}

static unsigned service_of(const Hub *hub, const Job *job) {
    if (!job->wanted) return SERVICE_UNWANTED;
    if (job->running == job_full_strength(job)) return SERVICE_FULL;
    return job->running || job->orphans ? SERVICE_PARTIAL : SERVICE_DOWN + hub_downtime_cause(hub, job);
}

void meters_follow_job(Meters *meters, const Hub *hub, Job *job) {
    if (RARELY(job->service >= SERVICE_DOWN))
        count_downtime(downtime_of(meters, job_id(hub, job)), job->service, hub->now_ms);
    else if (job->service) job->served_ms[job->service - SERVICE_FULL] += hub->now_ms;
    job->service = (uint8_t)service_of(hub, job);
    if (RARELY(job->service >= SERVICE_DOWN)) begin_downtime(meters, job_id(hub, job), hub->now_ms);
    else if (job->service) job->served_ms[job->service - SERVICE_FULL] -= hub->now_ms;
}

MeterReading meters_read_job(const Meters *meters, const Hub *hub, JobId id) {
    const Job *job = &hub->jobs.at[id];
    MeterReading reading = {
        .full_strength_ms = job->served_ms[0] + (job->service == SERVICE_FULL ? hub->now_ms : 0),
        .partial_ms = job->served_ms[1] + (job->service == SERVICE_PARTIAL ? hub->now_ms : 0),
        .downtime = *downtime_of(meters, id),
    };
    if (job->service >= SERVICE_DOWN) count_downtime(&reading.downtime, job->service, hub->now_ms);
    return reading;
}

static double unbilled_ms(const Meters *meters, const Hub *hub, EngineId engine) {
    bool is_registered = hub->engines.at[engine].condition != ENGINE_UNREGISTERED;
    return is_registered ? (double)(hub->now_ms - meters->billed_until.at[engine]) : 0;
}

void meters_bill_engine(Meters *meters, const Hub *hub, EngineId engine) {
    double time_ms = unbilled_ms(meters, hub, engine);
    meters->engine_ms += time_ms;
    meters->cost += time_ms * engine_settings(hub, engine)->cost_per_hour;
    meters->billed_until.at[engine] = hub->now_ms;
}

double meters_read_bill(const Meters *meters, const Hub *hub, Measure measure) {
    bool in_money = measure == MEASURE_COST;
    double total = in_money ? meters->cost : meters->engine_ms;
    for (EngineId engine = 0; engine < hub->engines.count; engine++)
        total +=
            unbilled_ms(meters, hub, engine) * (in_money ? engine_settings(hub, engine)->cost_per_hour : 1);
    return total / (double)HOUR_MS;
}
