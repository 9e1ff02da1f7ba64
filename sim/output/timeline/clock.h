/* The timeline's times, all of one width, and in a form that a scenario or --from accepts: 3d04h10m30s. */
#pragma once

#include "scenario/scenario.h"

typedef struct {
    unsigned first_unit; /* the largest that the run needs */
    bool has_millis;
    size_t width;
} Clock;

/* It is chosen before the run, so that the timeline can stream. A time that it did not foresee is wider. */
Clock clock_for(const Scenario *scenario);

/* With no padding. */
void append_clock_time(GString *out, const Clock *clock, Millis time_ms);
