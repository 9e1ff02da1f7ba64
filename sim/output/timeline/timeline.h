/* One run, written out as it happens and then summed up: what `hubsim run` prints. */
#pragma once

#include "output/append.h"
#include "replay/run.h"

typedef enum { TIMELINE_TEXT, TIMELINE_JSONL, TIMELINE_CSV } TimelineFormat;

/* All zero is the whole of the first run, as plain text. What narrows the timeline never changes the run. */
typedef struct {
    TimelineFormat format;
    bool colour;
    bool summary_only;
    uint64_t run_number; /* 0 for FIRST_RUN */
    Millis from_ms;
    const Millis *to_ms;           /* NULL for the end */
    const IdArray *jobs, *engines; /* ascending, or NULL for all */
    Flush *flush;                  /* NULL to leave everything in `out` */
} TimelineOptions;

enum { MOST_LISTED_FAILURES = 10 };

/* Declare it `g_auto(RunOutcome) outcome = ...`. */
typedef struct {
    uint64_t warnings;
    uint64_t failed_checks;
    GString *failures; /* the first few, each a line that begins with its place */
} RunOutcome;

RunOutcome timeline_write(GString *out, const Scenario *scenario, const TimelineOptions *options);
void run_outcome_clear(RunOutcome *outcome);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RunOutcome, run_outcome_clear)
