/* What `check` found, in words. */
#pragma once

#include "output/append.h"
#include "study/pitfalls.h"

/* Each finding with its line, its consequence and the fix, at most `most_alike` of each pitfall; then one
 * line that sums the file up. */
void append_findings(GString *out, const Scenario *scenario, Findings findings, uint32_t most_alike,
                     bool colour, Flush *flush);
