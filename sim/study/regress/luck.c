#include "study/regress/luck.h"

/* Effort is counted, not timed, so that every machine tries the same ways. */
enum {
    MOST_WAYS = 10000,
    FEWEST_WAYS = 20,
    MOST_EFFORT = 20 * 1000 * 1000, /* steps, checks, ties and names, over all the ways */
};

typedef enum { HOLDS_SO_FAR, FAILS_ANYWAY, IS_LUCKY } Standing;

typedef struct {
    const Scenario *scenario;
    Luck luck;
    Lapses lapses;
    IdArray widths;     /* of the way tried last */
    uint8_t *standings; /* by check */
} Search;

static void add_mishap(Search *search, const Way *way, LapseArray failed) {
    Mishap mishap = {{way->kind, .sample = way->sample}, failed};
    ARRAY_FOR_EACH (choice, way->choices) ARRAY_PUSH(mishap.way.choices, *choice);
    ARRAY_PUSH(search->luck.mishaps, mishap);
    search->luck.lucky_count += failed.count;
}

static void try_way(Search *search, const Way *way) {
    lapses_gather(&search->lapses, search->scenario, way, &search->widths);
    LapseArray fresh = {0};
    bool unlucky = false;
    ARRAY_FOR_EACH (lapse, search->lapses.failed) {
        uint8_t *standing = &search->standings[check_id(search->scenario, lapse->check)];
        unlucky |= *standing != FAILS_ANYWAY;
        if (*standing != HOLDS_SO_FAR) continue;
        *standing = IS_LUCKY;
        ARRAY_PUSH(fresh, *lapse);
    }
    if (fresh.count) add_mishap(search, way, fresh);
    search->luck.tried++;
    search->luck.unlucky += unlucky;
    search->luck.queue_matters |= search->lapses.counts.queue_contests > 0;
}

/* Turns `choices` on like an odometer whose wheels are the last run's ties. False once it has come round. */
static bool next_choices(IdArray *choices, const IdArray *widths) {
    for (uint32_t tie = widths->count; tie--;) {
        uint32_t choice = tie < choices->count ? choices->at[tie] : 0;
        if (choice + 1 == widths->at[tie]) continue;
        ARRAY_RESIZE(*choices, tie + 1);
        choices->at[tie] = choice + 1;
        return true;
    }
    return false;
}

static uint64_t affordable_ways(const Search *search) {
    const RunCounts *counts = &search->lapses.counts;
    uint64_t effort = 1 + counts->steps + counts->checks + search->widths.count;
    for (Kind kind = 0; kind < (Kind)NAMED_KINDS; kind++) effort += scenario_count(search->scenario, kind);
    return CLAMP(MOST_EFFORT / effort, FEWEST_WAYS, MOST_WAYS);
}

/* Each engine that one run passed over begins at least one other way. */
static bool may_be_few(const IdArray *widths, uint64_t most_ways) {
    uint64_t at_least = 1;
    ARRAY_FOR_EACH (width, *widths) at_least += *width - 1;
    return at_least <= most_ways;
}

/* Goes on from WAY_FIRST, which was tried last. False if there are too many. */
static bool try_every_way(Search *search, uint64_t most_ways) {
    g_auto(Way) way = {.kind = WAY_LISTED};
    while (next_choices(&way.choices, &search->widths)) {
        if (search->luck.tried == most_ways) return false;
        try_way(search, &way);
    }
    return true;
}

/* `first` and `last` go first, because every command can show what happens under them. */
static void search_ways(Search *search, uint64_t most_ways) {
    Luck *luck = &search->luck;
    try_way(search, &(Way){.kind = WAY_LAST});
    Luck after_last = *luck;
    luck->tried = luck->unlucky = 0; /* the odometer comes to that way again */
    try_way(search, &(Way){.kind = WAY_FIRST});
    if (!most_ways) most_ways = affordable_ways(search);
    Luck after_first = *luck;
    luck->tried_all = may_be_few(&search->widths, most_ways) && try_every_way(search, most_ways);
    if (luck->tried_all && !luck->queue_matters) return;

    /* Ways in odometer order differ only in their last ties, so they are no part of a fair sample. */
    if (!luck->tried_all) {
        luck->tried = after_first.tried + after_last.tried;
        luck->unlucky = after_first.unlucky + after_last.unlucky;
    }
    luck->tried_all = false;
    for (uint64_t sample = 1; sample + 2 <= most_ways; sample++)
        try_way(search, &(Way){WAY_SAMPLE, .sample = sample});
}

Luck luck_try(const Scenario *scenario, const Lapses *known, uint64_t most_ways) {
    g_autofree uint8_t *standings = g_new0(uint8_t, scenario->checks.count + 1);
    ARRAY_FOR_EACH (lapse, known->failed) standings[check_id(scenario, lapse->check)] = FAILS_ANYWAY;
    Search search = {scenario, .standings = standings};
    search_ways(&search, most_ways);
    lapses_clear(&search.lapses);
    ARRAY_FREE(search.widths);
    return search.luck;
}

void luck_clear(Luck *luck) {
    ARRAY_FOR_EACH (mishap, luck->mishaps) {
        way_clear(&mishap->way);
        ARRAY_FREE(mishap->failed);
    }
    ARRAY_FREE(luck->mishaps);
}
