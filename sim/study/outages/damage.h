/* What it does to a fleet, as it stands, to lose some engines at once. */
#pragma once

#include "replay/run.h"

/* Once the hub has reacted, and over and above what would have happened with no loss. */
typedef struct {
    uint32_t down;            /* jobs that were running, and have no copy */
    uint32_t left_short;      /* other jobs with fewer copies */
    uint32_t paused;          /* jobs that had no copy until a failover */
    uint32_t failovers;       /* instances moved off the lost engines */
    uint32_t offsets_at_risk; /* offset-loss warnings whose fate is not `safe` */
    Millis gap_ms;            /* from the loss until the last failover */
    double reread, skipped;   /* records */
} Damage;

/* Below 0 if `a` is the worse: by jobs down, then short, then paused, and then by the harm to the data. */
int damage_compare(const Damage *a, const Damage *b);

/* A run that is ready to lose engines. Any number of threads may share one. */
typedef struct Baseline Baseline;

/* Takes the run over, and drops the rest of its script. */
Baseline *baseline_new(Run *run);
void baseline_free(Baseline *baseline);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baseline, baseline_free)

/* One thread's workplace, for any baselines of one scenario. Start from {0}. */
typedef struct {
    IdArray down, left_short; /* the jobs that the last trial counted so, ascending */

    Run *run;
    Damage damage;
    Millis loss_ms;
    ARRAY(Target) targets;
    ARRAY(bool) lost;     /* by engine */
    ARRAY(uint8_t) marks; /* by job */
    IdArray touched;
} Trial;

/* Crashes the engines in a copy of the baseline, in one step. */
Damage trial_lose(Trial *trial, const Baseline *baseline, const IdArray *engines);
void trial_clear(Trial *trial);
