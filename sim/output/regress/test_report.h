/* What `test` found, for a terminal and as JUnit XML. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    GRADE_PASSED,
    GRADE_SKIPPED,
    GRADE_FAILED,
    GRADE_ERROR, /* it could not be tested */
    GRADE_COUNT,
} Grade;

/* Both texts are safe for a terminal. */
typedef struct {
    const char *path;
    Grade grade;
    GString *headline; /* "2 of 9 checks failed" */
    GString *details;  /* whole lines */
} TestResult;

/* Begins a further part of the headline, which it gives. */
GString *test_result_remark(TestResult *result, const char *words);

/* Leaves out an error's details, which belong on standard error. */
void append_test_result(GString *out, const TestResult *result, bool colour);

/* "12 passed, 1 failed". An error counts as a failure. */
void append_test_totals(GString *out, const TestResult *results, uint32_t count, bool colour);

void append_junit(GString *out, const TestResult *results, uint32_t count);
