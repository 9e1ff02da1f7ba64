/* Everything that can be asked of a run: the keys of expectations, and the metrics. One row each. */
#pragma once

#include "model/keys.h"
#include "model/rules.h"

#define WARNING_MEASURE(name, code, rule, help) MEASURE_##name,

typedef enum {
    MEASURE_INSTANCES,
    MEASURE_ON,
    MEASURE_ASSIGNED,
    MEASURE_STATUS,
    MEASURE_AVAILABILITY,
    MEASURE_FULL_STRENGTH,
    MEASURE_LONGEST_OUTAGE,
    MEASURE_PRODUCED,
    MEASURE_READ,
    MEASURE_DISTINCT,
    MEASURE_DUPLICATES,
    MEASURE_SKIPPED,
    MEASURE_BACKLOG,
    MEASURE_PEAK_BACKLOG,
    MEASURE_MOVES,
    MEASURE_COMPLETED,
    MEASURE_OFFSETS_LOST,
    WARNING_LIST(WARNING_MEASURE) /* in the order of Warning */
    MEASURE_LOAD,
    MEASURE_USED_CPU,
    MEASURE_USED_MEMORY,
    MEASURE_STATE,
    MEASURE_RESPONSIVE,
    MEASURE_SKEW,
    MEASURE_PEAK_LOAD,
    MEASURE_ENGINE_HOURS,
    MEASURE_COST,
    MEASURE_COUNT,
} Measure;

typedef enum { OF_JOB, OF_ENGINE, OF_ENGINE_GROUP, OF_FLEET } MeasureSubject;

/* How jobs' figures make the fleet's. */
typedef enum { FOLD_NONE, FOLD_SUM, FOLD_HIGHEST, FOLD_BY_WANTED_TIME } Fold;

/* As a number, a measure is in the unit of machine-readable output: a share is a fraction, a duration is in
 * seconds, a percent is in percent, and a word is its place in `words`. NAN stands for null. */
typedef struct {
    const char *name;
    MeasureSubject subject;
    ValueType type;
    Fold fold;
    bool is_metric; /* as opposed to a passing state */
    const char *const *words;
    const char *help;
} MeasureInfo;

extern const MeasureInfo MEASURES[MEASURE_COUNT];

static inline Measure measure_of_warning(Warning warning) {
    return (Measure)(MEASURE_OFFSET_LOSS + (int)warning);
}

static inline bool measure_counts_records(Measure measure) {
    return measure >= MEASURE_PRODUCED && measure <= MEASURE_PEAK_BACKLOG;
}

typedef enum {
    IS_EQUAL,
    IS_NOT_EQUAL,
    IS_LESS,
    IS_AT_MOST,
    IS_MORE,
    IS_AT_LEAST,
    COMPARISON_COUNT
} Comparison;

extern const char *const COMPARISON_SIGNS[COMPARISON_COUNT];

/* One `key<=value` of an expectation. */
typedef struct {
    Measure measure;
    Comparison comparison;
    Value
        value; /* `list`, ascending and without repeats, for VALUE_ENGINES; else `real`, in the unit above */
} Check;

/* False whenever `actual` is null. */
bool comparison_holds(double actual, Comparison comparison, double expected);
