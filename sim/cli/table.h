/* Every command, and the options that they share. */
#pragma once

#include "cli/command.h"

/* In the order of the help, ending with NULL. */
extern const Command *const COMMANDS[];

/* NULL if there is none, which it has then reported. */
const Command *command_find(const char *name);

/* Those that every command takes. */
extern const GOptionEntry COMMON_OPTIONS[];

/* Reads a command's own words, which begin with its name, and runs it. */
ExitStatus command_call(const Command *command, char **words);

#define FOR_EACH_OPTION(option, options)                                                                     \
    for (const GOptionEntry *(option) = (options); (option) && (option)->long_name; (option)++)
