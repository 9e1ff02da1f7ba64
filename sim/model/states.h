/* The states of jobs and engines, and the figures that are kept on them. */
#pragma once

#include "model/settings.h"

typedef enum { STATUS_INACTIVE, STATUS_QUEUED, STATUS_ACTIVE, STATUS_DEGRADED } JobStatus;
typedef enum { ENGINE_UP, ENGINE_DOWN, ENGINE_CUT, ENGINE_UNREGISTERED } EngineCondition;

/* Each ends with NULL. */
extern const char *const STATUS_NAMES[], *const CONDITION_NAMES[];

/* An engine's own use plus that of the instances assigned to it that are not failed. */
typedef struct {
    int64_t cpu, memory; /* in hundredths of a percent */
    int32_t load;
} EngineUse;

/* What stands between an engine and an instance of a job. An engine's verdict is a set of these. */
typedef enum {
    BLOCK_UNREGISTERED = 1 << 0, /* P2 */
    BLOCK_UNRESPONSIVE = 1 << 1, /* P2 */
    BLOCK_CPU = 1 << 2,          /* P2 */
    BLOCK_MEMORY = 1 << 3,       /* P2 */
    BLOCK_PIPELINES = 1 << 4,    /* P2 */
    BLOCK_FULL = 1 << 5,         /* P7: still available, but the engine would refuse */
    BLOCK_LABELS = 1 << 6,       /* P1 */
    BLOCK_HAS_INSTANCE = 1 << 7, /* P3 */
    BLOCK_FAILED_HERE = 1 << 8,  /* F2: still available, but failover tries it last */
    BLOCK_RETRIES = 1 << 9,      /* F3: still available, but not to a failed instance */

    BLOCKS_ABSENT = BLOCK_UNREGISTERED | BLOCK_UNRESPONSIVE,
    BLOCKS_THRESHOLD = BLOCK_CPU | BLOCK_MEMORY | BLOCK_PIPELINES,
    BLOCKS_UNAVAILABLE = BLOCKS_ABSENT | BLOCKS_THRESHOLD | BLOCK_LABELS,
} Block;

/* How all the engines stand towards a job. The first five add up to the scenario's engines. */
typedef struct {
    uint32_t unregistered;
    uint32_t unmatched;                                /* registered, but without a label of the job */
    uint32_t unresponsive;                             /* of those that match */
    uint32_t over_threshold;                           /* of the rest */
    uint32_t available;                                /* P2 */
    uint32_t full;                                     /* of the available (P7) */
    EngineId first_unresponsive, first_over_threshold; /* examples, or NO_ID */
} Census;

/* Why a wanted job has no copy running. */
typedef enum {
    DOWNTIME_TIMEOUT,      /* its engine is silent, and the hub has not noticed yet */
    DOWNTIME_NO_BACKUP,    /* failover has found no engine */
    DOWNTIME_QUEUED,       /* S3 */
    DOWNTIME_FAILED_START, /* S2 */
    DOWNTIME_ENGINE_FULL,  /* P7 */
    DOWNTIME_NO_FAILOVER,  /* its engine or pipeline is gone, and nothing moves it */
    DOWNTIME_RETRIES,      /* F5 stopped it */
    DOWNTIME_CAUSE_COUNT,
} DowntimeCause;

/* Why a record was read again. */
typedef enum {
    REREAD_SEVERAL_INSTANCES,
    REREAD_LOST_OFFSET, /* or one that was reset */
    REREAD_STALE_REPORT,
    REREAD_ORPHAN,
    REREAD_FOREIGN_OFFSET,
    REREAD_CAUSE_COUNT,
} RereadCause;

typedef struct {
    const char *key; /* for machines */
    const char *words;
} CauseName;

extern const CauseName DOWNTIME_CAUSES[DOWNTIME_CAUSE_COUNT], REREAD_CAUSES[REREAD_CAUSE_COUNT];

/* R5, in whole records. A local source skips at a foreign offset; a push source, what no copy takes. */
typedef struct {
    double produced, read, distinct, duplicates, skipped, backlog, peak_backlog;
    double duplicates_by[REREAD_CAUSE_COUNT]; /* these add up to `duplicates` */
} RecordFigures;
