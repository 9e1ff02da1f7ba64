/* A run of a scenario that is given as text, with no process and no file. */
#pragma once

#include "replay/inspect.h"

typedef struct {
    Script *script;
    Scenario *scenario;
    Run *run;
} Replayed;

/* The run stands at its beginning. `options` may be NULL. */
Replayed replayed_begin(const char *text, const RunOptions *options);
Replayed replayed_whole(const char *text);
void replayed_clear(Replayed *replayed);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Replayed, replayed_clear)
