#include "replay/meters.h"

void meters_init(Meters *meters, ArraySet *owner, const Hub *hub) {
    ARRAY_ENROL(owner, meters->jobs, hub->jobs.count);
    ARRAY_ENROL(owner, meters->shortfalls, hub->jobs.count);
    ARRAY_ENROL(owner, meters->billed_until, hub->engines.count);
}

APART static void count_downtime(Meter *meter, Shortfalls *shortfalls, Millis passed_ms) {
    shortfalls->down_ms[meter->service - SERVICE_DOWN] += passed_ms;
    shortfalls->outages += !meter->in_outage;
    shortfalls->outage_ms = (meter->in_outage ? shortfalls->outage_ms : 0) + passed_ms;
    if (shortfalls->outage_ms > shortfalls->longest_outage_ms)
        shortfalls->longest_outage_ms = shortfalls->outage_ms;
}

/* A state that lasts no time neither begins an outage nor ends one. */
static void count_time(Meter *meter, Shortfalls *shortfalls, Millis now_ms) {
    Millis passed_ms = now_ms - meter->since_ms;
    if (!passed_ms) return;
    meter->full_strength_ms += meter->service == SERVICE_FULL ? passed_ms : 0;
    if (meter->service == SERVICE_PARTIAL) shortfalls->partial_ms += passed_ms;
    if (meter->service >= SERVICE_DOWN) count_downtime(meter, shortfalls, passed_ms);
    meter->in_outage = meter->service >= SERVICE_DOWN;
    meter->since_ms = now_ms;
}

static unsigned service_of(const Hub *hub, const Job *job) {
    if (!job->wanted) return SERVICE_UNWANTED;
    if (job->running == job_full_strength(job)) return SERVICE_FULL;
    return job->running || job->orphans ? SERVICE_PARTIAL : SERVICE_DOWN + hub_downtime_cause(hub, job);
}

void meters_follow_job(Meters *meters, const Hub *hub, JobId job) {
    count_time(&meters->jobs.at[job], &meters->shortfalls.at[job], hub->now_ms);
    meters->jobs.at[job].service = (uint8_t)service_of(hub, &hub->jobs.at[job]);
}

Shortfalls meters_read_job(const Meters *meters, const Hub *hub, JobId job, Millis *full_strength_ms) {
    Meter meter = meters->jobs.at[job];
    Shortfalls shortfalls = meters->shortfalls.at[job];
    count_time(&meter, &shortfalls, hub->now_ms);
    *full_strength_ms = meter.full_strength_ms;
    return shortfalls;
}

static double unbilled_ms(const Meters *meters, const Hub *hub, EngineId engine) {
    bool is_registered = hub->engines.at[engine].condition != ENGINE_UNREGISTERED;
    return is_registered ? (double)(hub->now_ms - meters->billed_until.at[engine]) : 0;
}

void meters_bill_engine(Meters *meters, const Hub *hub, EngineId engine) {
    double time_ms = unbilled_ms(meters, hub, engine);
    meters->engine_ms += time_ms;
    meters->cost += time_ms * hub->engines.at[engine].settings.cost_per_hour;
    meters->billed_until.at[engine] = hub->now_ms;
}

double meters_read_bill(const Meters *meters, const Hub *hub, Measure measure) {
    bool in_money = measure == MEASURE_COST;
    double total = in_money ? meters->cost : meters->engine_ms;
    for (EngineId engine = 0; engine < hub->engines.count; engine++)
        total += unbilled_ms(meters, hub, engine) *
                 (in_money ? hub->engines.at[engine].settings.cost_per_hour : 1);
    return total / (double)HOUR_MS;
}
