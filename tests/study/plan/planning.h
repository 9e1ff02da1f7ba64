/* Plans made in this process, from text. */
#pragma once

#include "study/plan/plan.h"
#include "support/suite.h"

typedef struct {
    const char *text;
    int seed;
    uint64_t runs;
    const char *sweep, *smallest, *require;
    Effort effort;
} Asked;

typedef struct {
    Script *script;
    char *seed[2];
    PlanQuestion question;
    Plan *plan;
} Planned;

Planned *planned_new(const Asked *asked);
void planned_free(Planned *planned);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Planned, planned_free)

#define PLANNED(...) planned_new(&(Asked){.text = __VA_ARGS__})

static inline const Point *planned_point(const Planned *planned, uint32_t place) {
    assert_true(place < planned->plan->points.count);
    return planned->plan->points.at[place].point;
}

static inline bool covers(Interval interval, double truth) {
    return interval.low <= truth && truth <= interval.high;
}

#define assert_near(actual, expected, tolerance)                                                             \
    assert_near_at((actual), (expected), (tolerance), __FILE__, __LINE__)

void assert_near_at(double actual, double expected, double tolerance, const char *file, int line);
