#include "output/show/report.h"

#include "cli/command_line.h"
#include "cli/show/showing.h"
#include "output/escape.h"
#include "output/gnuplot.h"
#include "output/show/words.h"

#include <unistd.h>

static ShowOptions options;

static const GOptionEntry OPTIONS[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output, "the HTML file to write", "FILE"},
    FOCUS_OPTIONS(options),
    G_OPTION_ENTRY_NULL,
};

/* A page gets passed around, so it names the file but not the folder. */
static char *describe_command(const Invocation *invocation) {
    g_autofree char *name = g_path_get_basename(invocation->arguments[0]);
    g_autofree char *start = command_line("report", name, &invocation->overrides);
    g_autoptr(GString) command = g_string_new(start);
    for (const GOptionEntry *option = OPTIONS + 1; option->long_name; option++) {
        char *single[] = {option->arg == G_OPTION_ARG_FILENAME ? *(char **)option->arg_data : NULL, NULL};
        char **values = option->arg == G_OPTION_ARG_FILENAME ? single : *(char ***)option->arg_data;
        for (; values && *values; values++) {
            g_string_append_printf(command, " --%s ", option->long_name);
            append_shell_word(command, *values);
        }
    }
    return visible(command->str);
}

static GString *render(const Invocation *invocation, const Judgement *judgement, const Focus *focus,
                       GError **error) {
    g_autofree char *command = describe_command(invocation);
    return report_write(judgement, focus, command, error);
}

static ExitStatus report(const Invocation *invocation) {
    if (!options.output && isatty(STDOUT_FILENO))
        return cli_fail(EXIT_BAD_INPUT, "report needs a file to write, as in `-o report.html`");
    PictureFormat picture;
    if (options.output && picture_format_of(options.output, &picture) && picture != PICTURE_TEXT)
        return cli_fail(EXIT_BAD_INPUT,
                        "a report is HTML, so end its name with .html; `hubsim plot` draws %s",
                        options.output);
    return cli_show(invocation, &options, render);
}

const Command REPORT_COMMAND = {
    .name = "report",
    .arguments = "FILE",
    .least_arguments = 1,
    .most_arguments = 1,
    .summary = "Show others: one HTML page that plays the run, step by step.",
    .examples = "hubsim report fleet.scn -o fleet.html  # for a projector or a ticket\n"
                "hubsim report fleet.scn --job ingest --from 2h --to 3h -o ingest.html  # one incident\n",
    .details =
        "The page works offline. It has the verdict, a player, the picture of `hubsim plot` (so it needs "
        "gnuplot), the warnings and the scenario's text. If an expectation fails, the page is still written "
        "and the status is 1.",
    .options = OPTIONS,
    .run = report,
};
