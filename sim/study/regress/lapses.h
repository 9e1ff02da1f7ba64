/* Which of a scenario's expectations fail. A lapse is one check that does, with its targets. */
#pragma once

#include "study/regress/way.h"

enum { TARGETS_KEPT = 10 }; /* of one check; `expect *` may fail for every job of a fleet */

typedef struct {
    const Check *check;
    uint64_t target_count;
    Target targets[TARGETS_KEPT];
} Lapse;

typedef ARRAY(Lapse) LapseArray;

/* Start from {0}; it may be used again for the same scenario. */
typedef struct {
    LapseArray failed;      /* in the order in which each first failed */
    uint64_t failure_count; /* counting each target */
    RunCounts counts;
    IdArray places; /* by check: its place in `failed`, plus 1 */
} Lapses;

/* Nobody listens to the run, so it is as fast as a run can be. `widths` is as for way_run(). */
void lapses_gather(Lapses *lapses, const Scenario *scenario, const Way *way, IdArray *widths);
void lapses_clear(Lapses *lapses);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lapses, lapses_clear)

static inline uint32_t check_id(const Scenario *scenario, const Check *check) {
    return (uint32_t)(check - scenario->checks.at);
}
