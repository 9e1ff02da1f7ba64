/* Which happenings concern some chosen jobs and engines. */
#pragma once

#include "replay/run.h"

typedef struct {
    bool *chosen[NAMED_KINDS]; /* by id; NULL if all are. The sources are those of the chosen jobs. */
    uint64_t *met_in_step;     /* by job: the last step in which it had to do with a chosen engine */
    uint64_t step;
    IdArray scratch;
} TimelineFilter;

/* Either list may be NULL, for all. */
void filter_init(TimelineFilter *filter, const Scenario *scenario, const IdArray *jobs,
                 const IdArray *engines);
void filter_clear(TimelineFilter *filter);

/* It must see every happening, in order. */
bool filter_passes(TimelineFilter *filter, Run *run, const Happening *happening);

/* Whether the target is chosen, or is a job that has been on a chosen engine. */
bool filter_includes(const TimelineFilter *filter, Target target);
