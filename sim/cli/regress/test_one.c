#include "cli/regress/test_one.h"

#include "cli/command_line.h"
#include "cli/regress/saved_files.h"
#include "output/escape.h"
#include "output/figures.h"
#include "output/problems.h"
#include "output/regress/diff_report.h"
#include "output/regress/failures.h"

/* A folder may hold year-long capacity studies, whose timelines nobody meant to pin. */
enum { MOST_UNASKED_MB = 1, MOST_UNASKED_BYTES = MOST_UNASKED_MB * 1000 * 1000 };

typedef struct {
    const TestFile *file;
    const TestOptions *options;
    TestResult *result;
    const Scenario *scenario;
    const char *saved_path; /* NULL if it can have none */
    bool has_saved;
    bool checked_something;
    ExitStatus status;
} Test;

static void fail(Test *test, ExitStatus status) {
    test->status = MAX(test->status, status);
    test->result->grade = test->status == EXIT_FAILED ? GRADE_FAILED : GRADE_ERROR;
}

static void fail_for_problems(Test *test, const char *remark, const Problems *problems) {
    test_result_remark(test->result, remark);
    append_problems(test->result->details, problems, false);
    fail(test, EXIT_BAD_INPUT);
}

/* `hubsim test` of this file with the same overrides, safe to paste. */
static void append_command(GString *out, const Test *test) {
    g_autofree char *command = command_line("test", test->file->path, &test->options->overrides);
    append_for_terminal(out, command);
}

static void check_luck(Test *test, const Lapses *lapses) {
    g_auto(Luck) luck = luck_try(test->scenario, lapses, test->options->most_ways);
    GString *headline = test_result_remark(test->result, "");
    if (luck.lucky_count) {
        append_counted(headline, luck.lucky_count, "check holds", "checks hold");
        g_string_append(headline, " only by luck, failing in ");
        append_grouped(headline, (double)luck.unlucky);
        g_string_append(headline, " of ");
        g_autoptr(GString) command = g_string_new(NULL);
        append_command(command, test);
        append_mishaps(test->result->details, test->scenario, &luck, command->str);
        fail(test, EXIT_FAILED);
    }
    append_ways_tried(headline, &luck);
}

/* False if one fails as the scenario stands, which luck does not count as. */
static bool check_expectations(Test *test) {
    if (!test->scenario->checks.count) return true;
    g_auto(Lapses) lapses = {0};
    lapses_gather(&lapses, test->scenario, &test->options->way, NULL);
    if (!lapses.counts.checks) return true;
    test->checked_something = true;

    GString *headline = test_result_remark(test->result, "");
    if (lapses.failure_count) {
        append_grouped(headline, (double)lapses.failure_count);
        g_string_append(headline, " of ");
        append_counted(headline, (double)lapses.counts.checks, "check failed", "checks failed");
        append_failures(test->result->details, test->scenario, &test->options->way, &lapses.failed);
        fail(test, EXIT_FAILED);
    } else append_counted(headline, (double)lapses.counts.checks, "check", "checks");
    if (test->options->any_ties) check_luck(test, &lapses);
    return test->status == EXIT_OK;
}

/* NULL if it added a problem. The diff refers to `*saved`. */
static Diff *diff_with_saved(const Test *test, Saved **saved, Problems *problems) {
    *saved = saved_load(test->saved_path, problems);
    return *saved ? diff_new((Side){.saved = *saved}, (Side){.scenario = test->scenario}) : NULL;
}

static void check_timeline(Test *test) {
    g_auto(Problems) problems = {0};
    g_autoptr(Saved) saved = NULL;
    g_autoptr(Diff) diff = diff_with_saved(test, &saved, &problems);
    test->checked_something = true;
    if (!diff) {
        fail_for_problems(test, "its saved timeline cannot be read", &problems);
        return;
    }
    test_result_remark(test->result,
                       diff->same ? "timeline as saved" : "the timeline differs from the saved one");
    if (diff->same) return;
    GString *details = test->result->details;
    append_diff_text(details, diff,
                     &(DiffStyle){{"saved", "now"}, .indent = "  ", .most_listed = 1, .brief = true});
    if (test->status == EXIT_OK) {
        g_string_append(details, "  If this is what you meant:  ");
        append_command(details, test);
        g_string_append(details, " --update\n");
    }
    fail(test, EXIT_FAILED);
}

/* The comment that tells a reader why a plain `test` would not give this timeline; NULL if it would. */
static char *describe_overrides(const Overrides *overrides) {
    g_autoptr(GString) flags = g_string_new(NULL);
    cli_append_overrides(flags, overrides);
    if (!flags->len) return NULL;
    GString *remark = g_string_new("saved with");
    append_for_terminal(remark, flags->str);
    return g_string_free(remark, FALSE);
}

