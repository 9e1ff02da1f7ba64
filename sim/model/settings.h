/* What a scenario says of the hub, an engine, a job or a source. model/keys.h names the fields. */
#pragma once

#include "base/array.h"
#include "base/time.h"
#include "model/ids.h"

/* CPU and memory, in hundredths of a percent, so that sums are exact. */
typedef int32_t Percent;
enum { ONE_PERCENT = 100 };

enum {
    AUTO_SCALE = -1, /* as `instances` */
    UNLIMITED = -1,  /* as a number of retries */
};

typedef enum { TIES_FIRST, TIES_LAST, TIES_RANDOM } Ties;
typedef enum { QUEUE_RANDOM, QUEUE_OLDEST } QueueOrder;
typedef enum { WHEN_FULL_QUEUE, WHEN_FULL_FAIL } WhenFull;
typedef enum { SOURCE_SHARED, SOURCE_LOCAL, SOURCE_PARTITIONED, SOURCE_PUSH } SourceKind;

typedef struct {
    uint32_t placement; /* a row of POLICIES */
    Ties ties;
    QueueOrder queue;
    WhenFull when_full;
    Millis heartbeat_timeout_ms;
    Millis report_interval_ms;
    int32_t autoscale_limit;
    int64_t seed;
    double growth; /* 1 is 100% */
} HubSettings;

typedef struct {
    Percent max_cpu, max_memory;
    int32_t max_pipelines;
    int32_t capacity;
    LabelSetId labels;
    Percent cpu, memory; /* its own use, apart from the scenario's jobs */
    int32_t pipelines;
    double cost_per_hour;
} EngineSettings;

typedef struct {
    int32_t instances;
    Percent cpu, memory;
    bool failover;
    uint32_t duration; /* one of the scenario's `durations`, or NO_ID */
    LabelSetId labels;
    SourceId source; /* or NO_ID */
    int32_t engine_retries, global_retries;
    int32_t threads;
    double throughput_per_s; /* INFINITY if unlimited */
} JobSettings;

/* `on.first` when a local source does not list its engines. */
#define ON_MATCHING_ENGINES NO_ID

typedef struct {
    SourceKind kind;
    uint32_t origin; /* a row of the table of origins if `kind=` named one, or NO_ID */
    double rate_per_s;
    int64_t backlog;
    Span on; /* of the scenario's `engine_lists` */
    int32_t partitions;
    Millis session_timeout_ms;
} SourceSettings;

extern const HubSettings HUB_DEFAULTS;
extern const EngineSettings ENGINE_DEFAULTS;
extern const JobSettings JOB_DEFAULTS;
extern const SourceSettings SOURCE_DEFAULTS;

/* Each ends with NULL. */
extern const char *const TIES_NAMES[], *const QUEUE_ORDER_NAMES[], *const WHEN_FULL_NAMES[],
                                                                       *const SOURCE_KIND_NAMES[];
