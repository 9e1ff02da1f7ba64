/* The sets of K engines to lose: all of them, or a sample. */
#pragma once

#include "replay/run.h"

/* How many there are; INFINITY if a double cannot say. */
double engine_sets_count(uint32_t engines, uint32_t size);

/* Appends min(`most`, all) different sets of `size` of the `candidates` (ascending) to `sets`, one after
 * another, each ascending. A sample begins with sets that are sure to take down a job of `run`, since chance
 * would seldom find them. */
void engine_sets_choose(const Run *run, const IdArray *candidates, uint32_t size, uint32_t most,
                        IdArray *sets);
