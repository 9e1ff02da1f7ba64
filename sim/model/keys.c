#include "model/keys.h"

#include <math.h>
#include <string.h>

/* Large enough for any fleet, and small enough that sums over a million jobs stay far inside 64 bits. */
#define MOST_COUNT 1000000000
#define MOST_BACKLOG INT64_C(1000000000000000)
enum { MOST_PERCENT = 10000 * ONE_PERCENT, MOST_THREADS = 100000, MOST_PARTITIONS = 1000000 };

#define FIELD(Type, name)                                                                                    \
    { offsetof(Type, name), sizeof(((Type *)NULL)->name) }
#define ENGINE(name) [KIND_ENGINE] = FIELD(EngineSettings, name)
#define JOB(name) [KIND_JOB] = FIELD(JobSettings, name)
#define SOURCE(name) [KIND_SOURCE] = FIELD(SourceSettings, name)
#define HUB(name) [KIND_HUB] = FIELD(HubSettings, name)

// clang-format off
const KeyInfo KEYS[KEY_COUNT] = {
    [KEY_LABELS] = {"labels", VALUE_LABELS, {ENGINE(labels), JOB(labels)}, ON_ENGINES,
        .help = "an engine's labels, or those that a job asks of its engines"},
    [KEY_CPU] = {"cpu", VALUE_PERCENT, {ENGINE(cpu), JOB(cpu)}, ON_ENGINES | ON_JOBS, 0, MOST_PERCENT,
        .help = "an engine's own CPU use, or what each instance of a job adds"},
    [KEY_MEMORY] = {"memory", VALUE_PERCENT, {ENGINE(memory), JOB(memory)}, ON_ENGINES | ON_JOBS, 0, MOST_PERCENT,
        .help = "an engine's own memory use, or what each instance of a job adds"},
    [KEY_PIPELINES] = {"pipelines", VALUE_COUNT, {ENGINE(pipelines)}, ON_ENGINES, 0, MOST_COUNT,
        .help = "pipelines that the engine runs apart from the scenario's jobs"},
    [KEY_MAX_CPU] = {"max-cpu", VALUE_PERCENT, {ENGINE(max_cpu)}, ON_ENGINES, 0, MOST_PERCENT,
        .help = "the CPU use at which the engine gets no new instances"},
    [KEY_MAX_MEMORY] = {"max-memory", VALUE_PERCENT, {ENGINE(max_memory)}, ON_ENGINES, 0, MOST_PERCENT,
        .help = "the memory use at which the engine gets no new instances"},
    [KEY_MAX_PIPELINES] = {"max-pipelines", VALUE_COUNT, {ENGINE(max_pipelines)}, ON_ENGINES, 0, MOST_COUNT,
        .help = "the load at which the engine gets no new instances"},
    [KEY_CAPACITY] = {"capacity", VALUE_COUNT, {ENGINE(capacity)}, ON_ENGINES, 0, MOST_COUNT,
        .help = "the load at which the engine itself refuses a pipeline"},
    [KEY_COST] = {"cost", VALUE_COST, {ENGINE(cost_per_hour)}, ON_ENGINES,
        .help = "what the engine costs while it is registered"},
    [KEY_INSTANCES] = {"instances", VALUE_INSTANCES, {JOB(instances)}, 0, 1, MOST_COUNT,
        .help = "how many engines run the job; -1 or auto for every available one"},
    [KEY_FAILOVER] = {"failover", VALUE_SWITCH, {JOB(failover)},
        .help = "whether an instance moves when its engine or pipeline fails"},
    [KEY_ENGINE_RETRIES] = {"engine-retries", VALUE_RETRIES, {JOB(engine_retries)}, 0, 1, MOST_COUNT,
        .help = "failures on one engine after which failover avoids it"},
    [KEY_GLOBAL_RETRIES] = {"global-retries", VALUE_RETRIES, {JOB(global_retries)}, 0, 0, MOST_COUNT,
        .help = "failures that failover retries before the hub stops the job"},
    [KEY_DURATION] = {"duration", VALUE_DISTRIBUTION, {JOB(duration)},
        .help = "running time after which the job finishes"},
    [KEY_SOURCE] = {"source", VALUE_SOURCE, {JOB(source)},
        .help = "what the job reads"},
    [KEY_THROUGHPUT] = {"throughput", VALUE_THROUGHPUT, {JOB(throughput_per_s)},
        .help = "how fast each copy can read"},
    [KEY_THREADS] = {"threads", VALUE_COUNT, {JOB(threads)}, 0, 1, MOST_THREADS,
        .help = "consumers in each copy, for a partitioned source"},
    [KEY_KIND] = {"kind", VALUE_SOURCE_KIND, {SOURCE(kind)}, .words = SOURCE_KIND_NAMES,
        .help = "how the source scales out, or the name of an origin"},
    [KEY_RATE] = {"rate", VALUE_RATE, {SOURCE(rate_per_s)}, ON_SOURCES,
        .help = "how fast records arrive"},
    [KEY_BACKLOG] = {"backlog", VALUE_COUNT, {SOURCE(backlog)}, 0, 0, MOST_BACKLOG,
        .help = "records waiting at time 0"},
    [KEY_ON] = {"on", VALUE_ENGINES, {SOURCE(on)},
        .help = "the engines that hold a local source"},
    [KEY_PARTITIONS] = {"partitions", VALUE_COUNT, {SOURCE(partitions)}, 0, 1, MOST_PARTITIONS,
        .help = "streams in a partitioned source"},
    [KEY_SESSION_TIMEOUT] = {"session-timeout", VALUE_DURATION, {SOURCE(session_timeout_ms)}, 0, 0, MAX_TIME_MS,
        .help = "how long a crashed consumer keeps its partitions"},
    [KEY_PLACEMENT] = {"placement", VALUE_POLICY, {HUB(placement)},
        .help = "how available engines are ranked"},
    [KEY_TIES] = {"ties", VALUE_WORD, {HUB(ties)}, .words = TIES_NAMES,
        .help = "which of equally ranked engines is taken"},
    [KEY_QUEUE] = {"queue", VALUE_WORD, {HUB(queue)}, .words = QUEUE_ORDER_NAMES,
        .help = "the order in which queued jobs are tried"},
    [KEY_WHEN_FULL] = {"when-full", VALUE_WORD, {HUB(when_full)}, .words = WHEN_FULL_NAMES,
        .help = "what a start does when thresholds block every engine"},
    [KEY_HEARTBEAT_TIMEOUT] = {"heartbeat-timeout", VALUE_DURATION, {HUB(heartbeat_timeout_ms)}, 0, 0, MAX_TIME_MS,
        .help = "the silence after which an engine is unresponsive"},
    [KEY_REPORT_INTERVAL] = {"report-interval", VALUE_DURATION, {HUB(report_interval_ms)}, 0, 1, MAX_TIME_MS,
        .help = "how often engines report offsets"},
    [KEY_AUTOSCALE_LIMIT] = {"autoscale-limit", VALUE_COUNT, {HUB(autoscale_limit)}, 0, 0, MOST_COUNT,
        .help = "the most instances that a -1 job gets"},
    [KEY_SEED] = {"seed", VALUE_COUNT, {HUB(seed)}, 0, 0, INT64_MAX,
        .help = "where every random draw starts from"},
    [KEY_GROWTH] = {"growth", VALUE_SHARE, {HUB(growth)},
        .help = "scales every source's rate and every job's CPU and memory"},
};
// clang-format on

