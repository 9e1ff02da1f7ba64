#include "cli/command.h"
#include "output/explain/explanation.h"

static char *at_text, *run_text;
static char **engine_words;
static gboolean lists_all;

static const GOptionEntry OPTIONS[] = {
    {"at", 0, 0, G_OPTION_ARG_FILENAME, &at_text, "just after the events of this time; by default, the end",
     "TIME"},
    {"engine", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &engine_words,
     "list only these engines: names, ranges or patterns", "ENGINES"},
    {"all", 0, 0, G_OPTION_ARG_NONE, &lists_all, "list every engine, even of more than 100", NULL},
    {"run", 0, 0, G_OPTION_ARG_FILENAME, &run_text, "in that run of `hubsim plan`, with its random ties",
     "N"},
    G_OPTION_ENTRY_NULL,
};

static bool find_job(const Scenario *scenario, char *word, JobId *job) {
    IdArray jobs = {0};
    bool selected = cli_select(scenario, KIND_JOB, (char *[]){word, NULL}, "explain", &jobs);
    bool found = selected && jobs.count == 1;
    if (found) *job = jobs.at[0];
    else if (selected) cli_fail(EXIT_BAD_INPUT, "explain takes one job, but `%s` means %u", word, jobs.count);
    ARRAY_FREE(jobs);
    return found;
}

static ExitStatus explain(const Invocation *invocation) {
    ExplainOptions options = {
        .at_ms = NO_TIME, .run_number = FIRST_RUN, .lists_all = lists_all, .colour = cli_colour(stdout)};
    if (!cli_time("--at", at_text, &options.at_ms) ||
        !cli_count("--run", run_text, FIRST_RUN, INT64_MAX, &options.run_number))
        return EXIT_BAD_INPUT;

    Overrides overrides = invocation->overrides;
    overrides.prefer_random_ties = run_text != NULL;
    g_auto(Loaded) loaded = {0};
    if (!cli_load(&loaded, invocation->arguments[0], &overrides) ||
        !cli_within_run(loaded.scenario, "--at", options.at_ms) ||
        !find_job(loaded.scenario, invocation->arguments[1], &options.job))
        return EXIT_BAD_INPUT;

    IdArray engines = {0};
    options.engines = engine_words ? &engines : NULL;
    bool selected = cli_select(loaded.scenario, KIND_ENGINE, engine_words, "--engine", &engines);
    g_autoptr(GString) out = g_string_new(NULL);
    if (selected) append_explanation(out, loaded.scenario, &options);
    cli_flush(out);
    ARRAY_FREE(engines);
    return selected ? EXIT_OK : EXIT_BAD_INPUT;
}

const Command EXPLAIN_COMMAND = {
    .name = "explain",
    .arguments = "FILE JOB",
    .least_arguments = 2,
    .most_arguments = 2,
    .summary = "Why is this job here and not there, engine by engine?",
    .examples = "hubsim explain fleet.scn orders  # at the end of the run\n"
                "hubsim explain fleet.scn orders --at 10m  # just after the events of 10m\n"
                "hubsim explain fleet.scn orders --engine 'west-*'  # why not on those?\n",
    .details = "It says how each instance came to its engine, and then gives every engine's verdict with its "
               "figures. "
               "Each engine is counted once, and its line has every reason against it.",
    .options = OPTIONS,
    .run = explain,
};
