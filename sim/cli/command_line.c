#include "cli/command_line.h"

#include "output/escape.h"

char *command_line(const char *command, const char *path, const Overrides *overrides) {
    GString *line = g_string_new(NULL);
    bool looks_like_a_flag = path[0] == '-' && path[1];
    g_string_printf(line, "hubsim %s %s", command, looks_like_a_flag ? "./" : "");
    append_shell_word(line, path);
    cli_append_overrides(line, overrides);
    return g_string_free(line, FALSE);
}
