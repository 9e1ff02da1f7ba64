/* One scenario, run step by step in the core and in the model. */
#pragma once

#include "model/rules.h"
#include "reference/finding.h"

#include <stdbool.h>
#include <stdint.h>

enum { LARGEST_COUNTED_FLEET = 256 };

/* What trials have met, so that one can tell that they reach every rule. */
typedef struct {
    uint64_t scenarios, steps;
    uint64_t placements[RULE_COUNT], warnings[WARNING_COUNT];
    uint64_t fleets[LARGEST_COUNTED_FLEET + 1]; /* scenarios, by their number of engines */
} Coverage;

/* The scenario's own seed decides when the runs are paused, copied and interrupted, so the text alone replays
 * a trial. Its expectations need not hold, but core and model must agree on which do. */
void trial_run_text(const char *text, Coverage *coverage, Finding *finding);

/* Runs the file as it is written, and also requires that the model meets its expectations. */
void trial_run_file(const char *path, Coverage *coverage, Finding *finding);

/* The shortest text found that fails as `text` does, under a comment that says how. The caller frees it. */
char *trial_shrink(const char *text);
