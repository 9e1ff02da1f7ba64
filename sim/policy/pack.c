/* Fills one engine to its thresholds before it takes the next. */
#include "policy/policy.h"

static Rank rank(const EngineUse *use, const EngineSettings *settings) {
    (void)settings;
    return rank_highest_first(use->load);
}

const Policy PACK = {.name = "pack", .best = "the most pipelines", .rank = rank};
