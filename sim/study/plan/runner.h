/* Fills a tally on many threads. Runs are added in their order, so the sums are the same to the last bit. */
#pragma once

#include "study/plan/tally.h"

/* Makes the next runs, until there are `runs` or the effort is stopped. Progress is told as the count of runs
 * so far, and its share of `runs`. */
void runner_extend(Tally *tally, uint64_t runs, const Effort *effort);
