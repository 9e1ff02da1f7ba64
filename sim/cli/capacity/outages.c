#include "output/outages/outages.h"
#include "cli/capacity/studying.h"
#include "cli/command_line.h"
#include "scenario/values.h"

enum { USUAL_TOP = 10 };

static char *lose_text, **label_texts, *at_text, *placements_text, *cases_text, *top_text, *format_text,
    *threads_text;

static const GOptionEntry OPTIONS[] = {
    {"lose", 0, 0, G_OPTION_ARG_FILENAME, &lose_text, "crash every set of K engines (default 1)", "K"},
    {"lose-label", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &label_texts,
     "crash all the engines with a label, for each label in turn", "L,..."},
    {"at", 0, 0, G_OPTION_ARG_FILENAME, &at_text,
     "when (default: after the last scripted event and its timeouts)", "TIME"},
    {"placements", 0, 0, G_OPTION_ARG_FILENAME, &placements_text,
     "how many random placements to try (default: 20, or fewer on a large fleet)", "N"},
    {"cases", 0, 0, G_OPTION_ARG_FILENAME, &cases_text, "sample this many sets if there are more", "N"},
    {"top", 0, 0, G_OPTION_ARG_FILENAME, &top_text, "how many cases the text lists (default 10)", "N"},
    {"format", 0, 0, G_OPTION_ARG_FILENAME, &format_text, "JSON and CSV hold every case", "text|json|csv"},
    {"threads", 0, 0, G_OPTION_ARG_FILENAME, &threads_text, "how many cores to use (default: all)", "N"},
    G_OPTION_ENTRY_NULL,
};

static bool read_question(OutageQuestion *question) {
    if (lose_text && label_texts) {
        cli_fail(EXIT_BAD_INPUT, "give --lose or --lose-label, not both");
        return false;
    }
    uint64_t lose = label_texts ? 0 : 1, placements = 0, cases = 0;
    question->at_ms = NO_TIME;
    bool good = cli_count("--lose", lose_text, 1, MAX_OUTAGE_CASES, &lose) &&
                cli_count("--placements", placements_text, 1, MAX_PLACEMENTS, &placements) &&
                cli_count("--cases", cases_text, 1, MAX_OUTAGE_CASES, &cases) &&
                cli_time("--at", at_text, &question->at_ms);
    question->lose = (uint32_t)lose;
    question->placements = (uint32_t)placements;
    question->most_cases = (uint32_t)cases;
    return good;
}

static bool add_label(const Scenario *scenario, const char *name, IdArray *labels) {
    LabelId label = scenario_find_label(scenario, name);
    if (label == NO_ID) {
        const char *nearest = nearest_word(name, scenario->label_names.at, scenario->label_names.count);
        if (nearest)
            cli_fail(EXIT_BAD_INPUT, "--lose-label: there is no label `%s`; did you mean `%s`?", name,
                     nearest);
        else cli_fail(EXIT_BAD_INPUT, "--lose-label: there is no label `%s`", name);
        return false;
    }
    ARRAY_FOR_EACH (listed, *labels)
        if (*listed == label) return true;
    ARRAY_PUSH(*labels, label);
    return true;
}

/* A text is one label if there is such a label, commas and all; or else a list. */
static bool read_labels(const Scenario *scenario, IdArray *labels) {
    for (char **text = label_texts; text && *text; text++) {
        bool whole = !**text || scenario_find_label(scenario, *text) != NO_ID;
        if (whole && !add_label(scenario, *text, labels)) return false;
        g_auto(GStrv) names = g_strsplit(whole ? "" : *text, ",", -1);
        for (char **name = names; *name; name++)
            if (!add_label(scenario, g_strstrip(*name), labels)) return false;
    }
    return true;
}

static Outages *study(const Scenario *scenario, OutageQuestion *question, const Effort *effort) {
    if (!cli_within_run(scenario, "--at", question->at_ms)) return NULL;
    g_autofree char *error = NULL;
    Outages *outages =
        read_labels(scenario, &question->labels) ? outages_study(scenario, question, effort, &error) : NULL;
    studying_end();
    ARRAY_FREE(question->labels);
    if (error) cli_fail(EXIT_BAD_INPUT, "%s", error);
    return outages;
}

static ExitStatus run_outages(const Invocation *invocation) {
    OutageQuestion question = {0};
    Effort effort;
    unsigned format = FORMAT_TEXT;
    uint64_t top = USUAL_TOP;
    Overrides overrides = invocation->overrides;
    overrides.prefer_random_ties = true;
    g_auto(Loaded) loaded = {0};
    if (!read_question(&question) || !cli_choice("--format", format_text, STUDY_FORMAT_NAMES, &format) ||
        !cli_count("--top", top_text, 1, MAX_OUTAGE_CASES, &top) ||
        !cli_load(&loaded, invocation->arguments[0], &overrides) ||
        !studying_begin(&effort, threads_text, "trials"))
        return EXIT_BAD_INPUT;
    g_autoptr(Outages) outages = study(loaded.scenario, &question, &effort);
    if (!outages) return EXIT_BAD_INPUT;

    g_autoptr(GString) out = g_string_new(NULL);
    g_autofree char *command = command_line("run", invocation->arguments[0], &overrides);
    if (format == FORMAT_JSON) append_outages_json(out, outages);
    else if (format == FORMAT_CSV) append_outages_csv(out, outages);
    else append_outages_text(out, outages, (uint32_t)top, command, cli_colour(stdout));
    cli_flush(out);
    return outages_are_fatal(outages) ? EXIT_FAILED : EXIT_OK;
}

const Command OUTAGES_COMMAND = {
    .name = "outages",
    .arguments = "FILE",
    .least_arguments = 1,
    .most_arguments = 1,
    .summary = "What breaks if I lose any K engines, or a whole zone?",
    .examples = "hubsim outages fleet.scn  # lose each engine in turn\n"
                "hubsim outages fleet.scn --lose 2 --at 3h  # lose every pair, three hours in\n"
                "hubsim outages fleet.scn --lose-label east,west  # lose each zone in turn\n",
    .details =
        "Each case crashes its engines in the state at --at and lets the hub react: heartbeat timeouts "
        "fire, and no later line of the scenario does. Ties are random unless the file or --hub says "
        "otherwise, so several placements are tried. The exit status is 1 if some case leaves a job that "
        "was running with no copy.",
    .options = OPTIONS,
    .run = run_outages,
};
