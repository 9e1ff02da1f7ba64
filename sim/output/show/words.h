/* Figures as values that go straight into a format. */
#pragma once

#include "base/time.h"

/* As in printf("%s", grouped(60000).text). */
typedef struct {
    char text[96];
} Figure;

Figure grouped(double whole_number);
Figure compact(double whole_number);            /* 60,000, but 12.3M: short enough for a margin */
Figure counted(double count, const char *noun); /* the plural adds an s */
Figure share_of(double share);
Figure exact_time(Millis time_ms); /* 1h30m, as a scenario has it */
Figure clock_time(Millis time_ms); /* 1h 30m */
Figure rough_time(double millis);

/* Safe for a terminal. The caller frees it. */
char *visible(const char *text);
