/* Help on the terminal. */
#pragma once

#include "cli/command.h"

/* On one command, or on them all if it is NULL. */
ExitStatus help_show(const Command *command);

/* The list of commands, on standard error, for a call that names none. */
ExitStatus help_show_usage(void);
