/* Numbers in words, whatever the locale. Durations that read back exactly are in scenario/values.h. */
#pragma once

#include "model/measures.h"

#include <glib.h>

void append_integer(GString *out, int64_t number);       /* 60000 */
void append_grouped(GString *out, double whole_number);  /* 60,000 */
void append_share(GString *out, double share);           /* 99.95%; never 100% for less */
void append_rough_duration(GString *out, double millis); /* 4h 12m: its two largest units */

/* "1 engine", "1,200 engines". */
void append_counted(GString *out, double count, const char *singular, const char *plural);

/* For machines: the shortest text that reads back as the same double; "null" if it is not finite. */
void append_number(GString *out, double number);

/* For people: a value of a measure, in the measure's unit; "none" for null. */
void append_measure(GString *out, Measure measure, double value);
