/* Bounds come into play only in fleets that are too large for the reference model's trials. */
#include "reference/invariants.h"
#include "replay/state.h"
#include "support/replayed.h"
#include "support/suite.h"

enum { ENGINES = 4500, JOBS = 40, LABELS = 10 };

static char *overlapping_labels(const char *policy, Stream *stream) {
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "hub placement=%s seed=%u\n", policy, stream_below(stream, 1000));
    for (int engine = 0; engine < ENGINES; engine++) {
        g_string_append_printf(text, "engine e%d pipelines=%u cpu=%u capacity=%u labels=all", engine,
                               stream_below(stream, 40), stream_below(stream, 90),
                               1 + stream_below(stream, 50));
        for (int label = 0; label < LABELS; label++)
            if (stream_below(stream, 2)) g_string_append_printf(text, ",l%d", label);
        g_string_append_c(text, '\n');
    }
    for (int job = 0; job < JOBS; job++)
        g_string_append_printf(text, "job j%d cpu=3 labels=l%d,l%u instances=%d failover=%s\n", job,
                               job % LABELS, stream_below(stream, LABELS), job ? 1 + job % 5 : 60,
                               job % 3 ? "on" : "off");
    g_string_append(text, "at 0 start *\n"
                          "random stop * after=exp(2h) for=1h\n"
                          "random balance * after=exp(2d)\n"
                          "random crash * after=exp(4d) for=exp(1h)\n"
                          "random set e* after=exp(4d) for=exp(1h) pipelines=0 cpu=0\n"
                          "random set e* after=exp(20d) labels=l1,l2,l3\n"
                          "end 1d\n");
    return g_string_free(text, FALSE);
}

static void hear_nothing(void *context, Run *run, const Happening *happening) {
    (void)context, (void)run, (void)happening;
}

static void assert_same_engines(const Run *a, const Run *b) {
    for (JobId job = 0; job < JOBS; job++)
        for (uint32_t number = 1; number <= run_job(a, job).highest_number; number++)
            assert_int_equal(run_instance(a, job, number).engine, run_instance(b, job, number).engine);
}

/* A run with a listener counts every tie, and so goes by its pools' own trees. */
TEST(bounds_find_the_engine_that_a_scan_or_a_whole_tree_finds) {
    const char *const policies[] = {"fewest-pipelines", "least-cpu", "pack"};
    for (size_t i = 0; i < G_N_ELEMENTS(policies); i++) {
        Stream stream = {i};
        g_autofree char *text = overlapping_labels(policies[i], &stream);
        g_auto(Replayed) silent = replayed_begin(text, NULL);
        g_auto(Replayed) heard = replayed_begin(text, &(RunOptions){FIRST_RUN, .listener = hear_nothing});
        PoolId borrower = NO_ID;
        unsigned loans = 0;
        while (run_step(silent.run, NEVER)) {
            assert_true(run_step(heard.run, NEVER));
            assert_same_engines(silent.run, heard.run);
            g_auto(Finding) finding = {0};
            if (!stream_below(&stream, 50))
                invariants_of_leader(silent.run, stream_below(&stream, JOBS), &finding);
            if (finding.message) fail_msg("%s: %s", policies[i], finding.message);
            loans += silent.run->hub.index.bounds.borrower != borrower;
            borrower = silent.run->hub.index.bounds.borrower;
        }
        assert_in_range(loans, 100, UINT_MAX);
    }
}

TEST_SUITE("hub/bounds", cmocka_unit_test(bounds_find_the_engine_that_a_scan_or_a_whole_tree_finds))
