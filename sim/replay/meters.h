/* The metrics that add up time: how long each job was wanted and running, and each engine registered. */
#pragma once

#include "hub/hub.h"

typedef enum {
    SERVICE_UNWANTED,
    SERVICE_FULL,
    SERVICE_PARTIAL,
    SERVICE_DOWN /* plus a DowntimeCause */
} Service;

typedef struct {
    Millis since_ms;
    Millis full_strength_ms, partial_ms;
    uint32_t downtime; /* in `downtimes`; 0, which stays all zero, until the job has had any */
    uint8_t service;
    bool in_outage;
} Meter;

typedef struct {
    Millis by_cause_ms[DOWNTIME_CAUSE_COUNT];
    Millis outage_ms, longest_outage_ms;
    uint64_t outages;
} Downtime;

typedef struct {
    ARRAY(Meter) jobs;
    ARRAY(Downtime) downtimes;
    ARRAY(Millis) billed_until; /* by engine */
    double engine_ms;
    double cost; /* in milliseconds times cost an hour */
} Meters;

void meters_init(Meters *meters, ArraySet *owner, const Hub *hub);

/* At the end of each step that touched the job. */
void meters_follow_job(Meters *meters, const Hub *hub, JobId job);

/* Before each event that may change whether the engine is registered, or what it costs. */
void meters_bill_engine(Meters *meters, const Hub *hub, EngineId engine);

/* Each is up to the present instant. */
Meter meters_read_job(const Meters *meters, const Hub *hub, JobId job, Downtime *downtime);
double meters_read_bill(const Meters *meters, const Hub *hub, Measure measure);
