/* Each limit, from both sides where the near side is quick. */
#include "scenario/limits.h"
#include "scenario/reading.h"
#include "support/command.h"

#include <string.h>
#include <unistd.h>

/* `form` is a scenario with one %d. */
static void assert_limit(const char *form, int most, const char *expected) {
    for (int extra = 0; extra <= 1; extra++) {
        g_autoptr(GString) text = g_string_new(form);
        g_autofree char *number = g_strdup_printf("%d", most + extra);
        g_string_replace(text, "%d", number, 1);
        if (extra) assert_one_problem(text->str, expected);
        else read_valid(text->str, NULL);
    }
}

TEST(names) {
    assert_one_problem("engine e{1..4000000000}", "limit of 2,000,000 names in a range");
    assert_one_problem("engine e{1..2000}-{0..1000}", "limit of 2,000,000 names in a range");
    assert_one_problem("engine e{1..99999999999999999999}", "limit of 18 digits");
    assert_one_problem("engine first e{1..2000000}", "limit of 2,000,000 engines");
    read_valid("engine a e{1..4000000000}-{1..0}", NULL);
}

static char *repeated(const char *head, const char *piece, int count) {
    GString *text = g_string_new(head);
    while (count--) g_string_append(text, piece);
    return g_string_free(text, FALSE);
}

static void assert_repeat_limit(const char *head, const char *piece, int most, const char *expected) {
    g_autofree char *within = repeated(head, piece, most), *past = repeated(head, piece, most + 1);
    read_valid(within, NULL);
    assert_one_problem(past, expected);
}

TEST(the_size_of_a_name) {
    assert_repeat_limit("job ", "n", MAX_NAME_BYTES, "limit of 4,096 bytes in a name");
    assert_repeat_limit("job ", "{1..1}", MAX_RANGES_IN_NAME, "limit of 16 ranges");
}

TEST(the_size_of_the_text) {
    g_autofree char *line = g_strnfill(MAX_LINE_BYTES + 1, '#');
    assert_one_problem(line, "limit of 16 MiB");
    assert_one_problem(line + 1, "declares nothing");
    const char *path = scratch_file("limits/sparse.scn", "");
    assert_int_equal(truncate(path, MAX_SCRIPT_BYTES + 1), 0);
    assert_contains(problems_of_file(path), "limit of 512 MiB");
}

TEST(includes) {
    const char *path = scratch_file("limits/0", "job j");
    for (int depth = 1; depth <= MAX_INCLUDE_DEPTH + 1; depth++) {
        assert_string_equal(problems_of_file(path), "");
        g_autofree char *name = g_strdup_printf("limits/%d", depth),
                        *text = g_strdup_printf("include %d", depth - 1);
        path = scratch_file(name, text);
    }
    assert_contains(problems_of_file(path), "deeper than the limit of 32");

    g_autofree char *include = g_strdup_printf("include \"%s\"\n", scratch_file("limits/empty", ""));
    assert_repeat_limit("job j\n", include, MAX_INCLUDES, "limit of 10,000");
}

TEST(steps) {
    assert_one_problem("job j\nevery 1ms start j\nend 100y",
                       "2:1: `every` and `random` would make about 3,153,600,000,000 steps");
    assert_limit("job j\nevery 1ms start j\nend %dms", DEFAULT_MAX_STEPS, "--max-steps");
    assert_limit("job j k\nrandom start * after=0\nend %dms", DEFAULT_MAX_STEPS / 2,
                 "limit of 1,000,000,000");
    assert_limit("job j{1..%d}\nevery 1ms start *\nend 1000000000ms", TARGETS_PER_STEP,
                 "limit of 1,000,000,000");
    static const char SPELLS[] = "engine a b\nevery 1m cut * stagger=1s for=1s\nend 10m";
    read_valid(SPELLS, &(Overrides){.max_steps = 40});
    assert_contains(problems_of(SPELLS, &(Overrides){.max_steps = 39}), "about 40 steps");
}

TEST(what_a_run_must_keep) {
    assert_limit("engine a\nevery 1ms cut a for=%dms\nend 1d", MAX_TIMERS, "pending at once");
    assert_limit("engine e{1..5000}\njob j{1..5000} instances=%d", 4000, "limit of 20,000,000 instances");
    assert_limit("engine e{1..5000}\njob j{1..5000}\nat 0 edit * instances=%d\nat 0 edit * instances=2", 4000,
                 "instances");
    assert_limit("engine e{1..5000}\njob j{1..5000}\nat 0 start * on=e{1..%d}", 4000, "instances");
    assert_limit("engine e{1..5000}\njob j{1..5000} instances=-1\nhub autoscale-limit=%d", 4000, "instances");
    read_valid("engine a\njob j{1..5000} instances=1000000000", NULL);
    assert_limit("source s kind=kafka partitions=1000000\njob j{1..%d} source=s", 20,
                 "limit of 20,000,000 partitions");
    assert_limit(
        "engine other\nengine e{1..%d} labels=x\nsource s kind=local\njob j{1..5000} source=s labels=x", 2000,
        "local streams");
}

TEST(values) {
    assert_limit("engine a cpu=%d", 10000, "`cpu` has a limit of 10000%");
    assert_limit("engine a capacity=%d", 1000000000, "limit of 1,000,000,000");
    assert_limit("job j duration=gamma(1h,%d)", 1000, "shape has limits");
    assert_limit("job j duration=lognormal(1s,%ds)", 1000, "1,000 times the mean");
    assert_limit("engine e{1..%d}\nat 0 cut * stagger=5000y", 3, "10,000 years");
}

TEST_SUITE("scenario/limits", cmocka_unit_test(names), cmocka_unit_test(the_size_of_a_name),
           cmocka_unit_test(the_size_of_the_text), cmocka_unit_test(includes), cmocka_unit_test(steps),
           cmocka_unit_test(what_a_run_must_keep), cmocka_unit_test(values))
