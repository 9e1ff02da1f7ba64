/* Help, man pages and completion. They follow from the tables of commands, verbs, keys and measures. */
#pragma once

#include "cli/command.h"
#include "cli/document.h"

/* On one command, or on them all if it is NULL. */
ExitStatus help_show(const Command *command);

/* The list of commands, on standard error, for a call that names none. */
ExitStatus help_show_usage(void);

void help_describe_overview(Document *document);
void help_describe_command(Document *document, const Command *command);
void help_describe_program(Document *document); /* hubsim(1) */
void help_describe_language(Document *document);

/* Each sense of one statement, verb, key or measure; false if the word has none. */
bool help_describe_word(Document *document, const char *text);
/* hubsim-scenario(5) */

void append_bash_completion(GString *out);

/* The words that a key takes, parted by `separator`; nothing if it takes other values. */
void append_key_choices(GString *out, Key key, const char *separator);
