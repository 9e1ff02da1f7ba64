/* What a scenario leaves to chance. */
#pragma once

#include "replay/run.h"
#include "study/interval.h"

/* Whether it has a `random` line or a drawn `duration`. Ties and the order of the queue do not count. */
bool chance_in_events(const Scenario *scenario);

/* False if every run of the scenario is sure to have gone as this one has so far. */
bool chance_in_run(const Run *run);

/* How many milliseconds to suppose that an outage lasts which no run has shown: the longest mean `for=` of
 * the `random` lines plus the heartbeat timeout. Zero without chance_in_events(). */
Unseen chance_unseen_outage(const Scenario *scenario);
