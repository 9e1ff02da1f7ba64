/* What a scenario may hold. Each limit is far above real use, and low enough that a file past it is refused
 * in about a second and a gigabyte. docs/language.md lists them; model/keys.c bounds single keys. */
#pragma once

#include <stdint.h>

enum {
    MAX_SCRIPT_BYTES = 512 << 20, /* with its includes: ten million lines of fifty characters */
    MAX_SCRIPT_LINES = 20000000,
    MAX_LINE_BYTES = 16 << 20, /* enough to list a million engines */
    MAX_INCLUDE_DEPTH = 32,
    MAX_PARAM_DEPTH = 32,
    MAX_INCLUDES = 10000, /* files that each include the next twice would double at every level */

    MAX_NAMES = 2000000, /* of each kind, and of labels */
    MAX_NAME_BYTES = 4096,
    MAX_SPELT_BYTES = 256 << 20, /* of all the names that ranges spell out */
    MAX_RANGES_IN_NAME = 16,
    MAX_SPELT_NAMES = 8000000,     /* that ranges and params stand for */
    MAX_FITTED_NAMES = 50000000,   /* that patterns stand for; a repeated list is free */
    MAX_PATTERN_WORK = 1000000000, /* bytes of names that patterns are tried on */

    /* Each of these totals costs a run some tens of bytes apiece. */
    MAX_INSTANCES = 20000000,
    MAX_PARTITIONS = 20000000,
    MAX_LOCAL_STREAMS = 10000000,
    MAX_TIMERS = 10000000, /* firings and undoings that are pending at once */

    DEFAULT_MAX_STEPS = 1000000000, /* minutes of work */
    TARGETS_PER_STEP = 100,         /* a step on more targets counts as several */
};

/* Rates, costs and growth stay where sums over the longest run are finite, and quotients too. */
#define MAX_RATE 1e12
#define MIN_RATE 1e-12
#define MAX_SHARE 1e4

/* Outside these a distribution's draws say little of its mean, on which the count of steps rests. */
#define MIN_SHAPE 0.1
#define MAX_SHAPE 1000.0
#define MAX_SD_PER_MEAN 1000.0
