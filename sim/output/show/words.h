/* Figures as values that go straight into a format, and a script's comments as prose. */
#pragma once

#include "base/time.h"
#include "scenario/script.h"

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

bool line_is_comment(const Script *script, LineId line);

/* The caller frees each of the rest, and each is safe for a terminal. */
char *visible(const char *text);

/* The line without its comment, and its comment without the `#`. Either may be empty. */
char *line_statement(const Script *script, LineId line);
char *line_comment(const Script *script, LineId line);

/* The comment lines straight above a line and the comment on it, as one paragraph. */
char *line_prose(const Script *script, LineId line);

/* The first sentence of the comment that opens the script, or else the file's name. `rest` may be NULL, and
 * gets the rest of that comment. */
char *script_title(const Script *script, char **rest);

/* The comment that ends the script, if one does. */
char *script_closing_prose(const Script *script);
