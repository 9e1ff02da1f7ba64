/* Turns a run into the entries of a timeline, one instant at a time. */
#pragma once

#include "replay/run.h"
#include "study/regress/entry.h"

typedef ARRAY(Entry) Entries;
typedef struct Recording Recording;

/* A figure of the `end` lines. The table is part of the saved format. */
typedef struct {
    Measure measure;
    bool higher_is_better;
    bool is_headline; /* it is written and shown even when there is nothing to remark on */
} EndFigure;

enum { END_FIGURE_COUNT = 9 };
extern const EndFigure END_FIGURES[END_FIGURE_COUNT];

Recording *recording_new(const Scenario *scenario);
void recording_free(Recording *recording);

/* The entries of the next instant that has any, and at last those AT_THE_END; then none. They last until the
 * next call. */
const Entries *recording_next(Recording *recording);

/* Makes the next entries those AT_THE_END, at the speed of a run that nobody listens to. */
void recording_skip_to_end(Recording *recording);

/* Whether the happening makes an entry. */
bool is_decision(const Happening *happening);
