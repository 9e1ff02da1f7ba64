/* Values read from a word in place. Each gives NULL, or a complaint (scenario/complaint.h) for the caller to
 * free. */
#pragma once

#include "model/measures.h"
#include "scenario/scan.h"

char *literal_duration(Word word, Millis *duration_ms);

/* As value_parse() and value_parse_measure(). */
char *literal_value(Word word, ValueType type, const char *const *words, Value *value);
char *literal_measure(Word word, Measure measure, double *value);

/* A row of the table of origins, or NO_ID. */
uint32_t literal_origin(Word word);
