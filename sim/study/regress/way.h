/* One way of breaking every tie of a run (P5), and of ordering its queue (S4). */
#pragma once

#include "replay/inspect.h"

typedef enum {
    WAY_OWN,    /* as the scenario says */
    WAY_FIRST,  /* as `ties=first` */
    WAY_LAST,   /* as `ties=last` */
    WAY_LISTED, /* by `choices`, and then as WAY_FIRST */
    WAY_SAMPLE, /* drawn from `sample`; the only kind that shuffles the queue too */
} WayKind;

typedef struct {
    WayKind kind;
    IdArray choices; /* for each tie in turn, a place among the engines that tie, from 0 */
    uint64_t sample;
} Way;

/* Runs the scenario to its end with the listeners and context of `options`. Unless it is NULL, `widths` gets
 * the number of engines in each tie; WAY_OWN tells of none. */
RunCounts way_run(const Scenario *scenario, const Way *way, RunOptions options, IdArray *widths);

/* `first`, `last`, `2,1,3` (from 1) or `sample-17`, and back. */
void way_append(GString *out, const Way *way);
bool way_parse(const char *text, Way *way);

void way_clear(Way *way);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Way, way_clear)
