/* The engines or jobs that hold some labels, as first declared or joined. */
#pragma once

#include "scenario/scenario.h"

typedef ARRAY(Span) SpanArray;

/* For one kind. Start from {0}; it builds itself when first asked. */
typedef struct {
    SpanArray runs; /* of neighbouring ids with the same labels */
    ARRAY(uint64_t)
    sketches;               /* by run: a bit for each of its labels, which rules most runs out at a glance */
    IdArray starts, listed; /* for each label, the runs that hold it */
} Holders;

typedef struct {
    const Holders *holders;
    const Scenario *scenario;
    Kind kind;
    LabelList labels;
    uint64_t sketch;
    Span left; /* of `listed`; with no labels, of `runs` */
} HolderSearch;

HolderSearch holders_search(Holders *holders, const Scenario *scenario, Kind kind, LabelList labels);

/* The next run of ids that hold every one of the labels, ascending; false if there is none. */
bool holders_next(HolderSearch *search, Span *run);

/* It stops once it has counted `enough`. */
uint32_t holders_count(HolderSearch search, uint32_t enough);

void holders_clear(Holders *holders);
