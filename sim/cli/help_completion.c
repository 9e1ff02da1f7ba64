/* Bash completion: the script in docs/completion.bash, after the lists of words that it offers. */
#include "cli/help.h"
#include "cli/table.h"
#include "output/embedded.h"

static bool is_choice(const char *argument) {
    return argument && strchr(argument, '|') && g_ascii_islower(*argument) && !strchr(argument, '.');
}

static void append_choices(GString *out, const char *command, const char *after, const char *argument) {
    g_autofree char *words = g_strdelimit(g_strndup(argument, strcspn(argument, " ")), "|", ' ');
    g_string_append_printf(out, "    ['%s %s']='%s'\n", command, after, words);
}

static void append_option_names(GString *out, const GOptionEntry *options) {
    FOR_EACH_OPTION (option, options) g_string_append_printf(out, " --%s", option->long_name);
}

static void append_command(GString *out, const Command *command) {
    g_string_append_printf(out, "    ['%s -']='", command->name);
    append_option_names(out, command->options);
    append_option_names(out, COMMON_OPTIONS);
    g_string_append(out, "'\n");
    if (is_choice(command->arguments)) append_choices(out, command->name, command->name, command->arguments);
    FOR_EACH_OPTION (option, command->options) {
        g_autofree char *flag = g_strconcat("--", option->long_name, NULL);
        if (is_choice(option->arg_description))
            append_choices(out, command->name, flag, option->arg_description);
    }
}

static void append_hub_keys(GString *out) {
    g_autoptr(GString) keys = g_string_new(NULL);
    for (Key key = 0; key < KEY_COUNT; key++) {
        if (!KEYS[key].fields[KIND_HUB].size) continue;
        g_string_append_printf(keys, " %s=", KEYS[key].name);
        g_string_append_printf(out, "    ['= %s']='", KEYS[key].name);
        append_key_choices(out, key, " ");
        g_string_append(out, "'\n");
    }
    g_string_append_printf(out, "    ['hub keys']='%s'\n", keys->str);
}

void append_bash_completion(GString *out) {
    g_autoptr(GString) names = g_string_new(NULL);
    g_string_append(
        out,
        "# Bash completion for hubsim, from `hubsim help --format bash`.\ndeclare -gA _hubsim_words=(\n");
    for (const Command *const *command = COMMANDS; *command; command++) {
        g_string_append_printf(names, " %s", (*command)->name);
        append_command(out, *command);
    }
    append_hub_keys(out);
    g_string_append_printf(out, "    ['commands']='%s --help --version'\n", names->str);
    g_string_append_printf(out, "    ['help help']='%s scenario rules'\n)\n\n", names->str);
    g_string_append(out, embedded_text("docs/completion.bash"));
}
