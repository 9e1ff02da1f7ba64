#include "study/interval.h"

#include <gsl/gsl_cdf.h>

#define RULE_OF_THREE 3.0

Sample sample_of(const Sums *sums, uint64_t runs) {
    if (!sums->nonzero) return (Sample){0};
    double seen = (double)sums->nonzero, zeros = (double)(runs - sums->nonzero);
    double mean_of_seen = sums->first + sums->sum / seen, mean = mean_of_seen * (seen / (double)runs);
    double spread = fmax(sums->squares - sums->sum * sums->sum / seen, 0) + mean_of_seen * mean * zeros;
    double highest = zeros > 0 ? fmax(sums->highest, 0) : sums->highest;
    double lowest = zeros > 0 ? fmin(sums->lowest, 0) : sums->lowest;
    return (Sample){mean, runs > 1 ? spread / (double)(runs - 1) : 0, fmax(highest - mean, 0),
                    fmax(mean - lowest, 0)};
}

Sample sample_of_ratio(const Sums *part, const Sums *whole, double products, uint64_t runs) {
    Sample sample = sample_of(part, runs), wholes = sample_of(whole, runs);
    if (runs < 2 || wholes.variance == 0) return sample;
    /* The delta method: what varies is each run's part, less the part that its whole would lead us to expect.
     */
    double ratio = sample.mean / wholes.mean;
    double covariance =
        (products - sample.mean * (double)runs * (wholes.mean - whole->first)) / (double)(runs - 1);
    sample.variance = fmax(sample.variance - 2 * ratio * covariance + ratio * ratio * wholes.variance, 0);
    /* No run lies further from the mean than the variance has room for. */
    double furthest = sqrt(sample.variance * (double)(runs - 1));
    sample.above = fmin(fmax(sample.above, ratio * wholes.below), furthest);
    sample.below = fmin(fmax(sample.below, ratio * wholes.above), furthest);
    return sample;
}

Confidence confidence_of(double miss, uint64_t runs) {
    return (Confidence){runs, runs > 1 ? gsl_cdf_tdist_Qinv(miss / 2, (double)(runs - 1)) : INFINITY,
                        RULE_OF_THREE + log(USUAL_MISS / miss)};
}

/* The point of a gamma distribution that stands where `score` does in a normal one (Wilson and Hilferty,
 * 1931). Unlike the exact inverse it takes Student's scores, and so allows for a variance that is itself
 * estimated. */
static double gamma_point(double mean, double variance, double score) {
    double spread = sqrt(variance) / (3 * mean);
    double root = fmax(1 - spread * spread + score * spread, 0);
    return mean * root * root * root;
}

/* How far the truth may lie from the runs' total, towards their long tail and away from it. */
typedef struct {
    double along, against;
} Reach;

/* Fay and Feuer's gamma interval (1997) for a total of uneven events, counted from the extreme run on the
 * short side. It supposes one more run as far out as the furthest; this makes that run up to twice as far, by
 * as much as the furthest dominates the variance, which is the sign of a tail that has hardly been explored.
 */
static Reach reach_of(double variance, double long_side, double short_side, const Confidence *confidence) {
    double total = short_side * (double)confidence->runs;
    variance *= (double)confidence->runs;
    double extra = long_side * (1 + fmin(long_side * long_side / variance, 1));
    return (Reach){gamma_point(total + extra, variance + extra * extra, confidence->quantile) - total,
                   total - gamma_point(total, variance, -confidence->quantile) + short_side};
}

Interval interval_of(const Sample *sample, Unseen unseen, const Confidence *confidence) {
    double mean = sample->mean, runs = (double)confidence->runs;
    if (confidence->runs == 1 && unseen.usual > 0) return (Interval){mean, -INFINITY, INFINITY};
    if (!(sample->variance > 0 && sample->above > 0 && sample->below > 0)) {
        double allowance = confidence->unseen * unseen.usual / runs;
        return (Interval){mean, mean - allowance, mean + allowance};
    }
    bool upwards = sample->above >= sample->below;
    Reach reach = reach_of(sample->variance, fmax(sample->above, sample->below),
                           fmin(sample->above, sample->below), confidence);
    /* The few that were seen may all have been short, so they call for a greater allowance than none does. */
    double up = hypot(upwards ? reach.along : reach.against, 2 * confidence->unseen * unseen.tail);
    return (Interval){mean, mean - (upwards ? reach.against : reach.along) / runs, mean + up / runs};
}
