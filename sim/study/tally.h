/* The figures of many runs of one scenario. Runs are made on any number of threads and added in their order,
 * so the sums are the same to the last bit. Memory does not grow with runs times jobs. */
#pragma once

#include "model/states.h"
#include "scenario/scenario.h"
#include "study/effort.h"
#include "study/interval.h"

/* A figure is a metric (a Measure), or one of these. For a share it is the time that was missed, in ms. */
enum {
    FIGURE_WANTED = MEASURE_COUNT,
    FIGURE_DOWNTIME,
    FIGURE_COUNT = FIGURE_DOWNTIME + DOWNTIME_CAUSE_COUNT
};

/* Stands for all the jobs together, where a JobId is asked for. */
#define FLEET NO_ID

/* Medians, percentiles and paired differences are of this many runs at most. */
enum { KEPT_RUNS = 1 << 16 };

typedef ARRAY(double) Series;

typedef struct {
    double products[2]; /* for sample_of_ratio(): of availability, and of full-strength */
    double worst[2];    /* the highest share of a run's wanted time that was missed */
} ShareSums;

typedef struct {
    const Scenario *scenario;
    uint32_t subjects; /* the jobs, and then the fleet */
    uint64_t runs;
    double work;    /* steps, placements and set-up, in all: a measure of effort that no clock affects */
    bool by_chance; /* runs may differ */
    Unseen outage;  /* chance_unseen_outage() */

    Sums *sums[FIGURE_COUNT];       /* by subject; NULL while the figure has always been 0 */
    ShareSums *shares;              /* by subject */
    Series kept[FIGURE_WANTED + 1]; /* the fleet's figures, by run; zeros at the end are left off */

    uint64_t worst_run; /* by the fleet's availability, then its full-strength; the first of equals */
    double worst_run_missed[2];
} Tally;

Tally *tally_new(const Scenario *scenario);
void tally_free(Tally *tally);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tally, tally_free)

/* Makes the next runs, until there are `runs` or the effort is stopped. Progress is told as the count of runs
 * in the tally, and its share of `runs`. */
void tally_extend(Tally *tally, uint64_t runs, const Effort *effort);

/* Frees `kept`. */
void tally_forget_runs(Tally *tally);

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
