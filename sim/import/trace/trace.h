/* `import trace`: scenario lines from monitoring data. */
#pragma once

#include "import/input.h"
#include "import/trace/times.h"

typedef enum { AS_CPU, AS_MEMORY, AS_RATE, AS_EVENTS } TraceKind;
typedef enum { MEANS_UP, MEANS_DOWN, MEANS_JOIN, MEANS_LEAVE, MEANS_NOTHING, MEANING_COUNT } Meaning;

/* What a second `down` before an `up` means. */
typedef enum { REPEATS_OVERLAP, REPEATS_RESTATE, REPEATS_UNSTATED } Repeats;

/* Each ends with NULL. */
extern const char *const TRACE_KIND_NAMES[], *const REPEATS_NAMES[];

/* The flags. NULL, 0 or the value named leaves it to the file. */
typedef struct {
    TraceKind kind;
    const char *name;
    const char *time_column, *engine_column, *value_column; /* a name, or a number from 1 */
    char separator, decimal_mark;
    double time_unit_ms;
    DateOrder date_order; /* or DATE_ORDER_COUNT */
    GTimeZone *zone;
    const char *start;
    double full_scale;                /* the reading that means 100% */
    double per_ms;                    /* the time in which a rate's records arrive */
    const char *words[MEANING_COUNT]; /* each a list, between commas */
    Repeats repeats;                  /* or REPEATS_UNSTATED */
    bool short_names, declare, known, skip_bad;
} TraceOptions;

#define TRACE_OPTIONS(...)                                                                                   \
    ((TraceOptions){.date_order = DATE_ORDER_COUNT, .repeats = REPEATS_UNSTATED, __VA_ARGS__})

/* False if it added a problem. */
bool import_trace(Import *import, const Input *input, const TraceOptions *options);
