#include "study/plan/estimate.h"

#include <gsl/gsl_statistics.h>

/* With fewer runs that differ than this, a difference also allows for outages that no run had. */
enum { MANY_DIFFERENCES = 30 };

static const Interval NO_INTERVAL = {NAN, NAN, NAN};

bool metric_is_a_good(Measure measure) {
    return measure_is_share(measure) || measure == MEASURE_COMPLETED || measure == MEASURE_DISTINCT;
}

double estimate_figure(const Tally *tally, JobId job, unsigned figure) {
    return sample_of(tally_sums(tally, job, figure), tally->runs).mean;
}

/* R5. */
static bool can_happen(const Tally *tally, Measure measure) {
    if (measure == MEASURE_SKIPPED) return tally->source_kinds & (1U << SOURCE_LOCAL | 1U << SOURCE_PUSH);
    if (measure == MEASURE_DUPLICATES)
        return tally->source_kinds & (1U << SOURCE_LOCAL | 1U << SOURCE_SHARED);
    return measure != MEASURE_PRODUCED;
}

/* An outage may skip, repeat or hold back every record that arrives in it. */
static Unseen unseen_records(const Tally *tally, JobId job, Measure measure) {
    double produced = tally_sums(tally, job, MEASURE_PRODUCED)->highest;
    double wanted_ms = tally_sums(tally, job, FIGURE_WANTED)->highest;
    if (!can_happen(tally, measure) || produced == 0 || tally->outage.usual == 0) return (Unseen){0};
    Unseen outage = tally_unseen_downtime(tally, job);
    double per_ms = wanted_ms > 0 ? produced / wanted_ms : 0;
    return (Unseen){fmax(outage.usual * per_ms, 1), fmax(outage.tail * per_ms, 1)};
}

static Unseen unseen_event(const Tally *tally, JobId job, Measure measure) {
    if (measure_is_share(measure)) return tally_unseen_downtime(tally, job);
    if (measure == MEASURE_LONGEST_OUTAGE) {
        Unseen outage = unseen_at_most(tally->outage, tally_sums(tally, job, FIGURE_WANTED)->highest);
        return (Unseen){outage.usual / SECOND_MS, outage.tail / SECOND_MS};
    }
    if (measure_counts_records(measure)) return unseen_records(tally, job, measure);
    if (MEASURES[measure].type != VALUE_COUNT || tally->outage.usual == 0) return (Unseen){0};
    bool strikes_each_job = job == FLEET && MEASURES[measure].fold == FOLD_SUM;
    double size = strikes_each_job ? MAX(tally->jobs, 1) : 1;
    return (Unseen){size, size};
}

static double share_left(double missed_ms, double wanted_ms) {
    return fmin(fmax((wanted_ms - missed_ms) / wanted_ms, 0), 1);
}

Interval estimate_mean(const Tally *tally, JobId job, Measure measure, const Confidence *confidence) {
    const Sums *sums = tally_sums(tally, job, measure), *wanted = tally_sums(tally, job, FIGURE_WANTED);
    Unseen unseen = unseen_event(tally, job, measure);
    if (!measure_is_share(measure)) {
        Sample sample = sample_of(sums, tally->runs);
        Interval interval = interval_of(&sample, unseen, confidence);
        /* An outage that no run had would raise a peak that all of them had, not lower it. */
        bool is_peak = MEASURES[measure].fold == FOLD_HIGHEST || measure == MEASURE_PEAK_LOAD;
        bool is_floor = is_peak && tally->runs > 1 && sample.variance == 0;
        return (Interval){interval.mean, is_floor ? interval.mean : fmax(interval.low, 0), interval.high};
    }
    if (!wanted->nonzero) return NO_INTERVAL;
    double products = tally->shares[tally_subject(tally, job)].products[measure - MEASURE_AVAILABILITY];
    Sample sample = sample_of_ratio(sums, wanted, products, tally->runs);
    Interval missed = interval_of(&sample, unseen, confidence);
    double wanted_ms = estimate_figure(tally, job, FIGURE_WANTED);
    return (Interval){share_left(missed.mean, wanted_ms), share_left(missed.high, wanted_ms),
                      share_left(missed.low, wanted_ms)};
}

