/* Happenings in words: the one place where the timeline's sentences are made. */
#pragma once

#include "replay/run.h"

typedef struct Narrator Narrator;

/* Names are made safe for a terminal (output/escape.h). HTML and JSON escape the finished sentence. */
Narrator *narrator_new(const Scenario *scenario);
void narrator_free(Narrator *narrator);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Narrator, narrator_free)

/* Appends what happened and why, on one line, with its rule but with no time, colour or line end. Call it
 * from the listener, since it inspects the run. False, with nothing appended, if a reader need not be told.
 */
bool narrate(Narrator *narrator, GString *out, Run *run, const Happening *happening);

/* What a warning means for the data, and what to do about it. The same advice has the same address. */
const char *narrate_advice(const Run *run, const Happening *warning);

/* Whether the happening's sentence would tell nothing new to someone who is shown its scenario line. */
bool narration_restates_line(const Happening *happening);
