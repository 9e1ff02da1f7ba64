/* The typed fields of one job or engine. A field of the wrong type is a problem, and reading goes on with the
 * fallback, so that the caller need test `failed` only once. */
#pragma once

#include "import/hub/inventory.h"

typedef struct {
    Inventory *inventory;
    Place place;
    const json_t *object;
    const char *kind; /* "job" or "engine" */
    const char *name; /* of the record, for messages */
    bool failed;
} Fields;

/* Absent and null are the same. */
bool field_is_given(const Fields *fields, const char *key);

/* Adds the problem `KIND "NAME": KEY CAUSE`. */
void field_fail(Fields *fields, const char *key, const char *cause);

/* Each gives the fallback if the field is not given. Numbers and switches may be written as strings. */
const char *field_text(Fields *fields, const char *key);    /* the fallback is "" */
const char *field_keyword(Fields *fields, const char *key); /* likewise, trimmed and in capitals */
bool field_switch(Fields *fields, const char *key, bool fallback);
int32_t field_count(Fields *fields, const char *key, int32_t fallback); /* from -1 up */

/* NOT_REPORTED if it is not given, negative or NaN, as from a JVM that cannot tell. */
double field_reading(Fields *fields, const char *key);

void field_append_texts(Fields *fields, const char *key, Texts *texts);

/* A number, or a string that holds only a number. */
bool json_as_number(const json_t *value, double *number);
