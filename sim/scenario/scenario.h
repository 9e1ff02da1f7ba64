/* A checked, read-only scenario. Any number of runs, on any threads, may share one. */
#pragma once

#include "base/distribution.h"
#include "model/event.h"
#include "model/measures.h"
#include "scenario/script.h"

typedef struct {
    const char *name;
    LineId line;       /* that first declares or joins it */
    uint32_t settings; /* its place in the settings of its kind; the names of one line share it */
} Declaration;

typedef ARRAY(Target) TargetArray;

typedef enum { FORM_AT, FORM_EVERY, FORM_RANDOM, FORM_ALWAYS } StatementForm;

/* The repeats and spells of a statement. */
typedef struct {
    Millis period_ms;      /* `every` */
    Millis stagger_ms;     /* or NO_TIME */
    Distribution after;    /* `random` */
    Distribution lasts;    /* `for=`: DISTRIBUTION_NONE without it, and DISTRIBUTION_FIXED outside `random` */
    bool together;         /* `random` */
    uint32_t random_place; /* its place among the `random` lines, from 0 */
} Timing;

enum { PLAIN_TIMING = 0 }; /* timings.at[0]: once, with no `for` and no `stagger` */

/* An event or expectation line. */
typedef struct {
    Millis at_ms; /* `at`, or `from` with its default filled in; 0 for `random` */
    Span targets; /* of `targets`, in the order written; empty only by way of an empty range */
    Span details; /* of `checks` for an expectation, else of `settings`; `on=` is a setting of KEY_ON */
    LineId line;
    /* Packed, since a long file's reading time goes largely on the memory that these take. */
    uint32_t timing : 25;
    uint32_t form : 2; /* a StatementForm */
    uint32_t verb : 4; /* a Verb; NO_VERB for an expectation */
    bool noticed : 1;
} Statement;

typedef struct {
    ArraySet arrays; /* owns every array below */
    const Script *script;
    HubSettings hub;
    Millis end_ms; /* NO_TIME without `end` */

    ARRAY(Declaration) declared[NAMED_KINDS]; /* by Kind, then by id */
    /* As first declared or joined, with `growth` applied. */
    ARRAY(EngineSettings) engine_settings;
    ARRAY(JobSettings) job_settings;
    ARRAY(SourceSettings) source_settings;
    ARRAY(bool) joins_later; /* by engine: no `engine` line declares it, so it begins unregistered */

    ARRAY(const char *) label_names;
    LabelSets label_sets;

    ARRAY(Statement) statements; /* in file order */
    IdArray schedule;            /* the FORM_AT statements, by time and then file order */
    ARRAY(Timing) timings;
    TargetArray targets;
    ARRAY(Setting) settings; /* as written: `growth` is applied when the event is */
    ARRAY(Check) checks;
    IdArray engine_lists;
    ARRAY(Distribution) durations;

    struct Names *names; /* the resolver's own: it owns the strings and finds them */
} Scenario;

/* What the command line changes. Lists of "NAME=VALUE" end with NULL, and may be NULL; a later item wins. */
typedef struct {
    const char *const *params;
    const char *const *hub;
    bool prefer_random_ties; /* unless the file or `hub` sets `ties` */
    uint64_t max_steps;      /* that `every` and `random` may make in a run; 0 for the default */
} Overrides;

/* NULL if it added a problem. `overrides` may be NULL. The script must outlive the scenario. */
Scenario *scenario_resolve(const Script *script, const Overrides *overrides, Problems *problems);
void scenario_free(Scenario *scenario);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scenario, scenario_free)

/* Each gives NO_ID if there is none. */
uint32_t scenario_find(const Scenario *scenario, Kind kind, const char *name);
LabelId scenario_find_label(const Scenario *scenario, const char *name);

/* Appends the ids that a command-line word means: the exact name if there is one, or else a list of names,
 * ranges and patterns. False if it added a problem, which names `flag`. */
bool scenario_select(const Scenario *scenario, Kind kind, const char *word, const char *flag, IdArray *ids,
                     Problems *problems);

static inline uint32_t scenario_count(const Scenario *scenario, Kind kind) {
    return scenario->declared[kind].count;
}

static inline const char *scenario_name(const Scenario *scenario, Kind kind, uint32_t id) {
    return scenario->declared[kind].at[id].name;
}

static inline const EngineSettings *scenario_engine(const Scenario *scenario, EngineId engine) {
    return &scenario->engine_settings.at[scenario->declared[KIND_ENGINE].at[engine].settings];
}

static inline const JobSettings *scenario_job(const Scenario *scenario, JobId job) {
    return &scenario->job_settings.at[scenario->declared[KIND_JOB].at[job].settings];
}

static inline const SourceSettings *scenario_source(const Scenario *scenario, SourceId source) {
    return &scenario->source_settings.at[scenario->declared[KIND_SOURCE].at[source].settings];
}
