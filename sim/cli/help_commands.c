/* The help on commands, and hubsim(1). */
#include "cli/help.h"
#include "cli/table.h"
#include "output/layout.h"

static const char PURPOSE[] =
    "hubsim simulates how StreamSets Control Hub places pipeline instances on Data Collector "
    "engines. A scenario file says what there is and what befalls it.";

static const char FIRST_EXAMPLES[] = "hubsim lesson 1  # see the duplicate-data pitfall\n"
                                     "hubsim run fleet.scn  # replay a scenario\n"
                                     "hubsim help scenario  # how to write one\n"
                                     "hubsim run --help  # a command's examples and options\n";

static void describe_options(Document *document, const GOptionEntry *options) {
    FOR_EACH_OPTION (option, options) {
        g_autoptr(GString) term = g_string_new(NULL);
        if (option->short_name) g_string_append_printf(term, "-%c, ", option->short_name);
        g_string_append_printf(term, "--%s", option->long_name);
        if (option->arg_description) g_string_append_printf(term, " %s", option->arg_description);
        document_item(document, term->str, option->description);
    }
}

static char *usage_of(const Command *command) {
    return g_strdup_printf("hubsim %s %s [OPTION...]", command->name, command->arguments);
}

void help_describe_overview(Document *document) {
    document_section(document, "Examples");
    document_example(document, FIRST_EXAMPLES);
    document_paragraphs(document, PURPOSE);
    document_section(document, "Commands");
    g_autoptr(GString) rows = g_string_new(NULL);
    for (const Command *const *command = COMMANDS; *command; command++)
        g_string_append_printf(rows, "%s\t%s\n", (*command)->name, (*command)->summary);
    append_table(document->out, rows->str, "ll", 2);
    document_paragraphs(document, "`hubsim --version` prints the version.");
}

void help_describe_command(Document *document, const Command *command) {
    g_autofree char *usage = usage_of(command);
    document_section(document, "Examples");
    document_example(document, command->examples);
    document_section(document, "Usage");
    document_example(document, usage);
    document_paragraphs(document, command->summary);
    if (command->details) document_paragraphs(document, command->details);
    if (command->options) document_section(document, "Options");
    describe_options(document, command->options);
    document_section(document, "Options of every command");
    describe_options(document, COMMON_OPTIONS);
}

static void describe_commands(Document *document) {
    document_section(document, "Commands");
    for (const Command *const *command = COMMANDS; *command; command++) {
        g_autofree char *usage = usage_of(*command);
        document_subsection(document, usage);
        document_paragraphs(document, (*command)->summary);
        document_example(document, (*command)->examples);
        if ((*command)->details) document_paragraphs(document, (*command)->details);
        describe_options(document, (*command)->options);
    }
}

void help_describe_program(Document *document) {
    document_title(document, "hubsim", 1, "simulate how Control Hub places pipeline instances");
    document_section(document, "Synopsis");
    document_example(document, "hubsim COMMAND [ARGUMENT...] [OPTION...]\nhubsim --version\n");
    document_section(document, "Description");
    document_paragraphs(document, PURPOSE);
    document_paragraphs(document,
                        "The file name - means standard input. Results go to standard output; errors and "
                        "progress go to standard error.");
    document_example(document, FIRST_EXAMPLES);
    document_section(document, "Options of every command");
    describe_options(document, COMMON_OPTIONS);
    describe_commands(document);
    document_section(document, "Exit status");
    document_item(document, "0", "All is well. Warnings count as well, unless --strict is given.");
    document_item(document, "1", "An expectation or a requirement failed, or a difference was found.");
    document_item(document, "2", "The usage or the input is bad.");
    document_item(document, "3", "The environment failed: the disk is full, say, or gnuplot is missing.");
    document_section(document, "Environment");
    document_item(document, "NO_COLOR", "Turns colour off. Only a terminal gets colour in any case.");
    document_section(document, "See also");
    document_paragraphs(document, "hubsim-scenario(5), gnuplot(1)");
}
