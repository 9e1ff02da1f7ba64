#include "cli/regress/saved_files.h"
#include "cli/regress/test_one.h"

static gboolean update, any_ties, quiet;
static char *junit_path, *ways_text, *way_text;

static const GOptionEntry OPTIONS[] = {
    {"update", 0, 0, G_OPTION_ARG_NONE, &update,
     "save each timeline as NAME.expected, unless an expectation fails", NULL},
    {"junit", 0, 0, G_OPTION_ARG_FILENAME, &junit_path, "also write the results as JUnit XML", "FILE"},
    {"quiet", 'q', 0, G_OPTION_ARG_NONE, &quiet, "leave out the files that pass", NULL},
    {"any-ties", 0, 0, G_OPTION_ARG_NONE, &any_ties, "fail expectations that hold only by the luck of a tie",
     NULL},
    {"ways", 0, 0, G_OPTION_ARG_FILENAME, &ways_text,
     "with --any-ties: try all if there are at most N ways, or else a sample of N", "N"},
    {"way", 0, 0, G_OPTION_ARG_FILENAME, &way_text, "break ties in one way that --any-ties has printed",
     "WAY"},
    G_OPTION_ENTRY_NULL,
};

static bool read_options(TestOptions *options) {
    const char *fault = NULL;
    if (way_text && (update || any_ties))
        fault = "--way replays one failure, so it goes with neither --update nor --any-ties";
    else if (way_text && !way_parse(way_text, &options->way))
        fault =
            "--way takes what --any-ties prints: `first`, `last`, choices such as `2,1,3`, or `sample-17`";
    else if (ways_text && !any_ties) fault = "--ways needs --any-ties";
    else if (junit_path && is_users_file(junit_path))
        fault = "--junit names the report to write, such as report.xml, not a scenario or a saved timeline";
    if (fault) cli_fail(EXIT_BAD_INPUT, "%s", fault);
    return !fault && cli_count("--ways", ways_text, 2, UINT32_MAX, &options->most_ways);
}

/* With `--junit -`, standard output is the XML's alone. */
static bool shows_text(void) {
    return g_strcmp0(junit_path, "-") != 0;
}

static void show_result(const TestResult *result, bool colour) {
    g_autoptr(GString) out = g_string_new(NULL);
    if (shows_text() && (!quiet || result->grade >= GRADE_FAILED)) append_test_result(out, result, colour);
    cli_flush(out);
    if (result->grade == GRADE_ERROR) fputs(result->details->str, stderr);
}

/* Each result is shown as soon as all those before it have been, and no thread waits for that. */
static ExitStatus test_all(const TestFiles *found, const TestOptions *options, TestResult *results,
                           bool colour) {
    uint32_t count = found->files.count, shown = 0;
    ExitStatus worst = EXIT_OK;
#pragma omp parallel for schedule(dynamic) if (count > 1)
    for (uint32_t i = 0; i < count; i++) {
        TestResult result;
        ExitStatus status = test_one(&found->files.at[i], options, &result);
#pragma omp critical
        {
            results[i] = result;
            worst = MAX(worst, status);
            for (; shown < count && results[shown].path; shown++) show_result(&results[shown], colour);
        }
    }
    return worst;
}

static ExitStatus sum_up(const TestFiles *found, const TestResult *results, bool colour) {
    g_autoptr(GString) out = g_string_new(NULL);
    if (shows_text()) append_test_totals(out, results, found->files.count, colour);
    cli_flush(out);
    if (!junit_path) return EXIT_OK;
    append_junit(out, results, found->files.count);
    return cli_write_file(junit_path, out->str, out->len, (const char *const *)found->inputs->pdata);
}

static ExitStatus test_paths(char **paths, const TestOptions *options) {
    g_auto(TestFiles) found = {0};
    if (!test_files_find(&found, paths)) return EXIT_BAD_INPUT;
    bool colour = cli_colour(stdout);
    g_autofree TestResult *results = g_new0(TestResult, found.files.count);
    ExitStatus tested = test_all(&found, options, results, colour);
    ExitStatus written = sum_up(&found, results, colour);
    for (uint32_t i = 0; i < found.files.count; i++) {
        g_string_free(results[i].headline, TRUE);
        g_string_free(results[i].details, TRUE);
    }
    return MAX(tested, written);
}

static ExitStatus run_test(const Invocation *invocation) {
    TestOptions options = {invocation->overrides, update, .any_ties = any_ties};
    ExitStatus status = read_options(&options) ? test_paths(invocation->arguments, &options) : EXIT_BAD_INPUT;
    way_clear(&options.way);
    return status;
}

const Command TEST_COMMAND = {
    .name = "test",
    .arguments = "PATH...",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .summary = "Do the expectations and saved timelines in these files and folders hold?",
    .examples = "hubsim test scenarios  # every .scn file in the folder and below it\n"
                "hubsim test failover.scn --update  # pin its decisions in failover.expected\n"
                "hubsim test scenarios --junit report.xml  # for CI\n"
                "hubsim test scenarios --any-ties  # which expectations hold only by luck?\n",
    .details =
        "A file passes if every `expect` line holds, and its timeline is as saved in NAME.expected, where "
        "there is one. A file with neither checks nothing and fails, unless another of the files includes "
        "it.\n\n"
        "The exit status is 1 if a file fails, and 2 if one cannot be read.",
    .options = OPTIONS,
    .run = run_test,
};
