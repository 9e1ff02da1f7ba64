#include "output/regress/test_report.h"

#include "output/colour.h"
#include "output/escape.h"

static const struct {
    const char *word, *colour, *junit_element;
} GRADES[GRADE_COUNT] = {
    [GRADE_PASSED] = {"ok   ", COLOUR_GREEN, NULL},
    [GRADE_SKIPPED] = {"skip ", COLOUR_FAINT, "skipped"},
    [GRADE_FAILED] = {"FAIL ", COLOUR_RED, "failure"},
    [GRADE_ERROR] = {"ERROR", COLOUR_RED, "error"},
};

GString *test_result_remark(TestResult *result, const char *words) {
    if (result->headline->len) g_string_append(result->headline, "; ");
    return g_string_append(result->headline, words);
}

void append_test_result(GString *out, const TestResult *result, bool colour) {
    append_coloured(out, colour, GRADES[result->grade].colour, GRADES[result->grade].word);
    g_string_append_c(out, ' ');
    append_for_terminal(out, result->path);
    g_string_append_printf(out, " (%s)\n", result->headline->str);
    if (result->grade == GRADE_ERROR || !result->details->len) return;
    g_string_append(out, result->details->str);
    g_string_append_c(out, '\n');
}

static uint32_t count_grade(const TestResult *results, uint32_t count, Grade grade) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) found += results[i].grade == grade;
    return found;
}

void append_test_totals(GString *out, const TestResult *results, uint32_t count, bool colour) {
    uint32_t failed = count_grade(results, count, GRADE_FAILED) + count_grade(results, count, GRADE_ERROR);
    g_autofree char *line =
        g_strdup_printf("%u passed, %u failed", count_grade(results, count, GRADE_PASSED), failed);
    append_coloured(out, colour, failed ? COLOUR_RED : COLOUR_GREEN, line);
    g_string_append_c(out, '\n');
}

/* Of text that is safe for a terminal, XML forbids only these two characters, even as references. */
static void append_xml(GString *out, const char *text) {
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    g_autoptr(GString) allowed = g_string_new(escaped);
    g_string_replace(allowed, "\xef\xbf\xbe", "\\ufffe", 0);
    g_string_replace(allowed, "\xef\xbf\xbf", "\\uffff", 0);
    g_string_append(out, allowed->str);
}

static void append_attribute(GString *out, const char *name, const char *value) {
    g_autoptr(GString) safe = g_string_new(NULL);
    append_for_terminal(safe, value);
    g_string_append_printf(out, " %s=\"", name);
    append_xml(out, safe->str);
    g_string_append_c(out, '"');
}

static void append_junit_case(GString *out, const TestResult *result) {
    g_autofree char *folder = g_path_get_dirname(result->path);
    g_string_append(out, "    <testcase");
    append_attribute(out, "classname", folder);
    append_attribute(out, "name", result->path);
    append_attribute(out, "file", result->path);
    const char *element = GRADES[result->grade].junit_element;
    if (!element) {
        g_string_append(out, "/>\n");
        return;
    }
    g_string_append_printf(out, ">\n      <%s", element);
    append_attribute(out, "message", result->headline->str);
    g_string_append_c(out, '>');
    append_xml(out, result->details->str);
    g_string_append_printf(out, "</%s>\n    </testcase>\n", element);
}

/* It holds no clock times, so that the same files give the same bytes. */
void append_junit(GString *out, const TestResult *results, uint32_t count) {
    g_autofree char *totals =
        g_strdup_printf("name=\"hubsim\" tests=\"%u\" failures=\"%u\" errors=\"%u\"", count,
                        count_grade(results, count, GRADE_FAILED), count_grade(results, count, GRADE_ERROR));
    g_string_append(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    g_string_append_printf(out, "<testsuites %s>\n  <testsuite %s skipped=\"%u\">\n", totals, totals,
                           count_grade(results, count, GRADE_SKIPPED));
    for (uint32_t i = 0; i < count; i++) append_junit_case(out, &results[i]);
    g_string_append(out, "  </testsuite>\n</testsuites>\n");
}
