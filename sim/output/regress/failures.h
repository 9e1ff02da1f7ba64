/* Failed expectations, each with its line and the last things that happened to its target. */
#pragma once

#include "study/regress/luck.h"

/* Replays the scenario that way, this time listening. Every line is safe for a terminal. */
void append_failures(GString *out, const Scenario *scenario, const Way *way, const LapseArray *failed);

/* Likewise for each mishap, with `command` and the flag that makes it fail again. */
void append_mishaps(GString *out, const Scenario *scenario, const Luck *luck, const char *command);

/* "all 24 ways of breaking ties", or how large the sample was. */
void append_ways_tried(GString *out, const Luck *luck);
