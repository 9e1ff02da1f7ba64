/* Assertions on a call of `hubsim import`, whose input is on standard input. */
#pragma once

#include "support/command.h"
#include "support/suite.h"

#include <string.h>

#define FIXTURE(name) "tests/import/fixtures/" name

/* The lines after the opening comment, and a part of standard error ("" if it must be empty). */
#define assert_trace(input, lines, note, ...)                                                                \
    do {                                                                                                     \
        g_auto(Outcome) outcome = HUBSIM(input, "import", "trace", "-", "--as", __VA_ARGS__);                \
        if (*(note)) assert_contains(outcome.err, note);                                                     \
        else assert_string_equal(outcome.err, "");                                                           \
        assert_int_equal(outcome.status, 0);                                                                 \
        assert_string_equal(strchr(outcome.out, '\n') + 1, lines);                                           \
    } while (0)

#define assert_refused(input, cause, ...)                                                                    \
    do {                                                                                                     \
        g_auto(Outcome) outcome = HUBSIM(input, "import", __VA_ARGS__);                                      \
        assert_contains(outcome.err, cause);                                                                 \
        assert_int_equal(outcome.status, 2);                                                                 \
        assert_string_equal(outcome.out, "");                                                                \
    } while (0)

#define assert_trace_refused(input, cause, ...)                                                              \
    assert_refused(input, cause, "trace", "-", "--as", __VA_ARGS__)
