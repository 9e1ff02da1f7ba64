/* `fleet=4..12`: a param or a hub key, and the values to try. */
#pragma once

#include "scenario/script.h"

/* Of one axis, and of all the combinations of several. */
enum { MAX_POINTS = 10000 };

typedef struct {
    char *name;
    bool is_hub_key;   /* a param of the same name comes first */
    GPtrArray *values; /* of texts; never empty */
} Axis;

/* The values are a list of single values and ranges: 4,8..12,20..100:20 or 100%..150%:10%. Gives NULL, or the
 * cause with a likely fix, which the caller frees. The axis must be cleared either way. */
char *axis_parse(const char *text, const Script *script, Axis *axis);
void axis_clear(Axis *axis);

/* A value as a number to order or plot it by: a plain number, a percentage or milliseconds. Otherwise NAN. */
double axis_magnitude(const char *value);

/* Puts the least first, if every value has a magnitude. */
void axis_sort(Axis *axis);
