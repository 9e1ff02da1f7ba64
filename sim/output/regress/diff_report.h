/* A diff, for people and for machines. */
#pragma once

#include "study/regress/diff.h"

typedef struct {
    const char *labels[SIDES]; /* short: "A", "saved" */
    const char *indent;
    uint32_t most_listed; /* instances or jobs in one list */
    bool brief;           /* eight lines at most */
} DiffStyle;

/* The two sides must differ. Every line is safe for a terminal. */
void append_diff_text(GString *out, const Diff *diff, const DiffStyle *style);

void append_diff_json(GString *out, const Diff *diff, const char *const titles[SIDES]);

/* Sentences, safe for a terminal, on why one side did as it did where the two part. It replays a scenario
 * that far. */
GStrv diff_reasons(const Diff *diff, unsigned side);
