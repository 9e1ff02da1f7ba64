/* The figures of many runs of one scenario. Its memory does not grow with runs times jobs. */
#pragma once

#include "study/interval.h"
#include "study/plan/observation.h"

/* Stands for all the jobs together, where a JobId is asked for. */
#define FLEET NO_ID

/* Medians, percentiles and paired differences are of this many runs at most. */
enum { KEPT_RUNS = 1 << 16 };

typedef ARRAY(double) RunFigures;

typedef struct {
    double products[2]; /* for sample_of_ratio(): of availability, and of full-strength */
    double worst[2];    /* the highest share of a run's wanted time that was missed */
} ShareSums;

typedef struct {
    const Scenario *scenario;
    uint32_t jobs;
    uint32_t subjects; /* the jobs, unless they are forgotten, and then the fleet */
    uint64_t runs;
    double work;              /* of all its runs */
    bool by_chance;           /* runs may differ */
    Unseen outage;            /* chance_unseen_outage() */
    unsigned source_kinds;    /* a bit for each SourceKind that the scenario has */
    Unseen of_forgotten_jobs; /* their part of the fleet's tally_unseen_downtime() */

    Sums *sums[FIGURE_COUNT];           /* by subject; NULL while the figure has always been 0 */
    ShareSums *shares;                  /* by subject */
    RunFigures kept[FIGURE_WANTED + 1]; /* the fleet's figures, by run; zeros at the end are left off */

    uint64_t worst_run; /* by the fleet's availability, then its full-strength; the first of equals */
    double worst_run_missed[2];
} Tally;

Tally *tally_new(const Scenario *scenario);
void tally_free(Tally *tally);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tally, tally_free)

/* Adds the run that follows those that it has. */
void tally_add(Tally *tally, const Observation *seen);

/* Frees `kept`. */
void tally_forget_runs(Tally *tally);

/* Keeps only the fleet's figures, and lets go of the scenario. No run may be added afterwards. */
void tally_forget_jobs(Tally *tally);

/* The downtime that one outage would add. It is no longer than the job was ever wanted; and since one lost
 * zone stops many jobs, the fleet's is an outage of each. */
Unseen tally_unseen_downtime(const Tally *tally, JobId job);

static inline bool measure_is_share(Measure measure) {
    return MEASURES[measure].fold == FOLD_BY_WANTED_TIME;
}

static inline uint32_t tally_subject(const Tally *tally, JobId job) {
    return job == FLEET ? tally->subjects - 1 : job;
}

static inline const Sums *tally_sums(const Tally *tally, JobId job, unsigned figure) {
    static const Sums ALWAYS_ZERO;
    return tally->sums[figure] ? &tally->sums[figure][tally_subject(tally, job)] : &ALWAYS_ZERO;
}

/* `place` counts from 0. */
static inline double tally_kept(const Tally *tally, unsigned figure, uint32_t place) {
    return place < tally->kept[figure].count ? tally->kept[figure].at[place] : 0;
}
