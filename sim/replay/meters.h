/* The metrics that add up time: how long each job was wanted and running, and each engine registered. */
#pragma once

#include "hub/hub.h"

typedef struct {
    Millis by_cause_ms[DOWNTIME_CAUSE_COUNT];
    Millis since_ms;                 /* while the job is down: what is counted up to */
    Millis outage_ms, outage_end_ms; /* of the latest, as far as it is counted */
    Millis longest_outage_ms;
    uint64_t outages;
} Downtime;

typedef struct {
    Millis full_strength_ms, partial_ms;
    Downtime downtime;
} MeterReading;

typedef struct {
    IdArray downtime_of_job; /* in `downtimes`; 0, which stays all zero, until the job has had any */
    ARRAY(Downtime) downtimes;
    ARRAY(Millis) billed_until; /* by engine */
    double engine_ms;
    double cost; /* in milliseconds times cost an hour */
} Meters;

void meters_init(Meters *meters, ArraySet *owner, const Hub *hub);

/* At the end of each step that touched the job. */
void meters_follow_job(Meters *meters, const Hub *hub, Job *job);

/* Before each event that may change whether the engine is registered, or what it costs. */
void meters_bill_engine(Meters *meters, const Hub *hub, EngineId engine);

/* Each is up to the present instant. */
MeterReading meters_read_job(const Meters *meters, const Hub *hub, JobId id);
double meters_read_bill(const Meters *meters, const Hub *hub, Measure measure);
