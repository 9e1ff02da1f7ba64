/* The first thing that a check found wrong. */
#pragma once

#include <glib.h>

/* Start from {0}. */
typedef struct {
    const char *kind; /* the same for every finding of one check, so that shrinking keeps to one fault */
    char *message;    /* NULL while all is well */
} Finding;

/* Later findings are dropped: they are likely to follow from the first. */
void finding_add(Finding *finding, const char *format, ...) G_GNUC_PRINTF(2, 3);
void finding_clear(Finding *finding);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Finding, finding_clear)

#define REQUIRE(finding, condition, ...)                                                                     \
    do {                                                                                                     \
        if (!(condition)) finding_add((finding), __VA_ARGS__);                                               \
    } while (0)
