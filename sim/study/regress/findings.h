/* Which of a scenario's expectations fail. */
#pragma once

#include "study/regress/way.h"

enum { TARGETS_KEPT = 10 }; /* of one check; `expect *` may fail for every job of a fleet */

typedef struct {
    const Check *check;
    uint64_t target_count;
    Target targets[TARGETS_KEPT];
} Finding;

typedef ARRAY(Finding) FindingArray;

/* Start from {0}; it may be used again for the same scenario. */
typedef struct {
    FindingArray failed;    /* in the order in which each first failed */
    uint64_t failure_count; /* counting each target */
    RunCounts counts;
    IdArray places; /* by check: its place in `failed`, plus 1 */
} Findings;

/* Nobody listens to the run, so it is as fast as a run can be. `widths` is as for way_run(). */
void findings_gather(Findings *findings, const Scenario *scenario, const Way *way, IdArray *widths);
void findings_clear(Findings *findings);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Findings, findings_clear)

static inline uint32_t check_id(const Scenario *scenario, const Check *check) {
    return (uint32_t)(check - scenario->checks.at);
}
