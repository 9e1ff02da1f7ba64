/* Commands that hubsim prints, to be pasted into a shell. */
#pragma once

#include "cli/command.h"

/* "hubsim COMMAND FILE", with the flags that make the same overrides again. The caller frees it. */
char *command_line(const char *command, const char *path, const Overrides *overrides);
