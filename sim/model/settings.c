#include "model/settings.h"

#include "model/labels.h"

#include <math.h>

const char *const KIND_NAMES[KIND_COUNT] = {"engine", "job", "source", "hub"};
const char *const TIES_NAMES[] = {"first", "last", "random", NULL};
const char *const QUEUE_ORDER_NAMES[] = {"random", "oldest", NULL};
const char *const WHEN_FULL_NAMES[] = {"queue", "fail", NULL};
const char *const SOURCE_KIND_NAMES[] = {"shared", "local", "partitioned", "push", NULL};

const HubSettings HUB_DEFAULTS = {
    .placement = 0,
    .ties = TIES_FIRST,
    .queue = QUEUE_RANDOM,
    .when_full = WHEN_FULL_QUEUE,
    .heartbeat_timeout_ms = 5 * MINUTE_MS,
    .report_interval_ms = MINUTE_MS,
    .autoscale_limit = 50,
    .seed = 1,
    .growth = 1,
};

const EngineSettings ENGINE_DEFAULTS = {
    .labels = NO_LABELS,
    .max_cpu = 80 * ONE_PERCENT,
    .max_memory = 100 * ONE_PERCENT,
    .max_pipelines = 1000000,
    .capacity = 22,
};

const JobSettings JOB_DEFAULTS = {
    .labels = NO_LABELS,
    .instances = 1,
    .engine_retries = UNLIMITED,
    .global_retries = UNLIMITED,
    .duration = NO_ID,
    .source = NO_ID,
    .threads = 1,
    .throughput_per_s = INFINITY,
};

const SourceSettings SOURCE_DEFAULTS = {
    .kind = SOURCE_SHARED,
    .origin = NO_ID,
    .on = {.first = ON_MATCHING_ENGINES},
    .partitions = 1,
    .session_timeout_ms = 45 * SECOND_MS,
};
