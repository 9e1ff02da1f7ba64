/* A script's lines and comments as prose. The caller frees each text, which is safe for a terminal. */
#pragma once

#include "scenario/script.h"

bool line_is_comment(const Script *script, LineId line);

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
