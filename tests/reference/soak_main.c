/* Compares the core with the reference model for as long as one likes. See docs/testing.md. */
#include "reference/generate.h"
#include "reference/trial.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static gint64 first_seed = 1, count = G_MAXINT64;
static gint seconds, most_failures = 1;
static char *folder, **files;
static gboolean print_only, expectations;

static const GOptionEntry OPTIONS[] = {
    {"seed", 0, 0, G_OPTION_ARG_INT64, &first_seed, "The first scenario's seed (1)", "N"},
    {"count", 0, 0, G_OPTION_ARG_INT64, &count, "Stop after this many scenarios", "N"},
    {"seconds", 0, 0, G_OPTION_ARG_INT, &seconds, "Stop after this long", "N"},
    {"failures", 0, 0, G_OPTION_ARG_INT, &most_failures, "Stop after this many failures (1)", "N"},
    {"save", 0, 0, G_OPTION_ARG_FILENAME, &folder, "Where failures are saved (the current folder)", "FOLDER"},
    {"print", 0, 0, G_OPTION_ARG_NONE, &print_only, "Only print the scenario of --seed", NULL},
    {"expect", 0, 0, G_OPTION_ARG_NONE, &expectations, "The model must also meet the files' expectations",
     NULL},
    {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files, NULL, "[FILE...]"},
    {0},
};

static volatile sig_atomic_t is_stopping;
static char last_words[64];

static void stop(int number) {
    (void)number;
    is_stopping = true;
}

/* A crash cannot be shrunk from within, but its seed replays it. */
static void name_seed_and_die(int number) {
    if (write(STDERR_FILENO, last_words, strlen(last_words)) < 0) _exit(EXIT_FAILURE);
    signal(number, SIG_DFL);
    raise(number);
}

static void save_failure(uint64_t seed, const char *text) {
    g_autofree char *shortest = trial_shrink(text);
    g_autofree char *path = g_strdup_printf("%s/soak-%" PRIu64 ".scn", folder ? folder : ".", seed);
    g_autoptr(GError) error = NULL;
    printf("seed %" PRIu64 " fails:\n%s", seed, shortest);
    if (g_file_set_contents(path, shortest, -1, &error)) printf("saved as %s\n\n", path);
    else printf("not saved: %s\n\n", error->message);
}

static int try_seeds(Coverage *coverage) {
    enum { PROGRESS_EVERY = 100000 };
    signal(SIGINT, stop);
    signal(SIGALRM, stop);
    signal(SIGSEGV, name_seed_and_die);
    signal(SIGABRT, name_seed_and_die);
    alarm((unsigned)seconds);
    int failures = 0;
    for (gint64 done = 0; done < count && failures < most_failures && !is_stopping; done++) {
        uint64_t seed = (uint64_t)first_seed + (uint64_t)done;
        snprintf(last_words, sizeof last_words, "seed %" PRIu64 " crashes\n", seed);
        g_autofree char *text = generate_scenario(seed);
        g_auto(Finding) finding = {0};
        trial_run_text(text, coverage, &finding);
        if (finding.message) save_failure(seed, text);
        failures += finding.message != NULL;
        if ((done + 1) % PROGRESS_EVERY == 0)
            fprintf(stderr, "%" G_GINT64_FORMAT " scenarios so far\n", done + 1);
    }
    return failures;
}

static int try_files(Coverage *coverage) {
    int failures = 0;
    for (char **path = files; *path; path++) {
        g_auto(Finding) finding = {0};
        g_autofree char *text = NULL;
        g_autoptr(GError) error = NULL;
        if (expectations) trial_run_file(*path, coverage, &finding);
        else if (g_file_get_contents(*path, &text, NULL, &error)) trial_run_text(text, coverage, &finding);
        else finding_add(&finding, "%s", error->message);
        if (finding.message) printf("%s: %s\n", *path, finding.message);
        failures += finding.message != NULL;
    }
    return failures;
}

static void print_coverage(const Coverage *coverage, int failures) {
    printf("placements:");
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        if (coverage->placements[rule]) printf(" %s=%" PRIu64, RULE_NAMES[rule], coverage->placements[rule]);
    printf("\nwarnings:");
    for (Warning warning = 0; warning < WARNING_COUNT; warning++)
        printf(" %s=%" PRIu64, WARNINGS[warning].code, coverage->warnings[warning]);
    printf("\n%" PRIu64 " scenarios, %" PRIu64 " steps, %d failed\n", coverage->scenarios, coverage->steps,
           failures);
}

int main(int argc, char **argv) {
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_autoptr(GError) error = NULL;
    g_option_context_set_summary(
        context, "Compares the core with the reference model, on generated scenarios or on files.");
    g_option_context_add_main_entries(context, OPTIONS, NULL);
    if (!g_option_context_parse(context, &argc, &argv, &error)) {
        fprintf(stderr, "soak: %s\n", error->message);
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (print_only) {
        g_autofree char *text = generate_scenario((uint64_t)first_seed);
        fputs(text, stdout);
        return EXIT_SUCCESS;
    }
    Coverage coverage = {0};
    int failures = files ? try_files(&coverage) : try_seeds(&coverage);
    print_coverage(&coverage, failures);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
