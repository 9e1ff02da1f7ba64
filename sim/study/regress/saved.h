/* Saved timelines, NAME.expected, to text and back. */
#pragma once

#include "study/regress/recording.h"

/* Raise it whenever the same run would be written differently, and go on reading the earlier formats. */
enum { SAVED_FORMAT = 1 };

/* Git hosts refuse larger files, and nobody reviews them. */
enum { MAX_SAVED_MB = 100, MAX_SAVED_BYTES = MAX_SAVED_MB * 1000 * 1000 };

typedef struct {
    char *name;
    char *text; /* cut up into the strings of `entries` */
    Entries entries;
} Saved;

/* Appends the scenario's timeline, and counts its decisions. `remark` is a line of comment for the top, or
 * NULL. False as soon as `out` is longer than `most_bytes`. */
bool saved_write(GString *out, const Scenario *scenario, const char *remark, size_t most_bytes,
                 uint64_t *decision_count);

/* The format that the text's first line states, or 0 if it is no saved timeline. */
uint64_t saved_format_of(const char *text);

/* Takes `bytes` over. NULL if it added a problem. */
Saved *saved_parse(const char *name, GString *bytes, Problems *problems);
void saved_free(Saved *saved);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Saved, saved_free)
