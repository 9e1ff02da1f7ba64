/* One scenario of a plan, run until its questions are answered. When to stop depends on the runs alone, never
 * on the clock, the threads or another point. */
#pragma once

#include "study/plan/requirement.h"

#define MAX_RUNS UINT64_C(1000000000)

typedef ARRAY(Requirement) Requirements;

/* What the runs are for. */
typedef struct {
    uint64_t runs;           /* 0 for as many as it takes */
    bool needs_verdict_only; /* so it need not go on until its intervals are tight */
    bool may_drop;           /* it may stop, even short of `runs`, once a requirement is hopeless */
} Aim;

typedef enum {
    STOP_AS_ASKED,  /* after `runs` */
    STOP_NO_CHANCE, /* every run is the same */
    STOP_ANSWERED,  /* the intervals are tight, or the verdict is sure, as the aim was */
    STOP_HOPELESS,
    STOP_IN_DOUBT, /* a requirement is too close to call */
    STOP_WORK_LIMIT,
    STOP_INTERRUPTED,
    STOP_COUNT,
} Stop;

extern const char *const STOP_NAMES[STOP_COUNT];

typedef struct {
    Scenario *scenario; /* NULL once the jobs are forgotten */
    int64_t seed;
    Tally *tally;
    const Requirements *requirements;
    IdArray *subjects; /* by requirement */

    /* The rest is filled by point_run(), if it finishes a run. */
    Stop stop;
    Confidence confidence; /* 95% */
    Spread spreads[MEASURE_COUNT];
    Ruling *rulings;    /* by requirement */
    char **judged_jobs; /* by requirement: the name of its ruling's job, or NULL for the fleet */
    Verdict verdict;    /* the worst of them */
} Point;

/* Takes the scenario over. NULL if it added a problem. */
Point *point_new(Scenario *scenario, const Requirements *requirements, Problems *problems);
void point_free(Point *point);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Point, point_free)

/* Goes on from the runs that it has. Progress is told as for runner_extend(), against the runs foreseen. */
void point_run(Point *point, const Aim *aim, const Effort *effort);

/* Keeps what is known of the fleet and the requirements, in memory that does not depend on the fleet's size.
 */
void point_forget_jobs(Point *point);

static inline Interval point_estimate(const Point *point, JobId job, Measure measure) {
    return estimate_mean(point->tally, job, measure, &point->confidence);
}
