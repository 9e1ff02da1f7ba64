/* What each format of the timeline provides. timeline.c decides what is told, and when. */
#pragma once

#include "model/states.h"
#include "output/timeline/timeline.h"

/* The records that a job has duplicated or skipped since it was last told of. */
typedef struct {
    JobId job;
    Millis since_ms;
    double duplicates, skipped;
    double duplicates_by[REREAD_CAUSE_COUNT];
} RecordHarm;

typedef struct {
    /* Gives the `writer` of the others. */
    void *(*open)(GString *out, const Scenario *scenario, const TimelineOptions *options);
    /* It hears of what the filter hides too, since that may be the cause of something shown. */
    void (*happening)(void *writer, Run *run, const Happening *happening, bool shown);
    void (*harm)(void *writer, Run *run, const RecordHarm *harm);
    void (*failure)(void *writer, Run *run, const FailedCheck *failure);
    /* Only harm follows it. NULL if the format has nothing to say. */
    void (*end)(void *writer, Run *run);
    void (*close)(void *writer);
} TimelineWriter;

extern const TimelineWriter TEXT_WRITER, ROW_WRITER;
