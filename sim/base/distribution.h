/* A duration that may be left to chance. kernel/random.h draws from it. */
#pragma once

typedef enum {
    DISTRIBUTION_NONE,
    DISTRIBUTION_FIXED,
    DISTRIBUTION_EXP,
    DISTRIBUTION_UNIFORM,
    DISTRIBUTION_WEIBULL,
    DISTRIBUTION_LOGNORMAL,
    DISTRIBUTION_GAMMA,
} DistributionKind;

typedef struct {
    DistributionKind kind;
    double mean_ms;
    /* uniform: half the width in ms; lognormal: the standard deviation in ms; weibull, gamma: the shape */
    double spread;
} Distribution;
