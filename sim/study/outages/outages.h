/* What breaks when engines are lost: every case, in several placements, ranked by its damage. */
#pragma once

#include "study/effort.h"
#include "study/outages/damage.h"

enum { MAX_PLACEMENTS = 1000, MAX_OUTAGE_CASES = 1000000 };

typedef struct {
    uint32_t lose;       /* engines in each case; 0 to lose labels instead */
    IdArray labels;      /* each is a case */
    Millis at_ms;        /* NO_TIME for after the last scripted event and any timeouts */
    uint32_t placements; /* 0 for as many as the fleet's size allows */
    uint32_t most_cases; /* likewise */
} OutageQuestion;

typedef struct {
    IdArray engines;
    LabelId label;            /* or NO_ID */
    Damage worst, typical;    /* over the placements; the typical is the median */
    uint64_t worst_run;       /* the number of the run whose placement was the worst */
    IdArray down, left_short; /* the jobs, in that placement */
    uint32_t fatal;           /* placements in which it leaves a job with no copy */
} OutageCase;

typedef ARRAY(OutageCase) OutageCases;

/* A job that some case leaves with no copy. */
typedef struct {
    JobId job;
    bool failover;       /* so it found no backup */
    uint32_t placements; /* in which one does */
} ExposedJob;

typedef struct {
    const Scenario *scenario;
    uint32_t lose;
    Millis at_ms;
    uint32_t placements;   /* they are the runs from FIRST_RUN on */
    uint32_t engines;      /* that there were to lose */
    uint32_t running_jobs; /* the most in any placement */
    double possible_cases; /* more than `cases` if those are a sample */
    OutageCases cases;     /* the worst first */
    uint32_t fatal_cases;  /* the first so many */
    /* The single engines whose loss leaves a job with no copy, the worst first. Not sought for labels. */
    OutageCases single_points;
    ARRAY(ExposedJob) exposed; /* in file order */
    bool awaits_timeout;       /* in some placement, the hub has yet to notice that an engine is down */
    bool has_orphans;          /* in some placement */
} Outages;

/* The time of the last step of the `at` and `every` lines, undoings included. */
Millis outages_default_time(const Scenario *scenario);

/* NULL if there is nothing of the kind to lose; `error` then says why, and the caller frees it. */
Outages *outages_study(const Scenario *scenario, const OutageQuestion *question, const Effort *effort,
                       char **error);
void outages_free(Outages *outages);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outages, outages_free)

static inline bool outages_are_fatal(const Outages *outages) {
    return outages->fatal_cases || outages->single_points.count;
}
