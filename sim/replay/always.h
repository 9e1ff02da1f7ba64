/* `always expect`: each target is checked at the end of the instants that change it. */
#pragma once

#include "replay/run.h"

/* Both ends are kept as a highest, so that zero is the range of no engines. */
typedef struct {
    int32_t highest;
    int32_t lowest_from_top; /* INT32_MAX less the lowest */
} LoadRange;

static inline LoadRange load_range_join(LoadRange a, LoadRange b) {
    return (LoadRange){MAX(a.highest, b.highest), MAX(a.lowest_from_top, b.lowest_from_top)};
}

static inline double load_range_skew(LoadRange range) {
    return range.lowest_from_top ? range.highest - (INT32_MAX - range.lowest_from_top) : 0;
}

/* One line's checks on one target. The watches of a line stand together, in the order of its targets. */
typedef struct {
    uint32_t statement;
    uint32_t place;  /* among the line's targets */
    uint32_t next;   /* on the same target; 0 ends the chain */
    uint32_t failed; /* where its checks' flags begin in `failed` */
    uint32_t ranges; /* where the line's tree of loads begins in `ranges`; NO_ID unless it checks `skew` */
    bool is_due;
} Watch;

typedef struct {
    ARRAY(Watch) all;
    IdArray first[KIND_JOB + 1]; /* by kind and target; empty until one is watched */
    IdArray due;
    bool run_has_ended;
    ARRAY(bool) failed;
    ARRAY(LoadRange) ranges;
} Watches;

void always_init(Watches *watches, ArraySet *owner);

/* At the line's `from`. */
void always_begin(Run *run, uint32_t index);

void always_note_step(Run *run);
void always_end_instant(Run *run);
void always_end_run(Run *run);

static inline bool always_watches(const Watches *watches, Kind kind, uint32_t id) {
    return watches->first[kind].count && watches->first[kind].at[id];
}
