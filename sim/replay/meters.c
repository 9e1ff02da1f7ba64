#include "replay/meters.h"

void meters_init(Meters *meters, ArraySet *owner, const Hub *hub) {
    ARRAY_ENROL(owner, meters->jobs, hub->jobs.count);
    ARRAY_ENROL(owner, meters->downtimes, 1);
    ARRAY_ENROL(owner, meters->billed_until, hub->engines.count);
}

APART static void count_downtime(const Meter *meter, Downtime *downtime, Millis passed_ms) {
    downtime->by_cause_ms[meter->service - SERVICE_DOWN] += passed_ms;
    downtime->outages += !meter->in_outage;
    downtime->outage_ms = (meter->in_outage ? downtime->outage_ms : 0) + passed_ms;
    if (downtime->outage_ms > downtime->longest_outage_ms) downtime->longest_outage_ms = downtime->outage_ms;
}

/* A state that lasts no time neither begins an outage nor ends one. */
static void count_time(Meter *meter, Downtime *downtime, Millis now_ms) {
    Millis passed_ms = now_ms - meter->since_ms;
    if (!passed_ms) return;
    meter->full_strength_ms += meter->service == SERVICE_FULL ? passed_ms : 0;
    if (meter->service == SERVICE_PARTIAL) meter->partial_ms += passed_ms;
    if (meter->service >= SERVICE_DOWN) count_downtime(meter, downtime, passed_ms);
    meter->in_outage = meter->service >= SERVICE_DOWN;
    meter->since_ms = now_ms;
}

static unsigned service_of(const Hub *hub, const Job *job) {
    if (!job->wanted) return SERVICE_UNWANTED;
    if (job->running == job_full_strength(job)) return SERVICE_FULL;
    return job->running || job->orphans ? SERVICE_PARTIAL : SERVICE_DOWN + hub_downtime_cause(hub, job);
}

void meters_follow_job(Meters *meters, const Hub *hub, JobId job) {
    Meter *meter = &meters->jobs.at[job];
    count_time(meter, &meters->downtimes.at[meter->downtime], hub->now_ms);
    meter->service = (uint8_t)service_of(hub, &hub->jobs.at[job]);
    if (RARELY(meter->service >= SERVICE_DOWN) && !meter->downtime)
        ARRAY_RESIZE(meters->downtimes, (meter->downtime = meters->downtimes.count) + 1);
}

Meter meters_read_job(const Meters *meters, const Hub *hub, JobId job, Downtime *downtime) {
    Meter meter = meters->jobs.at[job];
    *downtime = meters->downtimes.at[meter.downtime];
    count_time(&meter, downtime, hub->now_ms);
    return meter;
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
