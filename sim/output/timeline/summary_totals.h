/* The figures of the text summary, from one pass over the jobs, since a pass over a large fleet takes longer
 * than many a run. */
#pragma once

#include "output/timeline/summary.h"

/* Up to so many jobs are all listed; of more, only the worst few that had any trouble. */
enum { MOST_LISTED_JOBS = 12, WORST_JOBS = 5 };

typedef struct {
    JobId job;
    double harmed_records;
    Millis downtime_ms, short_ms;
} JobTrouble;

typedef struct {
    uint32_t by_status[STATUS_DEGRADED + 1];
    uint64_t copies;
    double wanted_ms, running_ms, downtime_ms[DOWNTIME_CAUSE_COUNT];
    bool any_wanted, has_records;
    RecordFigures records;
    double skipped_by[SKIP_CAUSE_COUNT];

    /* Of the summary's chosen jobs; the rest is of all. */
    JobTrouble listed[MOST_LISTED_JOBS];
    uint32_t listed_count;
} Totals;

Totals totals_of(const Summary *summary);
