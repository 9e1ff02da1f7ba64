/* Bad input, as `file:line:column: message`, with the line, a caret and a likely fix. */
#pragma once

#include "scenario/problems.h"

void append_problems(GString *out, const Problems *problems, bool colour);
void append_problem(GString *out, const Problem *problem, bool colour);
