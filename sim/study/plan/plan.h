/* Many runs at one point, over a sweep, or in search of the least value that meets some requirements. */
#pragma once

#include "study/plan/axis.h"
#include "study/plan/point.h"

typedef struct {
    const Script *script;
    Overrides overrides; /* common to all points */
    ARRAY(Axis) axes;    /* the last varies fastest */
    bool seeks_smallest; /* along the one axis, in its order */
    Requirements requirements;
    uint64_t runs;   /* 0 for as many as it takes */
    bool wants_jobs; /* at every point of a sweep; a search has them only at its last two */
} PlanQuestion;

/* As axis_parse(), once `script` and `seeks_smallest` are set. */
char *plan_question_add_axis(PlanQuestion *question, const char *text);
void plan_question_clear(PlanQuestion *question);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlanQuestion, plan_question_clear)

typedef struct {
    Point *point;
    Overrides overrides; /* that made its scenario; it owns the lists */
    uint32_t neighbour;  /* the earlier point that differs in one value, by one step; or NO_ID */
    Interval differences[MEASURE_COUNT]; /* from the neighbour, paired run by run */
} PlanPoint;

typedef struct {
    const PlanQuestion *question;
    ARRAY(PlanPoint) points; /* in the order of the combinations, as far as it went; each has a run */
    uint32_t smallest;       /* a place in `points`, or NO_ID */
    uint64_t total_runs;
    bool interrupted;
} Plan;

/* The question must outlive the plan. NULL if some point's scenario or requirements added a problem;
 * `culprit` then gets that point's values, as "fleet=0". */
Plan *plan_study(const PlanQuestion *question, const Effort *effort, Problems *problems, GString *culprit);
void plan_free(Plan *plan);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/* The number of combinations. */
double plan_size(const PlanQuestion *question);

/* The value that the point at `place` has on an axis. */
const char *plan_value(const PlanQuestion *question, uint32_t place, uint32_t axis);

/* "fleet=6 growth=130%", which the caller frees. `axis_left_out` may be NO_ID. */
char *plan_describe_place(const PlanQuestion *question, uint32_t place, uint32_t axis_left_out);

/* The first point that meets every requirement, or NO_ID. */
uint32_t plan_first_met(const Plan *plan);
