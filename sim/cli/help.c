#include "cli/help.h"

#include "cli/table.h"
#include "model/rules.h"
#include "output/embedded.h"

typedef enum { HELP_TEXT, HELP_MAN, HELP_BASH } HelpFormat;

static char *format_text;

static const GOptionEntry OPTIONS[] = {
    {"format", 0, 0, G_OPTION_ARG_FILENAME, &format_text, "as text, as a man page, or as a completion script",
     "text|man|bash"},
    G_OPTION_ENTRY_NULL,
};

ExitStatus help_show(const Command *command) {
    g_autoptr(GString) out = g_string_new(NULL);
    if (command) help_describe_command(&(Document){.out = out}, command);
    else help_describe_overview(&(Document){.out = out});
    cli_flush(out);
    return EXIT_OK;
}

ExitStatus help_show_usage(void) {
    g_autoptr(GString) out = g_string_new(NULL);
    help_describe_overview(&(Document){.out = out});
    fputs(out->str, stderr);
    return EXIT_BAD_INPUT;
}

/* A rule's name, or a warning's code for the rule that gives it; NO_RULE for any other topic. */
static Rule find_rule(const char *topic) {
    for (unsigned rule = NO_RULE + 1; rule < RULE_COUNT; rule++)
        if (g_ascii_strcasecmp(topic, RULE_NAMES[rule]) == 0) return (Rule)rule;
    for (unsigned warning = 0; warning < WARNING_COUNT; warning++)
        if (g_ascii_strcasecmp(topic, WARNINGS[warning].code) == 0) return WARNINGS[warning].rule;
    return NO_RULE;
}

/* In the page of rules, each runs from its name in bold to the next rule or heading. */
static void append_rule(GString *out, Rule rule) {
    g_autofree char *pattern = g_strdup_printf(
        "^(?:- )?\\*\\*%s\\b.*?(?=\\n+(?:#|(?:- )?\\*\\*[A-Z]\\d)|\\n*\\z)", RULE_NAMES[rule]);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(regex, embedded_text("docs/rules.md"), 0, &match);
    g_autofree char *text = g_match_info_fetch(match, 0);
    g_string_append_printf(out, "%s\n", text + strspn(text, "- "));
    g_string_replace(out, "**", "", 0);
}

static ExitStatus describe_command(const char *name) {
    const Command *command = command_find(name);
    return command ? help_show(command) : EXIT_BAD_INPUT;
}

static ExitStatus describe_topic(Document *document, const char *topic) {
    if (topic && (g_str_equal(topic, "scenario") || g_str_equal(topic, "language")))
        help_describe_language(document);
    else if (document->man) help_describe_program(document);
    else if (!topic) help_describe_overview(document);
    else if (g_str_equal(topic, "rules")) g_string_append(document->out, embedded_text("docs/rules.md"));
    else if (find_rule(topic) != NO_RULE) append_rule(document->out, find_rule(topic));
    else if (!help_describe_word(document, topic)) return describe_command(topic);
    return EXIT_OK;
}

static ExitStatus help(const Invocation *invocation) {
    static const char *const FORMATS[] = {"text", "man", "bash", NULL};
    unsigned format = HELP_TEXT;
    if (!cli_choice("--format", format_text, FORMATS, &format)) return EXIT_BAD_INPUT;
    g_autoptr(GString) out = g_string_new(NULL);
    ExitStatus status = EXIT_OK;
    if (format == HELP_BASH) append_bash_completion(out);
    else status = describe_topic(&(Document){out, format == HELP_MAN}, invocation->arguments[0]);
    cli_flush(out);
    return status;
}

const Command HELP_COMMAND = {
    .name = "help",
    .arguments = "[TOPIC]",
    .most_arguments = 1,
    .summary = "How do I use a command, the language or a rule?",
    .examples = "hubsim help run  # one command's examples and options\n"
                "hubsim help scenario  # every statement, verb, key and measure\n"
                "hubsim help max-cpu  # one of them\n"
                "hubsim help P4  # a rule that a timeline names\n"
                "hubsim help offset-loss  # the rule behind a warning\n"
                "hubsim help rules  # all of them\n",
    .options = OPTIONS,
    .run = help,
};
