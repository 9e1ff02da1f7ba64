/* Why an engine can or cannot take an instance, in words that are safe for a terminal. */
#pragma once

#include "replay/inspect.h"

/* Each Block of `blocks` with its figures, parted by semicolons: "CPU 95% has reached 80%; lacks label West
 * (it has west)". With none, "available". `job` may be NO_ID if the blocks are the engine's own. */
void append_blocks(GString *out, const Run *run, JobId job, EngineId engine, unsigned blocks);

/* All that stands between this engine and a further instance of this job. */
static inline void append_verdict(GString *out, const Run *run, JobId job, EngineId engine) {
    append_blocks(out, run, job, engine, run_verdict(run, job, engine));
}

/* "of 5 engines, 1 is available, 3 lack label prod, 1 is unresponsive (sdc-2)": each counts once. */
void append_census(GString *out, const Run *run, JobId job, const Census *census);

/* "prod, west", or "none". */
void append_labels(GString *out, const Run *run, LabelSetId labels);
