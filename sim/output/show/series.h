/* A value over time, in bounded memory. Where changes crowd into one grain of time, the first, last, lowest
 * and highest are kept, so no spike or dip is lost however long the run. */
#pragma once

#include "base/array.h"
#include "base/time.h"

typedef struct {
    Millis time_ms;
    double value;
} SeriesPoint;

/* In time order, one to an instant. Start from {0}, and free with ARRAY_FREE. */
typedef ARRAY(SeriesPoint) Series;

enum { SAMPLES_PER_GRAIN = 4 };

/* The last value set at an instant stands. */
void series_set(Series *series, Millis grain_ms, Millis time_ms, double value);

/* Each is 0 for an empty series. */
double series_last(const Series *series);
double series_lowest(const Series *series);
double series_highest(const Series *series);

/* Reads the series as steps, and gives the highest value in each of `count` equal parts of a stretch. */
void series_peaks(const Series *series, Millis from_ms, Millis to_ms, double *peaks, uint32_t count);
