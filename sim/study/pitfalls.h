/* The known pitfalls that a scenario holds, found without running it. Where events may change the answer, the
 * scenario gets the benefit of the doubt, so that a healthy file gives no noise. */
#pragma once

#include "scenario/scenario.h"

/* Beside each stand the fields of Finding that it fills, besides `target`. */
typedef enum {
    PITFALL_SEVERAL_INSTANCES,   /* source; need: the instances, or AUTO_SCALE */
    PITFALL_ONE_READER,          /* likewise */
    PITFALL_SEVERAL_JOBS,        /* source; other: the first job to read it; have: the jobs that do */
    PITFALL_IDLE_CONSUMERS,      /* source; have: the partitions; need: the consumers */
    PITFALL_LOCAL_FAILOVER,      /* source */
    PITFALL_UNKNOWN_LABEL,       /* label */
    PITFALL_LABEL_CASE,          /* label; other: the label that engines have */
    PITFALL_TOO_FEW_ENGINES,     /* have: the matching engines; need: the instances */
    PITFALL_NO_SPARE,            /* likewise */
    PITFALL_AUTOSCALE_LIMIT,     /* have: the limit */
    PITFALL_AUTO_SCALE_FAILOVER, /* of an edit */
    PITFALL_NO_ROOM,             /* have: the room; need: the instances; other: the Key that most limits it */
    PITFALL_STILL_REGISTERED,    /* the target is an engine */
    PITFALL_AFTER_END,           /* it has no target */
    PITFALL_COUNT,
} Pitfall;

/* One pitfall on one line. */
typedef struct {
    Pitfall pitfall;
    LineId line;
    Target target;  /* the first on the line that has it */
    uint32_t alike; /* how many more do */
    SourceId source;
    LabelId
        label; /* for PITFALL_NO_ROOM: that of the crowded engines, or NO_ID for those that match the job */
    uint32_t other;
    int64_t have, need;
    bool whole_fleet; /* PITFALL_NO_ROOM */
} Finding;

typedef ARRAY(Finding) Findings;

/* In file order. The caller frees the array. */
Findings pitfalls_find(const Scenario *scenario);
