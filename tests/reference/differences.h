/* Where a run of the core differs from the model, as far as replay/inspect.h can see. */
#pragma once

#include "reference/finding.h"
#include "reference/model/model.h"
#include "replay/inspect.h"

/* Each engine and job, with its measures; and what is dearer: who is on each engine, and the fleet's
 * measures. */
void differences_in_state(Run *run, const Model *model, Finding *finding);
void differences_in_fleet(Run *run, const Model *model, Finding *finding);

/* `heard` holds the Happenings of the core's latest step. */
void differences_in_step(const GArray *heard, const Model *model, Finding *finding);

/* `failures` holds a ModelFailure for each of the core's FailedChecks. */
void differences_in_checks(const GArray *failures, const Model *model, Finding *finding);
