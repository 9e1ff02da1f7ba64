#include "cli/help.h"
#include "cli/table.h"

#include <gsl/gsl_errno.h>
#include <signal.h>
#include <stdlib.h>

/* The one fatal error that input can cause, in GLib or here, is an allocation that fails. */
static void exit_on_fatal_error(const char *domain, GLogLevelFlags level, const char *message, void *data) {
    (void)domain, (void)level, (void)data;
    fprintf(stderr, "hubsim: %s\n", strstr(message, "allocat") ? "out of memory" : message);
    _Exit(EXIT_ENVIRONMENT);
}

static ExitStatus show_version(void) {
    fputs("hubsim " HUBSIM_VERSION "\n", stdout);
    return EXIT_OK;
}

static ExitStatus dispatch(char **words) {
    const char *first = words[0];
    if (!first) return help_show_usage();
    if (g_str_equal(first, "--help") || g_str_equal(first, "-h")) return help_show(NULL);
    if (g_str_equal(first, "--version") || g_str_equal(first, "-V") || g_str_equal(first, "version"))
        return show_version();
    if (*first == '-')
        return cli_fail(EXIT_BAD_INPUT, "a command must come before `%s`; `hubsim help` lists them", first);
    const Command *command = command_find(first);
    return command ? command_call(command, words) : EXIT_BAD_INPUT;
}

/* The locale is never set, so that the same input gives the same bytes everywhere. */
int main(int argc, char **argv) {
    gsl_set_error_handler_off();
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, exit_on_fatal_error, NULL);
    g_log_set_handler(G_LOG_DOMAIN, G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, exit_on_fatal_error, NULL);
    signal(SIGXFSZ, SIG_IGN); /* so that a limit on file size is a failed write, like a full disk */

    ExitStatus status = dispatch(argv + MIN(argc, 1));
    g_autoptr(GString) nothing = g_string_new(NULL);
    cli_flush(nothing);
    return (int)status;
}
