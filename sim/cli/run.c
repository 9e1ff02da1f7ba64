#include "cli/command.h"
#include "output/figures.h"
#include "output/timeline/timeline.h"

static char *format_text, *run_text, *from_text, *to_text;
static char **job_words, **engine_words;
static gboolean summary_only, strict;

static const GOptionEntry OPTIONS[] = {
    {"format", 0, 0, G_OPTION_ARG_FILENAME, &format_text, "for people (the default), or for programs",
     "text|jsonl|csv"},
    {"summary", 0, 0, G_OPTION_ARG_NONE, &summary_only, "print only the summary, which is far quicker", NULL},
    {"job", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &job_words, "show only these jobs: names, ranges or patterns",
     "JOBS"},
    {"engine", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &engine_words, "show only what happens on these engines",
     "ENGINES"},
    {"from", 0, 0, G_OPTION_ARG_FILENAME, &from_text, "show nothing before this time", "TIME"},
    {"to", 0, 0, G_OPTION_ARG_FILENAME, &to_text, "show nothing after this time", "TIME"},
    {"run", 0, 0, G_OPTION_ARG_FILENAME, &run_text, "replay that run of `hubsim plan`, with its random ties",
     "N"},
    {"strict", 0, 0, G_OPTION_ARG_NONE, &strict, "exit 1 if there was any warning", NULL},
    G_OPTION_ENTRY_NULL,
};

static bool read_options(TimelineOptions *options, Millis *to_ms) {
    static const char *const FORMATS[] = {"text", "jsonl", "csv", NULL};
    unsigned format = TIMELINE_TEXT;
    if (!cli_choice("--format", format_text, FORMATS, &format) ||
        !cli_count("--run", run_text, FIRST_RUN, INT64_MAX, &options->run_number) ||
        !cli_time("--from", from_text, &options->from_ms) || !cli_time("--to", to_text, to_ms))
        return false;
    options->format = (TimelineFormat)format;
    if (to_text) options->to_ms = to_ms;
    if (!to_text || options->from_ms <= *to_ms) return true;
    cli_fail(EXIT_BAD_INPUT, "--from %s is later than --to %s", from_text, to_text);
    return false;
}

static ExitStatus judge(const RunOutcome *outcome) {
    g_autoptr(GString) words = g_string_new(NULL);
    if (outcome->failed_checks) {
        fputs(outcome->failures->str, stderr);
        append_counted(words, (double)outcome->failed_checks, "expectation failed", "expectations failed");
        if (outcome->failed_checks > MOST_LISTED_FAILURES) g_string_append(words, "; the first are above");
    } else if (strict && outcome->warnings) {
        append_counted(words, (double)outcome->warnings, "warning", "warnings");
        g_string_append(words, ", which --strict does not allow");
    }
    return words->len ? cli_fail(EXIT_FAILED, "%s", words->str) : EXIT_OK;
}

static ExitStatus replay(const Scenario *scenario, const TimelineOptions *options) {
    g_autoptr(GString) out = g_string_new(NULL);
    g_auto(RunOutcome) outcome = timeline_write(out, scenario, options);
    cli_flush(out);
    return judge(&outcome);
}

static ExitStatus run(const Invocation *invocation) {
    TimelineOptions options = {
        .colour = cli_colour(stdout), .summary_only = summary_only, .flush = cli_flush};
    Millis to_ms = NO_TIME;
    if (!read_options(&options, &to_ms)) return EXIT_BAD_INPUT;

    Overrides overrides = invocation->overrides;
    overrides.prefer_random_ties = run_text != NULL;
    g_auto(Loaded) loaded = {0};
    if (!cli_load(&loaded, invocation->arguments[0], &overrides) ||
        !cli_within_run(loaded.scenario, "--from", options.from_ms))
        return EXIT_BAD_INPUT;

    if (loaded.scenario->end_ms != NO_TIME && to_ms >= loaded.scenario->end_ms) options.to_ms = NULL;

    IdArray jobs = {0}, engines = {0};
    options.jobs = job_words ? &jobs : NULL;
    options.engines = engine_words ? &engines : NULL;
    bool selected = cli_select(loaded.scenario, KIND_JOB, job_words, "--job", &jobs) &&
                    cli_select(loaded.scenario, KIND_ENGINE, engine_words, "--engine", &engines);
    ExitStatus status = selected ? replay(loaded.scenario, &options) : EXIT_BAD_INPUT;
    ARRAY_FREE(jobs);
    ARRAY_FREE(engines);
    return status;
}

const Command RUN_COMMAND = {
    .name = "run",
    .arguments = "FILE",
    .least_arguments = 1,
    .most_arguments = 1,
    .summary = "What happens? The timeline, then a summary.",
    .examples = "hubsim run fleet.scn  # every step, and why\n"
                "hubsim run fleet.scn --summary  # only how it ends\n"
                "hubsim run fleet.scn --job orders --from 1h --to 2h  # one job, for one hour\n"
                "hubsim run fleet.scn --format jsonl  # one JSON object a line\n"
                "hubsim run fleet.scn --run 17  # run 17 of a plan\n",
    .details =
        "It also checks the file's expectations, and exits 1 if one fails.\n\n"
        "--job, --engine, --from and --to narrow what is shown, never what is simulated: the summary and "
        "the exit status are those of the whole run.",
    .options = OPTIONS,
    .run = run,
};
