/* Where two timelines part, and what that led to. Memory does not grow with the length of a run. */
#pragma once

#include "study/regress/saved.h"

enum { SIDES = 2 };

/* One of the two is NULL. */
typedef struct {
    const Scenario *scenario;
    const Saved *saved;
} Side;

/* Of each pair, the first is side A's. Names are as the scenario has them. */
typedef struct {
    const char *job;
    uint32_t instance;
    const char *engines[SIDES]; /* NULL if it is not assigned */
} Relocation;

typedef struct {
    const char *job;
    const char *statuses[SIDES];
} StatusChange;

typedef struct {
    const char *job; /* NULL for warnings about no job */
    Warning warning;
    int64_t counts[SIDES];
} WarningChange;

typedef struct {
    Side sides[SIDES];
    bool same;

    /* The first decision that differs. A side that has nothing in its place has no `text` there. */
    Millis time_ms;
    Entry first[SIDES];
    Entry later; /* what such a side next decides about the same job, if anything */

    bool cut_short; /* a saved timeline does not say how its run ended, so these lists are empty */
    ARRAY(Relocation) relocations;
    ARRAY(StatusChange) statuses;
    ARRAY(WarningChange) warnings;
    double figures[END_FIGURE_COUNT][SIDES]; /* of the fleet; NAN for none */

    GStringChunk *strings;
} Diff;

/* Decisions of one instant that are about different things may come in any order. */
Diff *diff_new(Side a, Side b);
void diff_free(Diff *diff);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diff, diff_free)

/* The entries of one time. */
typedef struct {
    const Entry *at;
    uint32_t count;
} Instant;

/* For diff_new(): fills in all that follows from the two sides' `end` lines. */
void diff_ends(Diff *diff, const Instant ends[SIDES]);
