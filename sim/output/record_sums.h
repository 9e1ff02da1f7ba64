/* The records of several jobs together. */
#pragma once

#include "model/states.h"

#include <math.h>

static inline void records_add(RecordFigures *total, RecordFigures more) {
    total->produced += more.produced;
    total->read += more.read;
    total->distinct += more.distinct;
    total->duplicates += more.duplicates;
    total->skipped += more.skipped;
    total->backlog += more.backlog;
    total->peak_backlog = fmax(total->peak_backlog, more.peak_backlog);
    for (unsigned cause = 0; cause < REREAD_CAUSE_COUNT; cause++)
        total->duplicates_by[cause] += more.duplicates_by[cause];
}