static void save_timeline(Test *test) {
    bool asked = test->file->named || test->has_saved;
    g_autofree char *remark = describe_overrides(&test->options->overrides);
    g_autoptr(GString) text = g_string_new(NULL);
    uint64_t decision_count = 0;
    if (!saved_write(text, test->scenario, remark, asked ? MAX_SAVED_BYTES : MOST_UNASKED_BYTES,
                     &decision_count)) {
        g_string_append_printf(test_result_remark(test->result, "timeline not saved: "),
                               asked ? "it is over the limit of %d MB"
                                     : "it is over %d MB, so name the file to save it",
                               asked ? MAX_SAVED_MB : MOST_UNASKED_MB);
        if (asked) fail(test, EXIT_BAD_INPUT);
        return;
    }
    /* A scenario in which nothing happens would be pinned to no purpose, and pass for ever. */
    if (!decision_count && !test->checked_something && !test->has_saved) return;
    test->checked_something = true;
    ExitStatus status =
        cli_write_file(test->saved_path, text->str, text->len, script_files(test->scenario->script));
    test_result_remark(test->result, status != EXIT_OK ? "timeline not saved"
                                     : test->has_saved ? "timeline updated"
                                                       : "timeline saved");
    if (status != EXIT_OK) fail(test, status);
}

/* A file that is still true keeps its bytes, with whatever line ends and comments its owner gave it. */
static void update_timeline(Test *test) {
    g_auto(Problems) problems = {0};
    g_autoptr(Saved) saved = NULL;
    g_autoptr(Diff) diff = test->has_saved ? diff_with_saved(test, &saved, &problems) : NULL;
    g_auto(Problems) unread = {0};
    g_autoptr(GString) bytes = problems.count ? read_input(test->saved_path, &unread) : NULL;
    if (problems.count && (!bytes || saved_format_of(bytes->str) > SAVED_FORMAT)) {
        fail_for_problems(test, "its saved timeline is left as it was", &problems);
    } else if (diff && diff->same) {
        test->checked_something = true;
        test_result_remark(test->result, "timeline as saved");
    } else save_timeline(test);
}

static void check_scenario(Test *test) {
    const TestOptions *options = test->options;
    bool held = check_expectations(test);
    if (options->any_ties && !test->checked_something)
        test_result_remark(test->result, "no expectation to try other ties on");
    if (!options->update) {
        if (test->has_saved && options->way.kind == WAY_OWN) check_timeline(test);
    } else if (!held) {
        test_result_remark(test->result, "timeline not saved");
    } else if (test->saved_path) {
        update_timeline(test);
    } else {
        test_result_remark(test->result, "only a file can have a saved timeline");
        fail(test, EXIT_BAD_INPUT);
    }
    if (test->checked_something || test->status != EXIT_OK) return;
    test_result_remark(test->result, "it checks nothing");
    g_string_append(test->result->details,
                    options->update
                        ? "  Add an `expect` line.\n"
                        : "  Add an `expect` line, or save its timeline with `hubsim test --update`.\n");
    fail(test, EXIT_FAILED);
}

/* Renaming a scenario without its saved timeline would otherwise unpin it unseen. */
static ExitStatus pass_over_stray(const TestFile *file, TestResult *result) {
    test_result_remark(result, "no scenario of this name stands beside it");
    result->grade = file->named ? GRADE_ERROR : GRADE_SKIPPED;
    return file->named ? EXIT_BAD_INPUT : EXIT_OK;
}

ExitStatus test_one(const TestFile *file, const TestOptions *options, TestResult *result) {
    *result = (TestResult){file->path, GRADE_PASSED, g_string_new(NULL), g_string_new(NULL)};
    if (has_suffix(file->path, SAVED_SUFFIX)) return pass_over_stray(file, result);
    g_autofree char *saved_path = saved_path_beside(file->path);
    g_auto(Problems) problems = {0};
    g_autoptr(Script) script = script_load(file->path, &problems);
    g_autoptr(Scenario) scenario = script ? scenario_resolve(script, &options->overrides, &problems) : NULL;
    Test test = {file,       options,
                 result,     scenario,
                 saved_path, .has_saved = saved_path && g_file_test(saved_path, G_FILE_TEST_EXISTS)};

    /* Whatever is wrong with such a part shows in the files that include it. */
    bool is_only_a_part = file->included && !test.has_saved && !(scenario && scenario->checks.count);
    if (is_only_a_part) {
        result->grade = GRADE_SKIPPED;
        test_result_remark(result, "only a part of other files");
    } else if (scenario) check_scenario(&test);
    else fail_for_problems(&test, "bad input", &problems);
    return test.status;
}
