/* The keys of the language: one row each, from which parsing, help and storage follow. */
#pragma once

#include "model/labels.h"
#include "model/settings.h"

typedef enum {
    KEY_LABELS,
    KEY_CPU,
    KEY_MEMORY,
    KEY_PIPELINES,
    KEY_MAX_CPU,
    KEY_MAX_MEMORY,
    KEY_MAX_PIPELINES,
    KEY_CAPACITY,
    KEY_COST,
    KEY_INSTANCES,
    KEY_FAILOVER,
    KEY_ENGINE_RETRIES,
    KEY_GLOBAL_RETRIES,
    KEY_DURATION,
    KEY_SOURCE,
    KEY_THROUGHPUT,
    KEY_THREADS,
    KEY_KIND,
    KEY_RATE,
    KEY_BACKLOG,
    KEY_ON,
    KEY_PARTITIONS,
    KEY_SESSION_TIMEOUT,
    KEY_PLACEMENT,
    KEY_TIES,
    KEY_QUEUE,
    KEY_WHEN_FULL,
    KEY_HEARTBEAT_TIMEOUT,
    KEY_REPORT_INTERVAL,
    KEY_AUTOSCALE_LIMIT,
    KEY_SEED,
    KEY_GROWTH,
    KEY_COUNT,
} Key;

/* How a value is written, and which member of Value holds it. */
typedef enum {
    VALUE_COUNT,        /* whole */
    VALUE_INSTANCES,    /* whole: a count, or AUTO_SCALE */
    VALUE_RETRIES,      /* whole: a count, or UNLIMITED */
    VALUE_PERCENT,      /* whole: hundredths of a percent */
    VALUE_DURATION,     /* whole: milliseconds */
    VALUE_SWITCH,       /* whole: 0 or 1 */
    VALUE_WORD,         /* whole: a place in the row's `words` */
    VALUE_POLICY,       /* whole: a row of POLICIES */
    VALUE_SOURCE_KIND,  /* whole: a SourceKind */
    VALUE_SOURCE,       /* whole: a SourceId, or NO_ID */
    VALUE_LABELS,       /* whole: a LabelSetId */
    VALUE_DISTRIBUTION, /* whole: one of the scenario's `durations`, or NO_ID */
    VALUE_SHARE,        /* real: 1 is 100% */
    VALUE_RATE,         /* real: per second */
    VALUE_THROUGHPUT,   /* real: per second, or INFINITY */
    VALUE_COST,         /* real: per hour */
    VALUE_AMOUNT,       /* real: a plain number */
    VALUE_ENGINES,      /* list: of the scenario's `engine_lists` */
} ValueType;

typedef union {
    int64_t whole;
    double real;
    Span list;
} Value;

typedef struct {
    uint8_t offset, size; /* size 0: that kind has no such key */
} Field;

typedef struct {
    const char *name;
    ValueType type;
    Field fields[KIND_COUNT];
    unsigned set_on;     /* the kinds on which `set` takes it, as ON_ENGINES and so on */
    int64_t least, most; /* of counts, percents and durations */
    const char *const *words;
    const char *help;
} KeyInfo;

extern const KeyInfo KEYS[KEY_COUNT];

typedef enum { SETTING_ASSIGN, SETTING_ADD, SETTING_REMOVE } SettingOperator;

/* One `key=value`, `labels+=` or `labels-=`. */
typedef struct {
    Key key;
    SettingOperator operation;
    Value value;
} Setting;

/* `settings` is the struct of that kind: an EngineSettings for KIND_ENGINE, and so on. */
Value settings_get(const void *settings, Kind kind, Key key);
void settings_put(void *settings, Kind kind, Key key, Value value);

/* As settings_put(), but it adds and removes labels, and scales by `growth` what the hub's `growth` scales.
 */
void settings_apply(void *settings, Kind kind, const Setting *setting, LabelSets *labels, double growth);
