/* Why a job is where it is at one time, engine by engine: what `hubsim explain` prints. */
#pragma once

#include "replay/run.h"

typedef struct {
    JobId job;
    Millis at_ms; /* after the events of that instant; NO_TIME for the end */
    uint64_t run_number;
    const IdArray *engines; /* the only ones to list; NULL for any. They are all counted either way. */
    bool lists_all;         /* however many there are */
    bool colour;
} ExplainOptions;

/* It replays the scenario up to that time. */
void append_explanation(GString *out, const Scenario *scenario, const ExplainOptions *options);

/* The second half of it: every engine's verdict, in groups whose counts add up. */
void append_engine_verdicts(GString *out, const Run *run, const ExplainOptions *options);

/* Beyond this many lines in a list, only the first few are shown. */
enum { LONGEST_WHOLE_LIST = 100, SHORTENED_LIST = 10 };
