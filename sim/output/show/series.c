#include "output/show/series.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>

static bool is_between(double value, double one, double other) {
    return value >= fmin(one, other) && value <= fmax(one, other);
}

static void drop_median_of_last_three(Series *series) {
    SeriesPoint *three = &series->at[series->count - 3];
    if (is_between(three[0].value, three[1].value, three[2].value)) {
        three[0] = three[1];
        three[1] = three[2];
    } else if (is_between(three[1].value, three[0].value, three[2].value)) {
        three[1] = three[2];
    }
    series->count--;
}

void series_set(Series *series, Millis grain_ms, Millis time_ms, double value) {
    uint32_t count = series->count;
    if (count && series->at[count - 1].time_ms == time_ms) series->count--;
    else if (count >= SAMPLES_PER_GRAIN &&
             series->at[count - SAMPLES_PER_GRAIN].time_ms / grain_ms == time_ms / grain_ms)
        drop_median_of_last_three(series);
    ARRAY_PUSH(*series, (SeriesPoint){time_ms, value});
}

double series_last(const Series *series) {
    return series->count ? series->at[series->count - 1].value : 0;
}

double series_lowest(const Series *series) {
    double lowest = series_last(series);
    ARRAY_FOR_EACH (sample, *series) lowest = fmin(lowest, sample->value);
    return lowest;
}

double series_highest(const Series *series) {
    double highest = series_last(series);
    ARRAY_FOR_EACH (sample, *series) highest = fmax(highest, sample->value);
    return highest;
}

void series_peaks(const Series *series, Millis from_ms, Millis to_ms, double *peaks, uint32_t count) {
    double length_ms = (double)(to_ms - from_ms);
    for (uint32_t part = 0; part < count; part++) peaks[part] = 0;
    for (uint32_t place = 0; place < series->count; place++) {
        const SeriesPoint *sample = &series->at[place];
        Millis until_ms = place + 1 < series->count ? sample[1].time_ms : to_ms;
        double first = floor((double)(sample->time_ms - from_ms) * count / length_ms);
        double end = fmin(ceil((double)(until_ms - from_ms) * count / length_ms), count);
        for (uint32_t part = (uint32_t)first; part < end; part++)
            peaks[part] = fmax(peaks[part], sample->value);
    }
}
