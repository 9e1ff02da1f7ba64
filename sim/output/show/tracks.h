/* What happened to the jobs. A few jobs have a track each; many have one for their sum, and then tracks for
 * those that fared worst. */
#pragma once

#include "output/show/series.h"
#include "replay/inspect.h"

enum { MOST_TRACKS = 6 };

typedef enum {
    CURVE_PRODUCED,
    CURVE_READ,
    CURVE_DISTINCT,
    CURVE_DUPLICATES,
    CURVE_SKIPPED,
    CURVE_BACKLOG,
    CURVE_COUNT
} Curve;

typedef struct {
    JobId job; /* NO_ID for the sum */
    char *name;
    bool reads;                 /* it has a source */
    Series copies;              /* steps */
    Series losses[FATE_COUNT];  /* its offset-loss warnings so far */
    Series curves[CURVE_COUNT]; /* samples, to be joined by lines */
} Track;

typedef struct {
    Millis grain_ms;
    ARRAY(Track) tracks;
    ARRAY(bool) shown; /* by job */
    uint32_t shown_count;
    uint64_t sum_cost; /* of summing the readers' records, in jobs of one stream */
    IdArray readers;   /* the jobs shown that have a source */
} Tracks;

/* `jobs` is ascending, and `finished` tells how each fared. Free the result with tracks_clear(). */
Tracks tracks_begin(Run *finished, const IdArray *jobs, Millis time_ms, Millis grain_ms);
void tracks_clear(Tracks *tracks);

/* `time_ms` is where on the picture's axis the happening falls. */
void tracks_hear(Tracks *tracks, const Happening *happening, Millis time_ms);

/* Adds the present instant to the curves, once. A costly sum takes only the evenly spaced samples. */
void tracks_sample(Tracks *tracks, Run *run, bool evenly_spaced);

RecordFigures track_records(const Tracks *tracks, const Track *track, Run *run);

static inline bool tracks_are_summed(const Tracks *tracks) {
    return tracks->shown_count > MOST_TRACKS;
}

/* Which of the palette's colours a job has, from 1; 0 if it has no track. */
uint32_t tracks_colour(const Tracks *tracks, JobId job);
