#include "kernel/random.h"

#include "base/hints.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <math.h>

/* Past the end of any run, and a few of them still add up within 64 bits. */
#define LONGEST_DRAW_MS (100.0 * (double)MAX_TIME_MS)

Stream stream_for(int64_t seed, uint64_t run, uint64_t purpose, const char *name) {
    uint64_t key = bits_mix(bits_mix(bits_mix((uint64_t)seed + 1) + run) + purpose);
    uint64_t letters = 0;
    for (uint32_t i = 0; name[i]; i++) {
        letters = letters << 8 | (unsigned char)name[i];
        if (i % 8 == 7) key = bits_mix(key + letters), letters = 0;
    }
    return (Stream){bits_mix(key + letters)};
}

static unsigned long next_for_gsl(void *stream) {
    return (unsigned long)(stream_next(stream) >> 32);
}

static double share_for_gsl(void *stream) {
    return stream_share(stream);
}

static const gsl_rng_type STREAM_TYPE = {
    .name = "splitmix64",
    .max = UINT32_MAX,
    .size = sizeof(Stream),
    .get = next_for_gsl,
    .get_double = share_for_gsl,
};

static double draw_lognormal(const gsl_rng *generator, double mean, double deviation) {
    double log_variance = log1p((deviation / mean) * (deviation / mean));
    return gsl_ran_lognormal(generator, log(mean) - log_variance / 2, sqrt(log_variance));
}

static double draw(Stream *stream, const Distribution *distribution) {
    const gsl_rng generator = {&STREAM_TYPE, stream};
    double mean = distribution->mean_ms, spread = distribution->spread;
    switch (distribution->kind) {
    /* By inversion, which is twice as fast as gsl_ran_exponential(). */
    case DISTRIBUTION_EXP: return gsl_cdf_exponential_Qinv(stream_share(stream), mean);
    case DISTRIBUTION_UNIFORM: return gsl_ran_flat(&generator, mean - spread, mean + spread);
    case DISTRIBUTION_WEIBULL: return gsl_ran_weibull(&generator, mean / tgamma(1 + 1 / spread), spread);
    case DISTRIBUTION_LOGNORMAL: return draw_lognormal(&generator, mean, spread);
    case DISTRIBUTION_GAMMA: return gsl_ran_gamma(&generator, spread, mean / spread);
    default: return mean;
    }
}

Millis stream_duration(Stream *stream, const Distribution *distribution) {
    if (distribution->kind == DISTRIBUTION_NONE) return 0;
    if (distribution->kind == DISTRIBUTION_FIXED)
        return distribution->mean_ms < 1 ? 1 : (Millis)distribution->mean_ms;
    double drawn_ms = draw(stream, distribution);
    if (RARELY(!(drawn_ms >= 1))) return 1;
    return (Millis)((drawn_ms < LONGEST_DRAW_MS ? drawn_ms : LONGEST_DRAW_MS) + 0.5);
}
