#include "cli/command.h"
#include "output/pitfalls.h"

enum { MOST_ALIKE = 5 };

static gboolean strict, all;

static const GOptionEntry OPTIONS[] = {
    {"strict", 0, 0, G_OPTION_ARG_NONE, &strict, "exit 1 if a file holds a pitfall", NULL},
    {"all", 0, 0, G_OPTION_ARG_NONE, &all, "list every line, not only the first five of each pitfall", NULL},
    G_OPTION_ENTRY_NULL,
};

static ExitStatus check_file(const char *path, const Overrides *overrides) {
    g_auto(Loaded) loaded = {0};
    if (!cli_load(&loaded, path, overrides)) return EXIT_BAD_INPUT;
    Findings findings = pitfalls_find(loaded.scenario);
    ExitStatus status = strict && findings.count ? EXIT_FAILED : EXIT_OK;
    g_autoptr(GString) out = g_string_new(NULL);
    append_findings(out, loaded.scenario, findings, all ? UINT32_MAX : MOST_ALIKE, cli_colour(stdout),
                    cli_flush);
    cli_flush(out);
    ARRAY_FREE(findings);
    return status;
}

static ExitStatus check(const Invocation *invocation) {
    ExitStatus worst = EXIT_OK;
    for (char **path = invocation->arguments; *path; path++) {
        ExitStatus status = check_file(*path, &invocation->overrides);
        worst = MAX(worst, status);
    }
    return worst;
}

const Command CHECK_COMMAND = {
    .name = "check",
    .arguments = "FILE...",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .summary = "Is this file valid, and which known pitfalls does it hold?",
    .examples = "hubsim check fleet.scn  # each pitfall, with its line, its consequence and the fix\n"
                "hubsim check --strict *.scn  # for CI: exit 1 if any file holds one\n"
                "hubsim check fleet.scn --set fleet=4  # with another value of a param\n",
    .details =
        "Nothing is simulated. It looks for duplicate reading of a shared source, idle consumers, failover "
        "with no spare engine or on a local source, labels that no engine has, too few engines, too little "
        "room, and events that can have no effect. What depends on timing, such as a start while an engine "
        "is down, is left to `hubsim run`.",
    .options = OPTIONS,
    .run = check,
};
