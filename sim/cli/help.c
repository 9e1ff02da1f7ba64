#include "cli/help.h"

#include "cli/table.h"

static void append_options(GString *out, const GOptionEntry *options) {
    FOR_EACH_OPTION (option, options)
        g_string_append_printf(out, "  --%s %s\n      %s\n", option->long_name,
                               option->arg_description ? option->arg_description : "", option->description);
}

static void append_overview(GString *out) {
    for (const Command *const *command = command_table(); *command; command++)
        g_string_append_printf(out, "  %-8s %s\n", (*command)->name, (*command)->summary);
}

ExitStatus help_show(const Command *command) {
    g_autoptr(GString) out = g_string_new(NULL);
    if (command) {
        g_string_append_printf(out, "Examples:\n%s\n%s\n", command->examples, command->summary);
        append_options(out, command->options);
        append_options(out, COMMON_OPTIONS);
    } else {
        append_overview(out);
    }
    cli_flush(out);
    return EXIT_OK;
}

ExitStatus help_show_usage(void) {
    g_autoptr(GString) out = g_string_new(NULL);
    append_overview(out);
    fputs(out->str, stderr);
    return EXIT_BAD_INPUT;
}

static ExitStatus help(const Invocation *invocation) {
    const char *topic = invocation->arguments[0];
    const Command *command = topic ? command_find(topic) : NULL;
    return topic && !command ? EXIT_BAD_INPUT : help_show(command);
}

const Command HELP_COMMAND = {
    .name = "help",
    .arguments = "[COMMAND]",
    .most_arguments = 1,
    .summary = "How do I use a command?",
    .examples = "hubsim help run  # the examples and options of one command\n",
    .run = help,
};
