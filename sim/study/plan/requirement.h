/* `availability>=99.9%`: a bound on the mean of a metric, and whether the runs prove it. */
#pragma once

#include "study/plan/estimate.h"

typedef struct {
    const char *text; /* as typed */
    char *jobs;       /* a name or pattern; NULL for the fleet */
    Measure measure;
    Comparison comparison;
    double bound;
} Requirement;

/* Each gives NULL, or the cause with a likely fix, which the caller frees. */
char *metric_find(const char *name, Measure *found);
char *requirement_parse(const char *text, Requirement *requirement);
void requirement_clear(Requirement *requirement);

/* Appends the jobs that it is about, or FLEET. False if it added a problem. */
bool requirement_subjects(const Requirement *requirement, const Scenario *scenario, IdArray *subjects,
                          Problems *problems);

/* The worst comes first. */
typedef enum { VERDICT_FAILS, VERDICT_NOT_PROVEN, VERDICT_MET, VERDICT_COUNT } Verdict;

extern const char *const VERDICT_NAMES[VERDICT_COUNT];

typedef struct {
    Verdict verdict;
    JobId job; /* the subject that stands worst */
    Interval interval;
} Ruling;

/* Met if the whole of each subject's interval holds; fails if none of some subject's does. */
Ruling requirement_judge(const Requirement *requirement, const Tally *tally, const IdArray *subjects,
                         const Confidence *confidence);

/* Whether it fails so plainly that, with a chance of `miss`, even a handful of runs can be trusted on it. */
bool requirement_is_hopeless(const Requirement *requirement, const Tally *tally, const IdArray *subjects,
                             double miss);

/* `start-failed=0`. No interval can prove a mean of exactly 0, so this asks that no run has one. */
bool requirement_forbids(const Requirement *requirement);
