/* P4: how available engines are ranked. A policy is one file here and one row of POLICIES. */
#pragma once

#include "model/states.h"

/* The engine of the lowest rank is the best. */
typedef uint32_t Rank;
enum { RANK_BITS = 31 };
#define WORST_RANK ((Rank)((1U << RANK_BITS) - 1))

typedef struct {
    const char *name;
    const char *best; /* completes "the engine with ...", in explanations */
    /* From 0 to WORST_RANK. It may depend only on its arguments: the index asks again whenever they change.
     */
    Rank (*rank)(const EngineUse *use, const EngineSettings *settings);
    bool draws_ties; /* whatever `ties` says */
} Policy;

/* The first is the default. */
extern const Policy *const POLICIES[];
extern const uint32_t POLICY_COUNT;

/* Y5 goes by this one under every policy. The index calls it by name, so that it can be inlined. */
extern const Policy FEWEST_PIPELINES;
Rank fewest_pipelines_rank(const EngineUse *use, const EngineSettings *settings);

static inline Rank rank_lowest_first(int64_t figure) {
    return figure < WORST_RANK ? (Rank)figure : WORST_RANK;
}

static inline Rank rank_highest_first(int64_t figure) {
    return WORST_RANK - rank_lowest_first(figure);
}
