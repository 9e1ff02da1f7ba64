/* A lesson at the terminal: the scenario's comments as prose, its lines, and under each what it did. */
#pragma once

#include "output/show/judgement.h"

/* It begins below the title. The script's events should be in time order, as a story's are. */
void append_walkthrough(GString *out, const Judgement *judgement, const Focus *focus, bool colour);
