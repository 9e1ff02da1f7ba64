/* What a run tells its listener, as it happens. These are facts, not words: output/ renders them. */
#pragma once

#include "model/event.h"
#include "model/rules.h"

/* Beside each type stand the fields of Happening that it fills. */
typedef enum {
    HAPPENING_STEP_BEGIN,
    HAPPENING_EVENT,   /* one of engine, job and source: the step's event is about to apply to it */
    HAPPENING_TIMEOUT, /* engine: it is now unresponsive */
    HAPPENING_FINISH,  /* job: its duration is spent */

    /* job, instance, engine, rule; from: the engine that it was last on, if any; ties: how many other engines
     * ranked equal; have: the engine's load before; need: those of BLOCK_FULL and BLOCK_FAILED_HERE that may
     * have put other engines behind it. The rule is P4 (the best engine, at a start), S5 (its last engine),
     * S10, A1, Y2, Y3, Y5 or F2. */
    HAPPENING_PLACE,
    HAPPENING_WITHDRAW,  /* job, instance, engine, cause */
    HAPPENING_DEQUEUE,   /* job: S4 starts it */
    HAPPENING_UNCHANGED, /* job, rule (Y3 or Y5): a sync or balance did nothing; have of need are placed */

    /* job, instance, offset, engine. A job has at most one copy on an engine. */
    HAPPENING_COPY_START,
    HAPPENING_COPY_STOP,    /* also cause, and `reported`; `instance` is 0 for an orphan */
    HAPPENING_COPY_ORPHAN,  /* the copy runs on, for no instance */
    HAPPENING_CONTACT_LOST, /* the copy's engine is cut, so it reports no more */
    HAPPENING_CONTACT_BACK, /* an instance's engine has recovered, and reports; the copy may not be running */
    HAPPENING_OFFSET_DROP,  /* also cause; `engine` is where it last was */

    /* warning, rule; job, instance and engine where they apply.
     *   offset-loss       cause, fate; of_orphan, and `instance` is then the number that it once had
     *   refused           refusal; `source`, `engine` or `job` is the target; both of the last two if the
     *                     trouble is an engine in `on=`
     *   start-failed      have of need engines are available
     *   queued            need
     *   short             have of need instances are healthy
     *   autoscale-limit   need: the limit
     *   retries-exhausted have: the failures
     *   engine-capacity   need: the capacity
     *   duplicate-read    have: the copies
     *   idle-consumers    have: the consumers; need: the partitions
     *   foreign-offset    from: where the offset was made; records: how many it skips */
    HAPPENING_WARNING,

    /* At the end of a step, for what differs from its beginning. */
    HAPPENING_COUNT,  /* job: where its copies run; have: how many now; need: how many before */
    HAPPENING_STATUS, /* job: its status; have: the JobStatus now; need: the one before */
    HAPPENING_ENGINE, /* engine: its condition or blocks; have: its Blocks now; need: those before */
    HAPPENING_STEP_END,
    HAPPENING_TYPE_COUNT,
} HappeningType;

typedef enum { STEP_EVENT, STEP_UNDOING, STEP_TIMEOUTS, STEP_FINISHES } StepKind;

/* T2. */
typedef struct {
    StepKind kind;
    Millis time_ms;
    LineId line;        /* NO_ID unless a scenario line caused it */
    const Event *event; /* NULL for timeouts and finishes; an undoing has the undoing verb */
    Millis lasts_ms;    /* when `for=` will undo it, or NO_TIME */
} Step;

/* Why an assignment was withdrawn, a copy stopped or an offset was dropped. */
typedef enum {
    NO_CAUSE,
    CAUSE_CRASH,
    CAUSE_SHUTDOWN,
    CAUSE_LEAVE,
    CAUSE_RECOVER, /* E4 stops orphans */
    CAUSE_FAIL,
    CAUSE_STOP,
    CAUSE_RESTART,
    CAUSE_EDIT,
    CAUSE_FINISH,
    CAUSE_RETRIES, /* F5 */
    CAUSE_LABELS,  /* Y1 */
    CAUSE_SYNC,    /* Y2, Y3 */
    CAUSE_BALANCE,
    CAUSE_FAILOVER,
    CAUSE_LOWERED,      /* O2 */
    CAUSE_MOVED,        /* O1: a start gave it another engine */
    CAUSE_NOT_RETURNED, /* A4 */
    CAUSE_RESET,
    CAUSE_COUNT,
} Cause;

typedef enum { NO_FATE, FATE_LOST, FATE_AT_RISK, FATE_SAFE, FATE_COUNT } Fate;

/* Why an event cannot apply (T4). */
typedef enum {
    NO_REFUSAL,
    REFUSAL_NOT_REGISTERED,
    REFUSAL_REGISTERED,
    REFUSAL_ALREADY_DOWN,
    REFUSAL_ALREADY_CUT,
    REFUSAL_ALREADY_UP,
    REFUSAL_NOT_INACTIVE,
    REFUSAL_INACTIVE,
    REFUSAL_NOT_STARTED,
    REFUSAL_NO_FAILOVER,
    REFUSAL_AUTO_SCALE_WITH_FAILOVER,
    REFUSAL_NO_COPY, /* none runs on an up engine, or on the engine named */
    REFUSAL_TOO_MANY_ENGINES,
    REFUSAL_COUNT,
} Refusal;

/* Stable words for machines. */
extern const char *const CAUSE_NAMES[CAUSE_COUNT], *const FATE_NAMES[FATE_COUNT],
                                                       *const REFUSAL_NAMES[REFUSAL_COUNT];

/* Within 80 bytes gcc clears one with a few stores, and not with a slow string instruction. */
typedef struct {
    const Step *step;
    HappeningType type;
    JobId job; /* ids that do not apply are NO_ID */
    EngineId engine, from;
    SourceId source;
    uint32_t instance; /* its number, from 1; 0 if none applies */
    uint32_t offset;   /* names the instance's offset within the run, and survives renumbering */
    Rule rule;
    Cause cause;
    Warning warning;
    Fate fate : 8;
    Refusal refusal : 8;
    bool reported; /* O4: the hub heard where the copy stopped */
    bool of_orphan;
    uint32_t ties;
    int64_t have, need;
    double records;
} Happening;

static inline Happening happening_of(HappeningType type, JobId job, EngineId engine) {
    return (Happening){.type = type, .job = job, .engine = engine, .from = NO_ID, .source = NO_ID};
}

static inline Happening warning_of(Warning warning, JobId job, EngineId engine) {
    Happening happening = happening_of(HAPPENING_WARNING, job, engine);
    happening.warning = warning;
    happening.rule = WARNINGS[warning].rule;
    return happening;
}
