/* Spreads CPU use rather than pipelines. */
#include "policy/policy.h"

static Rank rank(const EngineUse *use, const EngineSettings *settings) {
    (void)settings;
    return rank_lowest_first(use->cpu);
}

const Policy LEAST_CPU = {.name = "least-cpu", .best = "the least CPU use", .rank = rank};
