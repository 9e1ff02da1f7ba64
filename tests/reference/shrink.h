/* Makes a failing scenario as short as it can. */
#pragma once

#include <stdbool.h>

typedef bool StillFails(const char *text, void *context);

/* Drops lines and words, and lowers the ends of ranges, while the text still fails. The caller frees it. */
char *shrink_scenario(const char *text, StillFails *still_fails, void *context);
