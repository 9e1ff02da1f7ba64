#include "cli/show/showing.h"

#include "cli/regress/saved_files.h"
#include "output/show/words.h"
#include "replay/inspect.h"

static void focus_clear(Focus *focus) {
    ARRAY_FREE(focus->engines);
    ARRAY_FREE(focus->jobs);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Focus, focus_clear)

static bool read_stretch(const ShowOptions *options, Focus *focus) {
    if (!cli_time("--from", options->from, &focus->from_ms) ||
        !cli_time("--to", options->to, &focus->to_ms) ||
        !cli_count("--run", options->run, 1, INT64_MAX, &focus->run_number))
        return false;
    if (focus->to_ms == NO_TIME || focus->to_ms > focus->from_ms) return true;
    cli_fail(EXIT_BAD_INPUT, "--to %s must be later than %s", options->to, options->from ? "--from" : "0");
    return false;
}

static bool select_names(const Scenario *scenario, Kind kind, const char *flag, char **words, IdArray *ids) {
    if (!cli_select(scenario, kind, words, flag, ids)) return false;
    if (words && !ids->count) cli_fail(EXIT_BAD_INPUT, "%s %s names no %s", flag, *words, KIND_NAMES[kind]);
    return !words || ids->count;
}

static ExitStatus report_failed_checks(const Incidents *failed) {
    if (!failed->count) return EXIT_OK;
    return cli_fail(EXIT_FAILED, "the output is written, but %s failed; the first at %s: %s",
                    counted((double)failed->count, "expectation").text,
                    exact_time(failed->first[0].time_ms).text, failed->first[0].text);
}

ExitStatus cli_show(const Invocation *invocation, const ShowOptions *options, Renderer *render) {
    g_auto(Focus) focus = {.run_number = FIRST_RUN, .to_ms = NO_TIME};
    g_auto(Loaded) loaded = {0};
    Overrides overrides = invocation->overrides;
    overrides.prefer_random_ties = options->run != NULL;
    if (!read_stretch(options, &focus) || !cli_load(&loaded, invocation->arguments[0], &overrides) ||
        !select_names(loaded.scenario, KIND_ENGINE, "--engine", options->engines, &focus.engines) ||
        !select_names(loaded.scenario, KIND_JOB, "--job", options->jobs, &focus.jobs))
        return EXIT_BAD_INPUT;

    if (options->output && is_users_file(options->output))
        return cli_fail(EXIT_BAD_INPUT,
                        "-o %s has the name of a scenario or a saved timeline; name another file",
                        options->output);

    g_autoptr(Judgement) judgement = judgement_reach(loaded.scenario, &focus);
    if (focus.from_ms > run_now(judgement->run))
        return cli_fail(EXIT_BAD_INPUT, "--from %s is after the run's end, at %s", options->from,
                        exact_time(run_now(judgement->run)).text);
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) bytes = render(invocation, judgement, &focus, &error);
    if (!bytes) return cli_fail(EXIT_ENVIRONMENT, "%s", error->message);
    ExitStatus status = cli_write_file(options->output ? options->output : "-", bytes->str, bytes->len,
                                       script_files(loaded.script));
    return status == EXIT_OK ? report_failed_checks(&judgement->failed_checks) : status;
}
