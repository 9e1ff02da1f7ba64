/* Control Hub's own policy. */
#include "policy/policy.h"

Rank fewest_pipelines_rank(const EngineUse *use, const EngineSettings *settings) {
    (void)settings;
    return rank_lowest_first(use->load);
}

const Policy FEWEST_PIPELINES = {
    .name = "fewest-pipelines", .best = "the fewest pipelines", .rank = fewest_pipelines_rank};
