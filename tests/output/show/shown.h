/* A scenario's text, taken as far as its chronicle. */
#pragma once

#include "output/show/chronicle.h"

typedef struct {
    Script *script;
    Scenario *scenario;
    Judgement *judgement;
    Chronicle *chronicle;
} Shown;

#define WHOLE_RUN ((Focus){.run_number = FIRST_RUN, .to_ms = NO_TIME})

Shown shown_of(const char *text, Focus focus, Audience *audience, void *context);
void shown_clear(Shown *shown);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Shown, shown_clear)
