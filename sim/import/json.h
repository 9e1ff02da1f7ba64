/* JSON files, a record at a time, so that memory follows the largest record and not the file. */
#pragma once

#include "import/import.h"

#include <jansson.h>

/* Of one record, which may be a page of 100,000 jobs. jansson takes up to 200 bytes for a value. */
enum { MAX_JSON_VALUES = 3000000, MAX_JSON_MB = 100 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef bool (*RecordReader)(void *context, json_t *record, Place place);

/* The records are the items of each top-level array, and each other top-level value: so JSON Lines and
 * replies that were appended to one file will do. `flags` are added to jansson's. False if a problem was
 * added, here or by `read`. */
bool json_each_record(Import *import, const char *file, const GString *text, size_t flags, RecordReader read,
                      void *context);

/* The JSON that a string value holds; NULL if it holds none, or too much. */
json_t *json_embedded(const json_t *string);

/* A string member, or "". */
const char *json_text(const json_t *object, const char *key);
