/* The one state that all the rules work on: flat arrays, linked by index. */
#pragma once

#include "hub/alarm.h"
#include "hub/chooser.h"
#include "hub/index.h"
#include "hub/seats.h"
#include "hub/waitlist.h"
#include "kernel/queue.h"
#include "model/happening.h"
#include "model/measures.h"

/* What a placement reads of an engine: one cache line. */
typedef struct {
    _Alignas(CACHE_LINE) EngineUse use;
    /* While its use is below all of these, a change in it changes nothing but its rank. */
    int32_t notable_cpu, notable_memory, notable_load;
    IndexEntry entry;
    Seating seating;
    uint8_t condition; /* an EngineCondition */
    uint8_t blocks;    /* the Blocks that hold for every job */
    uint8_t absence;   /* those among them that are BLOCKS_ABSENT */
    bool touched : 1;  /* by this step */
    bool watched : 1;  /* someone wants to know of every change */
} Engine;

typedef struct {
    EngineSettings settings;
    Millis timeout_ms; /* while it is silent: when the hub notices */
    Alarm alarm;
    uint32_t first_orphan;
} EngineDetails;

enum {
    INSTANCE_HAS_OFFSET = 1 << 0,
    INSTANCE_ASSIGNED = 1 << 1,
    INSTANCE_RUNNING = 1 << 2,
    INSTANCE_FAILED = 1 << 3,
    INSTANCE_STRANDED = 1 << 4,
    INSTANCE_TURNED_AWAY = 1 << 5, /* failed by P7 */
    INSTANCE_ENGINE_LEFT = 1 << 6, /* vacant by E2 */
    INSTANCE_HAD_NO_BACKUP = 1 << 7,
    INSTANCE_TROUBLED = INSTANCE_FAILED | INSTANCE_STRANDED,
};

typedef struct {
    uint32_t state;
    EngineId engine; /* where it is assigned; or, while it has an offset, where it last was */
    uint32_t seat;
    JobId job;
} Instance;

typedef enum { JOB_INACTIVE, JOB_QUEUED, JOB_STARTED } JobPhase;

/* What a start or a stop reads of a job: one cache line. */
typedef struct {
    _Alignas(CACHE_LINE) Span instances; /* room for the most that it ever has; instance 1 is the first */
    uint32_t assigned;
    uint32_t troubled; /* of those: failed or stranded */
    uint32_t running;  /* instances with a copy */
    uint32_t orphans;

    /* These follow from its settings: see job_adopt_settings(). */
    PoolId pool;
    uint32_t needs; /* engines, to start (S1) */
    Percent cpu, memory;
    bool failover;
    bool auto_scales : 1;

    bool holds_no_position : 1; /* its source is partitioned or push (O3) */
    bool timed : 1;             /* it has a duration at some time */
    bool waiting : 1;           /* on the waitlist */
    bool has_failed : 1;
    bool gave_up : 1;         /* F5 stopped it */
    bool warned_of_limit : 1; /* A2 */
    bool synced_now : 1;      /* in this step */
    bool started_now;         /* in this step */
    bool touched;             /* by this step */
    bool wanted;
    bool watched;  /* someone wants to hear of its copies */
    uint8_t phase; /* a JobPhase */

    /* Lent to replay/meters.c, to spare each step a cache miss. No rule reads them. */
    uint8_t service;
    Millis served_ms[2];
} Job;

_Static_assert(sizeof(Engine) == CACHE_LINE && sizeof(Job) == CACHE_LINE, "one cache line each");

/* The chains below are linked by index, and 0 ends them. */
typedef struct {
    JobId job;
    EngineId engine;
    uint32_t number, offset; /* of the instance that it was */
    uint32_t next_on_engine, next_of_job;
} Orphan;

typedef struct {
    EngineId engine;
    uint32_t count;
    uint32_t next;
} Failures;

/* What few steps need to know of a job. */
typedef struct {
    uint32_t first_orphan;
    uint32_t first_failures; /* by engine, since it was started */
    int64_t failures;
} JobTroubles;

/* S9. */
typedef struct {
    Millis duration_ms; /* NEVER if it has none */
    Millis spent_ms;    /* up to `since_ms` */
    Millis since_ms;
    Alarm alarm;
    bool is_running;
} JobClock;

/* An instance whose copy or offset this step has taken (O3). */
typedef struct {
    JobId job;
    uint32_t instance; /* in `instances`; NO_ID once it is removed */
    uint32_t number;
    EngineId engine;
    Cause cause;
    bool offset_lost;
    bool of_orphan;
} Loss;

