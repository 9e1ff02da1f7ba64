/* Scenarios from text, for the tests of the reader. */
#pragma once

#include "scenario/scenario.h"
#include "support/suite.h"

/* Each result lasts until the next call of any of these three. `overrides` may be NULL. */
const Scenario *read_valid(const char *text, const Overrides *overrides);

/* A line for each problem, as "LINE:COLUMN: message; hint", with the flag's name for the line of a flag. */
const char *problems_of(const char *text, const Overrides *overrides);
const char *problems_of_file(const char *path);

/* These last until the next call of either. Names are joined by spaces; `~` marks one from a pattern. */
const char *names_of(const Scenario *read, Kind kind);
const char *targets_of(const Scenario *read, uint32_t statement);

/* The text has exactly one problem, whose line holds `expected`. */
void assert_one_problem(const char *text, const char *expected);