static bool holds_an_id(ValueType type) {
    return type == VALUE_SOURCE || type == VALUE_LABELS || type == VALUE_DISTRIBUTION;
}

Value settings_get(const void *settings, Kind kind, Key key) {
    Field field = KEYS[key].fields[kind];
    const void *place = (const char *)settings + field.offset;
    Value value;
    if (field.size == sizeof(bool)) value.whole = *(const bool *)place;
    else if (field.size == sizeof value) memcpy(&value, place, sizeof value);
    else if (holds_an_id(KEYS[key].type)) value.whole = *(const uint32_t *)place;
    else value.whole = *(const int32_t *)place;
    return value;
}

void settings_put(void *settings, Kind kind, Key key, Value value) {
    Field field = KEYS[key].fields[kind];
    void *place = (char *)settings + field.offset;
    if (field.size == sizeof(bool)) *(bool *)place = value.whole != 0;
    else if (field.size == sizeof value) memcpy(place, &value, sizeof value);
    else *(uint32_t *)place = (uint32_t)value.whole;
}

void settings_apply(void *settings, Kind kind, const Setting *setting, LabelSets *labels, double growth) {
    Value value = setting->value;
    if (setting->operation != SETTING_ASSIGN) {
        LabelSetId before = (LabelSetId)settings_get(settings, kind, KEY_LABELS).whole;
        LabelSetId change = (LabelSetId)value.whole;
        value.whole = setting->operation == SETTING_ADD ? label_sets_union(labels, before, change)
                                                        : label_sets_without(labels, before, change);
    } else if (setting->key == KEY_RATE) {
        value.real *= growth;
    } else if (kind == KIND_JOB && KEYS[setting->key].type == VALUE_PERCENT) {
        value.whole = llround(fmin((double)value.whole * growth, MOST_COUNT));
    }
    settings_put(settings, kind, setting->key, value);
}