typedef struct {
    void (*tell)(void *context, Happening *happening);
    Millis (*draw_duration)(void *context, JobId job, uint32_t duration);
    void (*foresee)(void *context, const IdArray *instances); /* if set: these are about to change */
    void *context;
} HubHooks;

enum { FIRST_TALLY = MEASURE_MOVES, TALLY_COUNT = MEASURE_LOAD - MEASURE_MOVES };

typedef struct Hub {
    HubSettings settings;
    Millis now_ms;
    HubHooks hooks;
    bool listening; /* someone wants every happening */
    bool has_timed_jobs;

    ARRAY(Engine) engines;
    ARRAY(EngineDetails) engine_details;
    ARRAY(Job) jobs;
    ARRAY(JobSettings) job_settings; /* as declared, which jobs share; then those of jobs that have changed */
    IdArray settings_of_job;
    uint32_t declared_settings;
    ARRAY(Instance) instances;
    Seats seats;
    LabelSets labels;
    Index index;
    Chooser chooser;
    Waitlist waitlist;

    ARRAY(JobTroubles) troubles; /* empty until a job has an orphan or a failure */
    ARRAY(JobClock) clocks;      /* empty unless some job is timed */
    IdArray offset_ids;          /* by instance; empty until one is renumbered */
    ARRAY(Orphan) orphans;
    ARRAY(Failures) failures;
    uint32_t free_orphans, free_failures;

    /* What this step has done. */
    IdArray touched_jobs, touched_engines, synced_jobs;
    ARRAY(Loss) losses;
    IdArray loss_of_instance; /* its place in `losses`, plus 1; or 0 */
    IdArray hosted;           /* scratch: see engine_instances() */

    ARRAY(uint64_t) tallies[TALLY_COUNT]; /* by measure and job; empty until one is counted */
    uint64_t totals[TALLY_COUNT];
    uint32_t registered, full; /* engines */
    int32_t peak_load;

    Queue timers;
} Hub;

#define FOR_EACH_INSTANCE(each, hub, job)                                                                    \
    for (Instance * (each) = (hub)->instances.at + (job)->instances.first,                                   \
                    *end_ = (each) + (job)->instances.count;                                                 \
         (each) != end_; (each)++)

static inline EngineSettings *engine_settings(const Hub *hub, EngineId engine) {
    return &hub->engine_details.at[engine].settings;
}

static inline JobId job_id(const Hub *hub, const Job *job) {
    return (JobId)(job - hub->jobs.at);
}

static inline const JobSettings *job_settings(const Hub *hub, const Job *job) {
    return &hub->job_settings.at[hub->settings_of_job.at[job_id(hub, job)]];
}

static inline JobTroubles *job_troubles(Hub *hub, JobId job) {
    if (!hub->troubles.count) ARRAY_RESIZE(hub->troubles, hub->jobs.count);
    return &hub->troubles.at[job];
}

static inline Job *job_of(const Hub *hub, const Instance *instance) {
    return &hub->jobs.at[instance->job];
}

static inline Instance *job_instance(const Hub *hub, const Job *job, uint32_t number) {
    return &hub->instances.at[job->instances.first + number - 1];
}

static inline uint32_t instance_id(const Hub *hub, const Instance *instance) {
    return (uint32_t)(instance - hub->instances.at);
}

/* It begins as the instance's own id, and renumbering carries it along. */
static inline uint32_t instance_offset_id(const Hub *hub, const Instance *instance) {
    uint32_t id = instance_id(hub, instance);
    return hub->offset_ids.count ? hub->offset_ids.at[id] : id;
}

static inline uint32_t instance_number(const Hub *hub, const Instance *instance) {
    return instance_id(hub, instance) - job_of(hub, instance)->instances.first + 1;
}

static inline bool instance_is_healthy(const Instance *instance) {
    return (instance->state & (INSTANCE_ASSIGNED | INSTANCE_TROUBLED)) == INSTANCE_ASSIGNED;
}

/* The instances that a started job has, vacant ones too; for a -1 job with none, the one that it lacks. */
static inline uint32_t job_full_strength(const Job *job) {
    return job->auto_scales && job->assigned ? job->assigned : job->needs;
}

static inline JobStatus job_status(const Job *job) {
    if (job->phase != JOB_STARTED) return job->phase == JOB_QUEUED ? STATUS_QUEUED : STATUS_INACTIVE;
    return job->assigned - job->troubled == job_full_strength(job) ? STATUS_ACTIVE : STATUS_DEGRADED;
}

static inline bool engine_is_silent(const Engine *engine) {
    return engine->condition == ENGINE_DOWN || engine->condition == ENGINE_CUT;
}
