/* What happened on the engines. A lane is one engine, or in a large fleet a group of them. */
#pragma once

#include "model/happening.h"
#include "output/show/series.h"
#include "replay/inspect.h"

enum { MOST_LANES = 40 };

/* An engine is in the last of these that applies. */
typedef enum { HEALTH_UP, HEALTH_OVER, HEALTH_CUT, HEALTH_DOWN, HEALTH_UNREGISTERED, HEALTH_COUNT } Health;

extern const char *const HEALTH_WORDS[HEALTH_COUNT];

Health health_of(const EngineView *view);

/* A copy's time on an engine. */
typedef struct {
    Millis from_ms, to_ms;
    JobId job;
    uint32_t row; /* no two stints in a row of a lane overlap */
    bool orphan;
} Stint;

/* It lasts until the next. */
typedef struct {
    Millis from_ms;
    Health health;
    bool unresponsive;
} HealthSpell;

typedef struct {
    char *name;
    EngineId first;
    uint32_t size;
    Series copies;
    Series engines[HEALTH_COUNT]; /* how many are in each */

    /* These hold only while the lanes are `detailed`. */
    ARRAY(Stint) running; /* by row; a free row's job is NO_ID */
    ARRAY(Stint) stints;
    ARRAY(HealthSpell) spells;
    uint32_t rows; /* that `stints` use */
} Lane;

typedef enum { LANE_PER_ENGINE, LANE_PER_LABELS, LANE_PER_STRETCH } Grouping;

typedef struct {
    Millis grain_ms;
    Grouping grouping;
    ARRAY(Lane) lanes;
    Lane all;               /* the sum of the lanes */
    ARRAY(uint8_t) lane_of; /* by engine: its lane's place from 1, or 0 if it is not shown */
    ARRAY(Health) health;   /* by engine */
    bool detailed;          /* there are few enough copies to draw each */
    uint32_t bars, rows;    /* how many the detail has used */
} Lanes;

/* `engines` is ascending, and `run` has not begun. Free the result with lanes_clear(). */
Lanes lanes_begin(const Run *run, const IdArray *engines, Millis time_ms, Millis grain_ms);
void lanes_clear(Lanes *lanes);

/* `time_ms` is where on the picture's axis the happening falls. */
void lanes_hear(Lanes *lanes, const Run *run, const Happening *happening, Millis time_ms);

/* Ends the stints of the copies that still run. */
void lanes_end(Lanes *lanes, Millis time_ms);
