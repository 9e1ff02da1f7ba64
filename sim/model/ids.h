/* Engines, jobs and sources are each numbered from 0, in the order in which the file first names them in a
 * declaration or a `join`. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t EngineId;
typedef uint32_t JobId;
typedef uint32_t SourceId;
typedef uint32_t LabelId;
typedef uint32_t LabelSetId;
typedef uint32_t LineId; /* a line of the script, counted across its includes */

#define NO_ID UINT32_MAX

typedef enum { KIND_ENGINE, KIND_JOB, KIND_SOURCE, KIND_HUB, KIND_COUNT } Kind;

enum {
    NAMED_KINDS = KIND_HUB,
    ON_ENGINES = 1 << KIND_ENGINE,
    ON_JOBS = 1 << KIND_JOB,
    ON_SOURCES = 1 << KIND_SOURCE,
    ON_HUB = 1 << KIND_HUB,
};

extern const char *const KIND_NAMES[KIND_COUNT];

/* What an event or an expectation is aimed at. */
typedef union {
    struct {
        uint32_t id : 29;
        uint32_t kind : 2;
        uint32_t from_pattern : 1; /* so an event that cannot apply passes it over with no warning */
    };
    uint32_t packed;
} Target;

static inline Target target_of(Kind kind, uint32_t id) {
    return (Target){.id = id & ((1U << 29) - 1), .kind = kind & 3U};
}
