/* How a whole run came out, in words: what a picture, a page and a lesson lead with. */
#pragma once

#include "model/states.h"
#include "output/narrate/narrate.h"

/* The part of a run to show. The judgement is always on the whole of it. */
typedef struct {
    uint64_t run_number;
    Millis from_ms;
    Millis to_ms;          /* NO_TIME for the run's end */
    IdArray engines, jobs; /* ascending; each is empty for all of them */
} Focus;

typedef enum { TONE_GOOD, TONE_PLAIN, TONE_WARY, TONE_BAD } Tone;

typedef struct {
    Tone tone;
    const char *figure, *caption, *detail; /* "60,000", "duplicate records", "from several instances" */
} Highlight;

typedef struct {
    Millis time_ms;
    const char *text;
} Incident;

enum { MOST_INCIDENTS = 5 };

/* Things of one kind that happened: how many, and the first few. */
typedef struct {
    uint64_t count;
    Incident first[MOST_INCIDENTS];
    const char *advice; /* for warnings */
} Incidents;

/* It owns its texts, which are safe for a terminal. */
typedef struct {
    GStringChunk *texts;
    Run *run; /* finished */
    Tone tone;
    const char *headline;
    ARRAY(Highlight) highlights;
    Incidents warnings[WARNING_COUNT][FATE_COUNT];
    Incidents failed_checks;
    uint64_t steps_in_focus;
    Millis last_step_ms; /* of those, or NO_TIME */
} Judgement;

Judgement *judgement_reach(const Scenario *scenario, const Focus *focus);
void judgement_free(Judgement *judgement);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Judgement, judgement_free)

/* A bar of records has a part each for distinct, duplicate, skipped and waiting ones. */
static inline double records_bar_length(RecordFigures records) {
    return records.read + records.skipped + records.backlog;
}
