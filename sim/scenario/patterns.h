/* The names that fit a pattern such as `web-*`, found without trying every name. */
#pragma once

#include "scenario/scan.h"
#include "scenario/scenario.h"

/* For each group of four characters, the names that hold it. Start from {0}; it builds itself once it pays.
 */
typedef struct {
    IdArray starts, ids;
    uint32_t full_scans;
} PatternIndex;

/* Replaces `ids` with those of one kind that fit, ascending. Gives the bytes of names that it had to try. */
uint64_t patterns_find(PatternIndex *index, const Scenario *scenario, Kind kind, Word pattern, IdArray *ids);
void patterns_clear(PatternIndex *index);