double estimate_worst(const Tally *tally, JobId job, Measure measure) {
    const Sums *sums = tally_sums(tally, job, measure);
    if (measure_is_share(measure))
        return tally_sums(tally, job, FIGURE_WANTED)->nonzero
                   ? 1 - tally->shares[tally_subject(tally, job)].worst[measure - MEASURE_AVAILABILITY]
                   : NAN;
    if (!metric_is_a_good(measure)) return sums->highest;
    return sums->nonzero < tally->runs ? 0 : sums->lowest;
}

Spread estimate_spread(const Tally *tally, Measure measure) {
    if (!measure_is_share(measure) && !tally->kept[measure].count) return (Spread){0, 0};
    uint32_t runs = (uint32_t)MIN(tally->runs, KEPT_RUNS), count = 0;
    g_autofree double *values = g_new(double, runs);
    for (uint32_t place = 0; place < runs; place++) {
        double value = tally_kept(tally, measure, place), wanted_ms = tally_kept(tally, FIGURE_WANTED, place);
        if (!measure_is_share(measure)) values[count++] = value;
        else if (wanted_ms > 0) values[count++] = share_left(value, wanted_ms);
    }
    if (!count) return (Spread){NAN, NAN};
    /* The nearest rank, so that it is a value that some run had. */
    size_t rank = ((size_t)count * 95 + 99) / 100;
    double p95 = gsl_stats_select(values, 1, count, metric_is_a_good(measure) ? count - rank : rank - 1);
    return (Spread){gsl_stats_median(values, 1, count), p95};
}

/* Values, one for each run, whose mean is the metric and whose spread is its uncertainty. */
typedef struct {
    const Tally *tally;
    Measure measure;
    double wanted_ms, missed_share; /* means, for a share */
} Linear;

static Linear linear_of(const Tally *tally, Measure measure, uint32_t runs) {
    double wanted_ms = 0, missed_ms = 0;
    for (uint32_t place = 0; place < runs && measure_is_share(measure); place++) {
        wanted_ms += tally_kept(tally, FIGURE_WANTED, place);
        missed_ms += tally_kept(tally, measure, place);
    }
    return (Linear){tally, measure, wanted_ms / runs, missed_ms / wanted_ms};
}

static double linear_value(const Linear *linear, uint32_t place) {
    double value = tally_kept(linear->tally, linear->measure, place);
    if (!measure_is_share(linear->measure)) return value;
    double more_wanted_ms = tally_kept(linear->tally, FIGURE_WANTED, place) - linear->wanted_ms;
    return (linear->missed_share * more_wanted_ms - value) / linear->wanted_ms;
}

Interval estimate_difference(const Tally *from, const Tally *to, Measure measure) {
    uint32_t runs = (uint32_t)MIN(MIN(from->runs, to->runs), KEPT_RUNS), differing = 0;
    Linear before = linear_of(from, measure, runs), after = linear_of(to, measure, runs);
    double unseen = unseen_event(to, FLEET, measure).usual;
    if (measure_is_share(measure)) {
        if (before.wanted_ms == 0 || after.wanted_ms == 0) return NO_INTERVAL;
        unseen /= after.wanted_ms;
    }
    Sums sums = {0};
    for (uint32_t place = 0; place < runs; place++) {
        sums_add(&sums, linear_value(&after, place) - linear_value(&before, place));
        differing += tally_kept(from, measure, place) != tally_kept(to, measure, place);
    }
    Sample sample = sample_of(&sums, runs);
    Confidence confidence = confidence_of(USUAL_MISS, runs);
    Interval interval = interval_of(&sample, (Unseen){unseen, 0}, &confidence);
    if (differing >= MANY_DIFFERENCES) return interval;
    double allowance = (differing ? 2 : 1) * confidence.unseen * unseen / runs;
    return (Interval){interval.mean, fmin(interval.low, interval.mean - allowance),
                      fmax(interval.high, interval.mean + allowance)};
}
