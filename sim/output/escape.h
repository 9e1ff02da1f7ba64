/* Users' text, kept as text. */
#pragma once

#include <glib.h>

/* Control codes, bidirectional overrides and broken UTF-8 become visible escapes; all else is unchanged. */
void append_for_terminal(GString *out, const char *text);

/* A JSON string, with its quotes. */
void append_json_string(GString *out, const char *text);

/* A CSV cell of text, quoted if need be, that no spreadsheet takes for a formula. */
void append_csv_text(GString *out, const char *text);

/* One word of a command that a POSIX shell reads back as `text`; quoted only if need be. */
void append_shell_word(GString *out, const char *text);
