/* What must hold in every run, whatever the scenario. These need no model. */
#pragma once

#include "reference/finding.h"
#include "replay/inspect.h"

/* Between steps: the state holds together, nothing that waits could be placed (T3), and the sums add up. */
void invariants_of_state(Run *run, Finding *finding);

/* Between steps: the index answers as a scan of the state does. It brings the index up to date. */
void invariants_of_index(Run *run, Finding *finding);

/* The part of that which is about one job and counts no ties, after which a pool would shun its bounds. */
void invariants_of_leader(Run *run, JobId job, Finding *finding);

/* As a placement is told: it keeps to P2, P3, P4 and A2. */
void invariants_of_placement(Run *run, const Happening *placement, Finding *finding);

/* `before` is a copy of the run from before the step, and `heard` holds the step's Happenings: O3, and that
 * every change was told. */
void invariants_of_step(Run *before, Run *after, const GArray *heard, Finding *finding);

/* From the settings and the use alone. */
bool engine_is_open_to(const Run *run, JobId job, EngineId engine);
