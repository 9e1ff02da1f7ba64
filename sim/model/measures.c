#include "model/measures.h"

#include "model/states.h"

#include <float.h>
#include <math.h>

#define JOB_METRIC(name, type, fold, text)                                                                   \
    { name, OF_JOB, type, fold, true, .help = (text) }
#define JOB_COUNT(name, text) JOB_METRIC(name, VALUE_COUNT, FOLD_SUM, text)
#define WARNING_ROW(name, code, rule, text) [MEASURE_##name] = JOB_COUNT(code, text),

// clang-format off
const MeasureInfo MEASURES[MEASURE_COUNT] = {
    [MEASURE_INSTANCES] = {"instances", OF_JOB, VALUE_COUNT, FOLD_SUM,
        .help = "copies really running, orphans included"},
    [MEASURE_ON] = {"on", OF_JOB, VALUE_ENGINES, .help = "the engines that run a copy"},
    [MEASURE_ASSIGNED] = {"assigned", OF_JOB, VALUE_ENGINES, .help = "the engines that the hub has instances on"},
    [MEASURE_STATUS] = {"status", OF_JOB, VALUE_WORD, .words = STATUS_NAMES, .help = "the hub's status for the job"},
    [MEASURE_AVAILABILITY] = JOB_METRIC("availability", VALUE_SHARE, FOLD_BY_WANTED_TIME,
        "the share of wanted time in which a copy ran"),
    [MEASURE_FULL_STRENGTH] = JOB_METRIC("full-strength", VALUE_SHARE, FOLD_BY_WANTED_TIME,
        "the share of wanted time in which every instance had a copy"),
    [MEASURE_LONGEST_OUTAGE] = JOB_METRIC("longest-outage", VALUE_DURATION, FOLD_HIGHEST,
        "the longest stretch of wanted time with no copy"),
    [MEASURE_PRODUCED] = JOB_COUNT("produced", "records that the source has held"),
    [MEASURE_READ] = JOB_COUNT("read", "records read, counting each time"),
    [MEASURE_DISTINCT] = JOB_COUNT("distinct", "records read at least once"),
    [MEASURE_DUPLICATES] = JOB_COUNT("duplicates", "readings of a record after its first"),
    [MEASURE_SKIPPED] = JOB_COUNT("skipped", "unread records that the job has passed by"),
    [MEASURE_BACKLOG] = JOB_COUNT("backlog", "records still to be read"),
    [MEASURE_PEAK_BACKLOG] = JOB_METRIC("peak-backlog", VALUE_COUNT, FOLD_HIGHEST, "the highest backlog"),
    [MEASURE_MOVES] = JOB_COUNT("moves", "assignments by failover, sync and balance"),
    [MEASURE_COMPLETED] = JOB_COUNT("completed", "times that the job finished"),
    [MEASURE_OFFSETS_LOST] = JOB_COUNT("offsets-lost", "offset-loss warnings whose fate is lost"),
    WARNING_LIST(WARNING_ROW)
    [MEASURE_LOAD] = {"load", OF_ENGINE, VALUE_COUNT, .help = "its own pipelines and its instances"},
    [MEASURE_USED_CPU] = {"used-cpu", OF_ENGINE, VALUE_PERCENT, .help = "its own CPU use and its instances'"},
    [MEASURE_USED_MEMORY] = {"used-memory", OF_ENGINE, VALUE_PERCENT, .help = "its own memory use and its instances'"},
    [MEASURE_STATE] = {"state", OF_ENGINE, VALUE_WORD, .words = CONDITION_NAMES, .help = "its true condition"},
    [MEASURE_RESPONSIVE] = {"responsive", OF_ENGINE, VALUE_SWITCH, .help = "whether the hub takes it to be alive"},
    [MEASURE_SKEW] = {"skew", OF_ENGINE_GROUP, VALUE_COUNT,
        .help = "the highest load less the lowest, among registered and responsive engines"},
    [MEASURE_PEAK_LOAD] = {"peak-load", OF_FLEET, VALUE_COUNT, .is_metric = true,
        .help = "the highest load of any engine"},
    [MEASURE_ENGINE_HOURS] = {"engine-hours", OF_FLEET, VALUE_AMOUNT, .is_metric = true,
        .help = "hours for which engines were registered"},
    [MEASURE_COST] = {"cost", OF_FLEET, VALUE_AMOUNT, .is_metric = true, .help = "what those hours cost"},
};
// clang-format on

const char *const COMPARISON_SIGNS[COMPARISON_COUNT] = {"=", "!=", "<", "<=", ">", ">="};

bool comparison_holds(double actual, Comparison comparison, double expected) {
    if (isnan(actual)) return false;
    /* 99.9% as typed and 999/1000 as measured may differ in their last bit. */
    bool equal = fabs(actual - expected) <= 2 * DBL_EPSILON * fabs(expected);
    switch (comparison) {
    case IS_EQUAL: return equal;
    case IS_NOT_EQUAL: return !equal;
    case IS_LESS: return !equal && actual < expected;
    case IS_AT_MOST: return equal || actual < expected;
    case IS_MORE: return !equal && actual > expected;
    default: return equal || actual > expected;
    }
}
