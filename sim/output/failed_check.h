/* An expectation that did not hold, in words. */
#pragma once

#include "replay/run.h"

/* "ingest: expected instances=2, found 1": one line, safe for a terminal, with no place, time or line end. */
void append_failed_check(GString *out, const Scenario *scenario, const FailedCheck *failure);
