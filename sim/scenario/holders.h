/* The engines or jobs that hold some labels, as first declared or joined. */
#pragma once

#include "scenario/scenario.h"

/* Start from {0}; it builds itself when first asked. Neighbours with the same labels are one run. */
typedef struct {
    ARRAY(Span) runs;
    IdArray starts, listed; /* for each label, the runs that hold it */
} Holders;

typedef ARRAY(Span) SpanArray;

/* Replaces `found` with the runs of ids that hold every one of `labels`, ascending, and gives how many ids
 * those are. */
uint32_t holders_find(Holders *holders, const Scenario *scenario, Kind kind, LabelList labels,
                      SpanArray *found);
void holders_clear(Holders *holders);
