/* Every available engine ranks equal, and one is drawn. */
#include "policy/policy.h"

static Rank rank(const EngineUse *use, const EngineSettings *settings) {
    (void)use, (void)settings;
    return 0;
}

const Policy RANDOM_ENGINE = {.name = "random", .best = "the winning draw", .rank = rank, .draws_ties = true};
