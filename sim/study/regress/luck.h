/* Finds the expectations that hold only because of how ties happened to be broken. */
#pragma once

#include "study/regress/lapses.h"

/* A way, with the checks that fail under it and under no way tried before. */
typedef struct {
    Way way;
    LapseArray failed;
} Mishap;

typedef struct {
    ARRAY(Mishap) mishaps;
    uint32_t lucky_count;    /* of checks */
    uint64_t tried, unlucky; /* ways, and those of them that failed a lucky check */
    bool tried_all;
    bool queue_matters; /* jobs waited side by side in random order, which can only be sampled */
} Luck;

/* Checks in `known` fail anyway, so they are not lucky. `most_ways` is 0 for as many as take a few seconds.
 */
Luck luck_try(const Scenario *scenario, const Lapses *known, uint64_t most_ways);
void luck_clear(Luck *luck);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Luck, luck_clear)
