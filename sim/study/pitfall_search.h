/* What the pitfall*.c files share. */
#pragma once

#include "scenario/holders.h"
#include "study/pitfalls.h"

typedef struct {
    uint32_t count;
    bool is_all; /* or else counting stopped there */
} PartialCount;

typedef struct {
    ArraySet arrays;
    const Scenario *scenario;
    Findings findings;
    uint32_t latest[PITFALL_COUNT]; /* one more than the place of each pitfall's latest finding */

    LabelSets label_sets; /* the scenario's, and those that edits make */
    Holders engines;
    ARRAY(PartialCount) matching;         /* by label set */
    ARRAY(bool) held;                     /* by label: some engine is declared with it */
    IdArray given;                        /* by label: the most engines that events give it to */
    GHashTable *folded;                   /* engines' labels in one letter case; made on first use */
    ARRAY(uint64_t) changed[NAMED_KINDS]; /* by id: a bit for each Key that an event sets */
} PitfallSearch;

/* A later target with the same pitfall on the same line is only counted. */
void pitfall_note(PitfallSearch *search, Finding finding);

/* The engines that are declared with all of the labels, counted as far as `enough` at least. */
uint32_t pitfall_matching(PitfallSearch *search, LabelSetId labels, uint32_t enough);

/* The most engines that events could add to those. */
uint32_t pitfall_may_come_to_match(const PitfallSearch *search, LabelList labels);

void find_job_pitfalls(PitfallSearch *search);
void find_lack_of_room(PitfallSearch *search);

static inline Target statement_target(const Scenario *scenario, const Statement *statement, uint32_t place) {
    return scenario->targets.at[statement->targets.first + place];
}

static inline const Setting *statement_setting(const Scenario *scenario, const Statement *statement,
                                               uint32_t place) {
    return &scenario->settings.at[statement->details.first + place];
}
