/* Data Collector's origins, and how each scales out. The language's `kind=` and the importer share this. */
#pragma once

#include "model/settings.h"

typedef struct {
    const char *name; /* as in `kind=`: "sftp", "file-tail" */
    SourceKind kind;
    bool one_reader;    /* a second instance conflicts with the first, as with PostgreSQL CDC */
    const char *stages; /* its stage names in an export, less their common prefix, between spaces */
    const char *doubt;  /* why `kind` is only an assumption, or NULL */
} Origin;

uint32_t origin_count(void);
const Origin *origin_at(uint32_t row);

/* In any letter case; NO_ID if there is none. */
uint32_t origin_find(const char *name);

/* By the `stageName` of a pipeline export; NO_ID if there is none. */
uint32_t origin_of_stage(const char *stage_name);
