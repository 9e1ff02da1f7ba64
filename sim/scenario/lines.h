/* The inside of a Script, for the resolver. */
#pragma once

#include "base/array.h"
#include "scenario/script.h"

/* Lines that follow one another in one file. */
typedef struct {
    LineId first;
    uint32_t number; /* of the first, within its file */
    const char *file;
} Stretch;

struct Script {
    ARRAY(const char *) lines; /* where each begins, in `texts` */
    IdArray declaring;         /* the lines that are not blank and may be more than an event or expectation */
    uint32_t statement_count;  /* of events and expectations */
    ARRAY(Stretch) stretches;
    GPtrArray *files, *texts;
};
