/* Single values of the language, from text and back. Neither direction depends on the locale. */
#pragma once

#include "model/measures.h"

#include <glib.h>

/* Reads a value of a type that needs no scenario: not labels, engines, a source or a distribution. `words` is
 * for VALUE_WORD. Gives NULL, or the cause with a likely fix, which the caller frees. */
char *value_parse(const char *text, ValueType type, const char *const *words, Value *value);

/* Likewise, for a value of a measure, in the measure's own unit. */
char *value_parse_measure(const char *text, Measure measure, double *value);

/* Each appends text that reads back as the same value. */
void value_append_name(GString *out, const char *name); /* a name or label, in quotes if it needs them */
void value_append_duration(GString *out, Millis duration_ms); /* 0, 250ms, 1m30s, 2d3h */
void value_append_percent(GString *out, int64_t hundredths);  /* 80%, 0.25% */
void value_append_rate(GString *out, double per_second);      /* 100/s, 2.5/h */

/* The candidate that `word` is most likely a slip for, or NULL if none is close. */
const char *nearest_word(const char *word, const char *const *candidates, size_t count);
