/* What a plan wants to know of one run. Most figures of most jobs are 0, so only the others are listed. */
#pragma once

#include "model/states.h"
#include "scenario/scenario.h"
#include "study/effort.h"

/* A figure is a metric (a Measure), or one of these. For a share it is the time that was missed, in ms. */
enum {
    FIGURE_WANTED = MEASURE_COUNT,
    FIGURE_DOWNTIME,
    FIGURE_COUNT = FIGURE_DOWNTIME + DOWNTIME_CAUSE_COUNT
};

typedef struct {
    uint32_t subject; /* a job; or the number of jobs, for the fleet */
    uint32_t figure;
    double value;
} Sighting;

/* Start from {0}, and free `sightings`. */
typedef struct {
    ARRAY(Sighting) sightings; /* a subject's shares follow its wanted time, with no other subject between */
    double work;               /* steps, placements and set-up: a measure of effort that no clock affects */
    bool by_chance;            /* other runs may differ */
} Observation;

/* Makes that run, and replaces what `seen` held. False if the effort was stopped first. */
bool observe_run(Observation *seen, const Scenario *scenario, uint64_t number, const Effort *effort);
