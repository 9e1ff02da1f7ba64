/* usage: tests [PREFIX...]   runs the suites whose names begin with a prefix, or all of them */
#include "support/suite.h"

#include <glib.h>
#include <string.h>

typedef struct {
    const char *name;
    const struct CMUnitTest *tests;
    size_t count;
} Suite;

enum { MAX_SUITES = 256 };
static Suite suites[MAX_SUITES];
static size_t suite_count;

void suite_register(const char *name, const struct CMUnitTest *tests, size_t count) {
    g_assert(suite_count < MAX_SUITES);
    suites[suite_count++] = (Suite){name, tests, count};
}

void assert_text_has(const char *text, const char *part, int expected, const char *file, int line) {
    if ((strstr(text, part) != NULL) == expected) return;
    print_error("expected %s \"%s\" in:\n%s\n", expected ? "to find" : "no", part, text);
    _fail(file, line);
}

static gboolean is_chosen(const Suite *suite, char **prefixes) {
    for (char **prefix = prefixes; *prefix; prefix++)
        if (g_str_has_prefix(suite->name, *prefix)) return TRUE;
    return !*prefixes;
}

int main(int argc, char **argv) {
    (void)argc;
    size_t ran = 0, failed = 0;
    for (const Suite *suite = suites; suite < suites + suite_count; suite++) {
        if (!is_chosen(suite, argv + 1)) continue;
        ran += suite->count;
        failed += (size_t)_cmocka_run_group_tests(suite->name, suite->tests, suite->count, NULL, NULL);
    }
    print_message("%zu passed, %zu failed\n", ran - failed, failed);
    return failed || !ran;
}
