/* One line of a saved timeline: `TIME KIND [JOB] key=value ...  # reasons`. docs/regression.md defines it.
 * Users keep these files, so how a line is spelt here must never follow a change made elsewhere. */
#pragma once

#include "base/time.h"

#include <glib.h>
#include <stdbool.h>

/* The time of the lines that say how the run ended, whenever that was. */
#define AT_THE_END NEVER

typedef struct {
    Millis time_ms;
    const char *text;    /* the words after the time, one space apart; with the time, all that is compared */
    const char *reasons; /* the comment after it, or NULL */
    const char *step;    /* the comment above it, or NULL; the entries of one step share the pointer */
    uint64_t number;     /* from 1: its line in a file, or its place among a run's decisions */
} Entry;

/* A stretch of an entry's text. `at` is NULL if there is no such token. */
typedef struct {
    const char *at;
    size_t length;
} Token;

/* The engine of an instance that has none, and a figure that has no value. */
#define ENTRY_NONE "none"

void entry_append_name(GString *out, const char *name);
void entry_append_time(GString *out, Millis time_ms);

/* The name that a token spells, or NULL if there is no token. The caller frees it. */
char *token_to_name(Token token);

/* Cuts the next piece off `rest`, up to a separator that is not within quotes. */
Token token_next(Token *rest, char separator);

static inline Token token_of(const char *text) {
    return (Token){text, strlen(text)};
}

static inline bool tokens_equal(Token one, Token other) {
    return one.length == other.length && (!one.length || memcmp(one.at, other.at, one.length) == 0);
}

static inline bool token_is(Token token, const char *text) {
    return tokens_equal(token, token_of(text));
}

Token entry_kind(const Entry *entry);
Token entry_job(const Entry *entry);
Token entry_field(const Entry *entry, const char *key);

/* All the `key=value` words, for token_next(). */
Token entry_fields(const Entry *entry);

/* The start of the text that says what was decided about, as opposed to how. */
Token entry_subject(const Entry *entry);
