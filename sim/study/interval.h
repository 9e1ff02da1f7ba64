/* Intervals for a mean over runs that hold when what is counted is rare, and very uneven when it comes.
 * docs/intervals.md gives the method, and tests/study/plan/coverage_test.c checks it. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

/* One figure, over the runs in which it was not 0. Sums are taken from the first such value, so that a figure
 * that never varies stays exact. Start from {0}. */
typedef struct {
    double first, sum, squares, lowest, highest;
    uint64_t nonzero;
} Sums;

static inline void sums_add(Sums *sums, double value) {
    if (value == 0) return;
    if (!sums->nonzero++) sums->first = sums->lowest = sums->highest = value;
    double shifted = value - sums->first;
    sums->sum += shifted;
    sums->squares += shifted * shifted;
    sums->lowest = value < sums->lowest ? value : sums->lowest;
    sums->highest = value > sums->highest ? value : sums->highest;
}

/* What the runs showed of a figure. */
typedef struct {
    double mean, variance;
    double above, below; /* how far the extreme runs lay from the mean */
} Sample;

Sample sample_of(const Sums *sums, uint64_t runs);

/* The sample of part / whole, taken as a ratio of sums, but in the unit of `part`: divide by the mean of
 * `whole`. `products` is the sum, over the runs, of part * (whole - the first whole). */
Sample sample_of_ratio(const Sums *part, const Sums *whole, double products, uint64_t runs);

/* The size of one event of a kind that the runs may have missed. */
typedef struct {
    double usual;
    double tail; /* at least `usual`; more if a few such events make up most of their total */
} Unseen;

static inline Unseen unseen_at_most(Unseen unseen, double most) {
    return (Unseen){fmin(unseen.usual, most), fmin(unseen.tail, most)};
}

typedef struct {
    uint64_t runs;
    double quantile; /* Student's */
    double unseen;   /* events to allow for when none was seen: the rule of three, at 95% */
} Confidence;

#define USUAL_MISS 0.05

/* `miss` is the chance that an interval misses the truth. */
Confidence confidence_of(double miss, uint64_t runs);

/* All NAN for a null figure. An end that the runs cannot bound is infinite. */
typedef struct {
    double mean, low, high;
} Interval;

Interval interval_of(const Sample *sample, Unseen unseen, const Confidence *confidence);
