/* All that `plot`, `report` and `lesson` show of a run, gathered in one replay. Its size is bounded, however
 * large the fleet or long the run. */
#pragma once

#include "output/show/judgement.h"
#include "output/show/lanes.h"
#include "output/show/tracks.h"

typedef struct {
    const Scenario *scenario;
    const Judgement *judgement;
    Millis from_ms, to_ms; /* the stretch shown */
    Millis axis_end_ms;    /* a little later if the last step falls at the very end, so that it can be seen */
    Lanes lanes;
    Tracks tracks;
    uint64_t scenes, scenes_told; /* the steps and expectations of that stretch */
} Chronicle;

typedef enum {
    SCENE_OPENING,
    SCENE_EVENT,
    SCENE_UNDOING,
    SCENE_HUB, /* timeouts or finishes */
    SCENE_EXPECTATION,
    SCENE_CLOSING,
} SceneKind;

typedef struct {
    const char *text;
    Tone tone;
    bool routine; /* a start, or its choice of an engine, which the new count sums up */
} Remark;

enum { MOST_REMARKS = 10 };

/* A step or an expectation, once it is over. */
typedef struct {
    SceneKind kind;
    Millis time_ms;
    LineId line;     /* or NO_ID */
    uint64_t number; /* from 1; 0 for the opening and the closing */
    const Statement *expectation;
    bool failed;
    Remark remarks[MOST_REMARKS];
    uint32_t remark_count;
    uint64_t remarks_left_out;
} Scene;

/* It may inspect the run. The chronicle stands as at the end of the scene. */
typedef void Audience(void *context, const Chronicle *chronicle, Run *run, const Scene *scene);

/* `audience` may be NULL. In a long run it is told evenly spaced scenes. The judgement must have been reached
 * with the same focus, which begins no later than the run ends, and must outlive the chronicle. */
Chronicle *chronicle_gather(const Judgement *judgement, const Focus *focus, Audience *audience,
                            void *context);
void chronicle_free(Chronicle *chronicle);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Chronicle, chronicle_free)

/* A sentence on what the focus leaves out, or an empty one. The caller frees it. */
char *chronicle_scope(const Chronicle *chronicle);
