/* What a finished run comes to. */
#pragma once

#include "model/states.h"
#include "output/timeline/timeline.h"

typedef struct {
    Run *run;
    const TimelineOptions *options;
    const RunOutcome *outcome;
    double warnings[WARNING_COUNT];
} Summary;

Summary summary_of(Run *run, const TimelineOptions *options, const RunOutcome *outcome);

/* The jobs that it speaks of one by one: those of `options`, or all. */
uint32_t summary_job_count(const Summary *summary);
JobId summary_job(const Summary *summary, uint32_t place);

void append_text_summary(GString *out, const Summary *summary);
void append_json_summary(GString *out, const Summary *summary);
/* After a timeline, a row of that table for each job; alone, a table with a column for each measure. */
void append_csv_summary(GString *out, const Summary *summary);

/* Why a record is never read. A job's kind of source allows only one of them. */
typedef enum { SKIP_FOREIGN_OFFSET, SKIP_NO_READER, SKIP_CAUSE_COUNT } SkipCause;

extern const CauseName SKIP_CAUSES[SKIP_CAUSE_COUNT];

/* The job must have a source. */
SkipCause skip_cause_of(const Scenario *scenario, JobId job);

/* " (60,000 from several instances, 3,000 from a stale report)". */
void append_reread_causes(GString *out, const double by_cause[REREAD_CAUSE_COUNT]);
