/* What a tally says of each metric, in the metric's own unit. */
#pragma once

#include "study/plan/tally.h"

#define FOR_EACH_METRIC(measure)                                                                             \
    for (Measure(measure) = 0; (measure) < MEASURE_COUNT; (measure)++)                                       \
        if (MEASURES[measure].is_metric)

/* Null for a share of a job that was never wanted. `job` may be FLEET, here and below. */
Interval estimate_mean(const Tally *tally, JobId job, Measure measure, const Confidence *confidence);

/* Whether less of it is worse. */
bool metric_is_a_good(Measure measure);

double estimate_worst(const Tally *tally, JobId job, Measure measure);

/* Of the fleet's runs. 95% of them were no worse than `p95`. */
typedef struct {
    double median, p95;
} Spread;

Spread estimate_spread(const Tally *tally, Measure measure);

/* The fleet's mean in `to` less that in `from`, over the runs that both have kept. A run has the same luck in
 * both, which cancels. */
Interval estimate_difference(const Tally *from, const Tally *to, Measure measure);

/* The mean of a figure, over all runs. */
double estimate_figure(const Tally *tally, JobId job, unsigned figure);
