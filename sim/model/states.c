#include "model/states.h"

const char *const STATUS_NAMES[] = {"inactive", "queued", "active", "degraded", NULL};
const char *const CONDITION_NAMES[] = {"up", "down", "cut", "unregistered", NULL};

const CauseName DOWNTIME_CAUSES[DOWNTIME_CAUSE_COUNT] = {
    [DOWNTIME_TIMEOUT] = {"timeout", "waiting for the timeout"},
    [DOWNTIME_NO_BACKUP] = {"no-backup", "no backup"},
    [DOWNTIME_QUEUED] = {"queued", "queued"},
    [DOWNTIME_FAILED_START] = {"failed-start", "failed start"},
    [DOWNTIME_ENGINE_FULL] = {"engine-full", "engine full"},
    [DOWNTIME_NO_FAILOVER] = {"no-failover", "no failover"},
    [DOWNTIME_RETRIES] = {"retries-exhausted", "retries exhausted"},
};

const CauseName REREAD_CAUSES[REREAD_CAUSE_COUNT] = {
    [REREAD_SEVERAL_INSTANCES] = {"several-instances", "several instances"},
    [REREAD_LOST_OFFSET] = {"lost-offset", "a lost offset"},
    [REREAD_STALE_REPORT] = {"stale-report", "a stale report"},
    [REREAD_ORPHAN] = {"orphan", "an orphan"},
    [REREAD_FOREIGN_OFFSET] = {"foreign-offset", "a foreign offset"},
};
