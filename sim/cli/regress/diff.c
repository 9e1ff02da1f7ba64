#include "cli/command.h"
#include "cli/regress/saved_files.h"
#include "output/escape.h"
#include "output/regress/diff_report.h"

static char **changes, *format_text, *top_text;

static const GOptionEntry OPTIONS[] = {
    {"vs", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &changes,
     "give side B another `param` or `hub` setting; may be repeated", "KEY=VALUE"},
    {"format", 0, 0, G_OPTION_ARG_FILENAME, &format_text, "how to print the result (default: text)",
     "text|json"},
    {"top", 0, 0, G_OPTION_ARG_FILENAME, &top_text,
     "name up to N instances or jobs in each list of the text (default: 5)", "N"},
    G_OPTION_ENTRY_NULL,
};

typedef enum { FORMAT_TEXT, FORMAT_JSON } Format;
static const char *const FORMAT_NAMES[] = {"text", "json", NULL};

/* The inputs of both sides. When one file is both, only side A has its script. */
typedef struct {
    char *paths[SIDES];
    Loaded loaded[SIDES];
    Saved *saved[SIDES];
} Inputs;

static void inputs_clear(Inputs *inputs) {
    for (unsigned side = SIDES; side--;) {
        g_free(inputs->paths[side]);
        loaded_clear(&inputs->loaded[side]);
        g_clear_pointer(&inputs->saved[side], saved_free);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inputs, inputs_clear)

/* Where the name does not tell, the first line does, so that `git show` can be piped in. */
static void read_side(Inputs *inputs, unsigned side, Problems *problems) {
    const char *path = inputs->paths[side];
    if (has_suffix(path, SCENARIO_SUFFIX)) {
        inputs->loaded[side].script = script_load(path, problems);
        return;
    }
    g_autoptr(GString) bytes = read_input(path, problems);
    if (bytes && (has_suffix(path, SAVED_SUFFIX) || saved_format_of(bytes->str)))
        inputs->saved[side] = saved_parse(path, g_steal_pointer(&bytes), problems);
    else if (bytes) inputs->loaded[side].script = script_from_text(path, bytes->str, bytes->len, problems);
}

/* `given`, and then those of --vs that are, or are not, params of the script. */
static GStrv add_changes(const char *const *given, const Script *script, bool params) {
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    if (given) g_strv_builder_addv(all, (const char **)given);
    for (char **change = changes; change && *change; change++) {
        g_autofree char *key = g_strndup(*change, strcspn(*change, "="));
        if (script_has_param(script, key) == params) g_strv_builder_add(all, *change);
    }
    return g_strv_builder_end(all);
}

static Scenario *resolve_with_changes(const Script *script, Overrides overrides, Problems *problems) {
    g_auto(GStrv) params = add_changes(overrides.params, script, true);
    g_auto(GStrv) hub = add_changes(overrides.hub, script, false);
    overrides.params = (const char *const *)params;
    overrides.hub = (const char *const *)hub;
    Scenario *scenario = scenario_resolve(script, &overrides, problems);
    for (char **change = changes; change && *change; change++) problems_blame_flag(problems, *change, "--vs");
    return scenario;
}

static bool load_inputs(Inputs *inputs, bool one_file, const Overrides *overrides) {
    g_auto(Problems) problems = {0};
    for (unsigned side = 0; side < (one_file ? 1 : SIDES); side++) read_side(inputs, side, &problems);
    const Script *a = inputs->loaded[0].script, *b = one_file ? a : inputs->loaded[1].script;
    if (!problems.count && changes && !b) {
        cli_fail(EXIT_BAD_INPUT,
                 "--vs changes side B, and a saved timeline cannot be changed; name its scenario last");
        return false;
    }
    if (!problems.count && a) inputs->loaded[0].scenario = scenario_resolve(a, overrides, &problems);
    if (!problems.count && b) inputs->loaded[1].scenario = resolve_with_changes(b, *overrides, &problems);
    if (problems.count) cli_report(&problems);
    return !problems.count;
}

/* A file on its own is compared with its saved timeline. */
static bool choose_paths(Inputs *inputs, const Invocation *invocation) {
    char *const *arguments = invocation->arguments;
    bool alone = !arguments[1] && !changes;
    inputs->paths[0] = alone ? saved_path_beside(arguments[0]) : g_strdup(arguments[0]);
    inputs->paths[1] = g_strdup(arguments[invocation->argument_count - 1]);
    if (alone && !(inputs->paths[0] && g_file_test(inputs->paths[0], G_FILE_TEST_EXISTS)))
        cli_fail(EXIT_BAD_INPUT,
                 "there is nothing to compare %s with: name a second file, give --vs KEY=VALUE, or "
                 "save its timeline with `hubsim test --update`",
                 arguments[0]);
    else if (arguments[1] && g_str_equal(arguments[0], "-") && g_str_equal(arguments[1], "-"))
        cli_fail(EXIT_BAD_INPUT, "standard input can be only one of the two sides");
    else if (arguments[1] && strchr(arguments[1], '=') && !g_file_test(arguments[1], G_FILE_TEST_EXISTS))
        cli_fail(EXIT_BAD_INPUT, "there is no file %s; did you mean `--vs %s`?", arguments[1], arguments[1]);
    else return true;
    return false;
}

static void append_title(GString *out, const char *label, const char *title) {
    g_string_append(out, label);
    append_for_terminal(out, title);
    g_string_append_c(out, '\n');
}

static void append_text(GString *out, const Diff *diff, const char *const titles[SIDES],
                        uint32_t most_listed) {
    append_title(out, "A: ", titles[0]);
    append_title(out, "B: ", titles[1]);
    const Scenario *a = diff->sides[0].scenario, *b = diff->sides[1].scenario;
    if (diff->same) {
        g_string_append(out, "No difference: every decision is the same, and so is how the runs end.\n");
        return;
    }
    if (a && b && a->hub.seed != b->hub.seed)
        g_string_append(out, "Their seeds differ, so their random draws do too.\n");
    append_diff_text(out, diff, &(DiffStyle){{"A", "B"}, .indent = "", .most_listed = most_listed});
}

static ExitStatus run_diff(const Invocation *invocation) {
    unsigned format = FORMAT_TEXT;
    uint64_t most_listed = 5;
    g_auto(Inputs) inputs = {0};
    if (!cli_choice("--format", format_text, FORMAT_NAMES, &format) ||
        !cli_count("--top", top_text, 1, UINT32_MAX, &most_listed) || !choose_paths(&inputs, invocation) ||
        !load_inputs(&inputs, invocation->argument_count == 1 && changes, &invocation->overrides))
        return EXIT_BAD_INPUT;

    g_autoptr(Diff) diff = diff_new((Side){inputs.loaded[0].scenario, inputs.saved[0]},
                                    (Side){inputs.loaded[1].scenario, inputs.saved[1]});
    g_autofree char *change_list = changes ? g_strjoinv(" ", changes) : NULL;
    g_autofree char *title_of_b = g_strjoin(" with ", inputs.paths[1], change_list, NULL);
    const char *const titles[SIDES] = {inputs.paths[0], title_of_b};
    g_autoptr(GString) out = g_string_new(NULL);
    if (format == FORMAT_JSON) append_diff_json(out, diff, titles);
    else append_text(out, diff, titles, (uint32_t)most_listed);
    cli_flush(out);
    return diff->same ? EXIT_OK : EXIT_FAILED;
}

const Command DIFF_COMMAND = {
    .name = "diff",
    .arguments = "A [B]",
    .least_arguments = 1,
    .most_arguments = 2,
    .summary = "What changes between two scenarios or saved timelines, or under another setting?",
    .examples = "hubsim diff fleet.scn --vs placement=pack  # one scenario under two settings\n"
                "hubsim diff before.scn after.scn  # two scenarios\n"
                "hubsim diff fleet.scn  # from its saved timeline, fleet.expected, to now\n"
                "hubsim diff old.expected fleet.scn --format json  # for a script\n",
    .details = "It shows the first decision that differs, with both sides' reasons, and then what had come "
               "of it by the end. "
               "Both sides meet the same random draws. --set, --hub and --seed apply to both, and --vs "
               "to B alone.\n\n"
               "The exit status is 0 if the two are the same, and 1 if not.",
    .options = OPTIONS,
    .run = run_diff,
};
