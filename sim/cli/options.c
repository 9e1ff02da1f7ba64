/* From a command's words to its Invocation. */
#include "cli/help.h"
#include "cli/table.h"
#include "output/escape.h"
#include "scenario/values.h"

#include <inttypes.h>

static char **params, **hub_settings, *seed_text, *max_steps_text;
static gboolean wants_help;

const GOptionEntry COMMON_OPTIONS[] = {
    {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &params, "give a `param` another value; may be repeated",
     "NAME=VALUE"},
    {"hub", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &hub_settings, "override a `hub` setting; may be repeated",
     "KEY=VALUE"},
    {"seed", 0, 0, G_OPTION_ARG_FILENAME, &seed_text, "short for --hub seed=N", "N"},
    {"max-steps", 0, 0, G_OPTION_ARG_FILENAME, &max_steps_text,
     "the most steps that `every` and `random` may make in a run", "N"},
    {"help", 'h', 0, G_OPTION_ARG_NONE, &wants_help, "show examples and options", NULL},
    G_OPTION_ENTRY_NULL,
};

static void append_flags(GString *out, const char *flag, const char *const *values) {
    for (; values && *values; values++) {
        g_string_append_printf(out, " %s ", flag);
        append_shell_word(out, *values);
    }
}

void cli_append_overrides(GString *out, const Overrides *overrides) {
    append_flags(out, "--set", overrides->params);
    append_flags(out, "--hub", overrides->hub);
    if (overrides->max_steps) g_string_append_printf(out, " --max-steps %" PRIu64, overrides->max_steps);
}

static void add_option_names(GPtrArray *names, const GOptionEntry *options) {
    FOR_EACH_OPTION (option, options) g_ptr_array_add(names, (char *)option->long_name);
}

/* The first long option that the command lacks, without its dashes and value; NULL if there is none. */
static char *find_unknown_option(char **words, GPtrArray *names) {
    for (; *words; words++) {
        if (!g_str_has_prefix(*words, "--")) continue;
        char *name = g_strndup(*words + 2, strcspn(*words + 2, "="));
        if (*name && !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL)) return name;
        g_free(name);
    }
    return NULL;
}

static ExitStatus report_bad_option(const Command *command, char **words, const GError *error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    add_option_names(names, command->options);
    add_option_names(names, COMMON_OPTIONS);
    g_autofree char *unknown =
        error->code == G_OPTION_ERROR_UNKNOWN_OPTION ? find_unknown_option(words, names) : NULL;
    if (!unknown)
        return cli_fail(EXIT_BAD_INPUT, "%c%s; see `hubsim %s --help`", g_ascii_tolower(*error->message),
                        error->message + 1, command->name);
    const char *nearest = nearest_word(unknown, (const char *const *)names->pdata, names->len);
    if (nearest)
        return cli_fail(EXIT_BAD_INPUT, "%s has no option `--%s`; did you mean `--%s`?", command->name,
                        unknown, nearest);
    return cli_fail(EXIT_BAD_INPUT, "%s has no option `--%s`; see `hubsim %s --help`", command->name, unknown,
                    command->name);
}

/* GLib would take `--strict=no` for `--strict`. */
static bool switches_have_no_values(const Command *command, char **words) {
    FOR_EACH_OPTION (option, command->options) {
        if (option->arg != G_OPTION_ARG_NONE) continue;
        g_autofree char *with_value = g_strconcat("--", option->long_name, "=", NULL);
        for (char **word = words; *word && !g_str_equal(*word, "--"); word++) {
            if (!g_str_has_prefix(*word, with_value)) continue;
            cli_fail(EXIT_BAD_INPUT, "--%s takes no value; leave it out to turn it off", option->long_name);
            return false;
        }
    }
    return true;
}

static ExitStatus check_argument_count(const Command *command, const Invocation *invocation) {
    if (invocation->argument_count < command->least_arguments)
        return cli_fail(EXIT_BAD_INPUT, "%s needs %s; see `hubsim %s --help`", command->name,
                        command->arguments, command->name);
    if (invocation->argument_count > command->most_arguments)
        return cli_fail(EXIT_BAD_INPUT, "%s takes only %s, so `%s` is one too many; see `hubsim %s --help`",
                        command->name, command->arguments, invocation->arguments[command->most_arguments],
                        command->name);
    return EXIT_OK;
}

static bool read_overrides(Overrides *overrides) {
    uint64_t seed = 0;
    if (!cli_count("--seed", seed_text, 0, INT64_MAX, &seed)) return false;
    if (seed_text) {
        guint count = hub_settings ? g_strv_length(hub_settings) : 0;
        hub_settings = g_renew(char *, hub_settings, count + 2);
        hub_settings[count] = g_strdup_printf("seed=%" PRIu64, seed);
        hub_settings[count + 1] = NULL;
    }
    overrides->params = (const char *const *)params;
    overrides->hub = (const char *const *)hub_settings;
    return cli_count("--max-steps", max_steps_text, 1, INT64_MAX, &overrides->max_steps);
}

/* GLib leaves the `--` that ends the options in place if a word after it begins with a dash. */
static void drop_separator(char **words) {
    while (*words && !g_str_equal(*words, "--")) words++;
    g_free(*words);
    for (; *words; words++) words[0] = words[1];
}

ExitStatus command_call(const Command *command, char **words) {
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, COMMON_OPTIONS, NULL);
    if (command->options) g_option_context_add_main_entries(context, command->options, NULL);

    g_auto(GStrv) rest = g_strdupv(words);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(context, &rest, &error)) return report_bad_option(command, words, error);
    if (wants_help) return help_show(command);
    if (!switches_have_no_values(command, words)) return EXIT_BAD_INPUT;

    drop_separator(rest);
    Invocation invocation = {.arguments = rest + 1, .argument_count = g_strv_length(rest) - 1};
    if (check_argument_count(command, &invocation) != EXIT_OK) return EXIT_BAD_INPUT;
    return read_overrides(&invocation.overrides) ? command->run(&invocation) : EXIT_BAD_INPUT;
}
