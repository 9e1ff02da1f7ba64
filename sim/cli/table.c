#include "cli/table.h"

#include "scenario/values.h"

extern const Command RUN_COMMAND, EXPLAIN_COMMAND, CHECK_COMMAND, TEST_COMMAND, DIFF_COMMAND, PLAN_COMMAND,
    OUTAGES_COMMAND, PLOT_COMMAND, REPORT_COMMAND, LESSON_COMMAND, IMPORT_COMMAND, HELP_COMMAND;

const Command *const COMMANDS[] = {
    &RUN_COMMAND,    &EXPLAIN_COMMAND, &CHECK_COMMAND, &TEST_COMMAND,   &DIFF_COMMAND,
    &PLAN_COMMAND,   &OUTAGES_COMMAND, &PLOT_COMMAND,  &REPORT_COMMAND, &LESSON_COMMAND,
    &IMPORT_COMMAND, &HELP_COMMAND,    NULL,
};

const Command *command_find(const char *name) {
    const char *names[G_N_ELEMENTS(COMMANDS)];
    size_t count = 0;
    for (const Command *const *command = COMMANDS; *command; command++) {
        if (g_ascii_strcasecmp((*command)->name, name) == 0) return *command;
        names[count++] = (*command)->name;
    }
    const char *nearest = nearest_word(name, names, count);
    if (g_str_has_suffix(name, ".scn"))
        cli_fail(EXIT_BAD_INPUT, "`%s` is not a command; did you mean `hubsim run %s`?", name, name);
    else if (nearest) cli_fail(EXIT_BAD_INPUT, "`%s` is not a command; did you mean `%s`?", name, nearest);
    else cli_fail(EXIT_BAD_INPUT, "`%s` is not a command; `hubsim help` lists them", name);
    return NULL;
}
