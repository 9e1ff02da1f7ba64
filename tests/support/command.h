/* Calls the hubsim that $HUBSIM names, as a user would. Tests run from the project's root. */
#pragma once

#include <glib.h>

typedef struct {
    int status; /* 128 + the signal, if one ended it */
    char *out, *err;
} Outcome;

/* `input` goes to standard input, and may be NULL: HUBSIM("engine a\n", "run", "-", "--summary"). */
#define HUBSIM(input, ...) hubsim_call((input), (const char *const[]){__VA_ARGS__, NULL})

Outcome hubsim_call(const char *input, const char *const *arguments);
void outcome_clear(Outcome *outcome);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, outcome_clear)

/* A path in a folder that is removed when the tests end, with the folders above it made. Unless `text` is
 * NULL the file is written. The path lasts as long. */
const char *scratch_file(const char *name, const char *text);

/* The caller frees it. */
char *read_whole_file(const char *path);
