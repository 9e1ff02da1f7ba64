#include "output/show/lanes.h"

#include "output/escape.h"
#include "output/verdict.h"

/* Past these, bars are too thin or too many to read, and a lane shows a count instead. */
enum { MOST_BARS = 1200, MOST_ROWS = 60, MOST_GROUPS = 20 };

const char *const HEALTH_WORDS[HEALTH_COUNT] = {"up", "over a threshold", "cut off", "down",
                                                "not registered"};

static void add_to_lane(Lanes *lanes, uint32_t place, EngineId engine) {
    if (place == lanes->lanes.count) ARRAY_PUSH(lanes->lanes, (Lane){.first = engine});
    lanes->lanes.at[place].size++;
    lanes->lane_of.at[engine] = (uint8_t)(place + 1);
}

/* Labels name the zones and tiers that fail together, so they make the best groups, if there are a few. */
static bool group_by_labels(Lanes *lanes, const Scenario *scenario, const IdArray *engines) {
    ARRAY_FOR_EACH (engine, *engines) {
        LabelSetId labels = scenario_engine(scenario, *engine)->labels;
        uint32_t place = 0;
        while (place < lanes->lanes.count &&
               scenario_engine(scenario, lanes->lanes.at[place].first)->labels != labels)
            place++;
        if (place == MOST_GROUPS) return false;
        add_to_lane(lanes, place, *engine);
    }
    return lanes->lanes.count > 1;
}

static void group_engines(Lanes *lanes, const Scenario *scenario, const IdArray *engines) {
    lanes->grouping = engines->count <= MOST_LANES                ? LANE_PER_ENGINE
                      : group_by_labels(lanes, scenario, engines) ? LANE_PER_LABELS
                                                                  : LANE_PER_STRETCH;
    if (lanes->grouping == LANE_PER_LABELS) return;
    uint32_t size = lanes->grouping == LANE_PER_ENGINE ? 1 : (engines->count + MOST_GROUPS - 1) / MOST_GROUPS;
    lanes->lanes.count = 0;
    for (uint32_t place = 0; place < engines->count; place++)
        add_to_lane(lanes, place / size, engines->at[place]);
}

static char *name_lane(const Lane *lane, const Run *run, Grouping grouping) {
    const Scenario *scenario = run_scenario(run);
    GString *name = g_string_new(NULL);
    if (grouping == LANE_PER_LABELS) {
        append_labels(name, run, scenario_engine(scenario, lane->first)->labels);
    } else {
        if (lane->size > 1) g_string_append(name, "from ");
        append_for_terminal(name, scenario_name(scenario, KIND_ENGINE, lane->first));
    }
    return g_string_free(name, FALSE);
}

static Lane *lane_of(const Lanes *lanes, EngineId engine) {
    uint8_t place = engine == NO_ID ? 0 : lanes->lane_of.at[engine];
    return place ? &lanes->lanes.at[place - 1] : NULL;
}

static void add_to_both(const Lanes *lanes, Series *one, Series *all, Millis time_ms, double change) {
    series_set(one, lanes->grain_ms, time_ms, series_last(one) + change);
    series_set(all, lanes->grain_ms, time_ms, series_last(all) + change);
}

static void count_bar(Lanes *lanes) {
    if (++lanes->bars > MOST_BARS) lanes->detailed = false;
}

Health health_of(const EngineView *view) {
    switch (view->condition) {
    case ENGINE_UNREGISTERED: return HEALTH_UNREGISTERED;
    case ENGINE_DOWN: return HEALTH_DOWN;
    case ENGINE_CUT: return HEALTH_CUT;
    default: return view->blocks & BLOCKS_THRESHOLD ? HEALTH_OVER : HEALTH_UP;
    }
}

static void add_spell(Lanes *lanes, Lane *lane, HealthSpell spell) {
    if (lane->spells.count && lane->spells.at[lane->spells.count - 1].from_ms == spell.from_ms) {
        lane->spells.count--;
        lanes->bars--;
    }
    const HealthSpell *last = lane->spells.count ? &lane->spells.at[lane->spells.count - 1] : NULL;
    if (last && last->health == spell.health && last->unresponsive == spell.unresponsive) return;
    ARRAY_PUSH(lane->spells, spell);
    count_bar(lanes);
}

static void note_health(Lanes *lanes, const Run *run, EngineId engine, Millis time_ms) {
    Lane *lane = lane_of(lanes, engine);
    EngineView view = run_engine(run, engine);
    Health was = lanes->health.at[engine], health = health_of(&view);
    if (health != was) {
        add_to_both(lanes, &lane->engines[was], &lanes->all.engines[was], time_ms, -1);
        add_to_both(lanes, &lane->engines[health], &lanes->all.engines[health], time_ms, 1);
        lanes->health.at[engine] = health;
    }
    bool silent = health == HEALTH_CUT || health == HEALTH_DOWN;
    if (lanes->detailed)
        add_spell(lanes, lane, (HealthSpell){time_ms, health, silent && (view.blocks & BLOCK_UNRESPONSIVE)});
}

static void begin_counts(Lane *lane, Millis time_ms) {
    ARRAY_PUSH(lane->copies, (SeriesPoint){time_ms, 0});
    for (unsigned health = 0; health < HEALTH_COUNT; health++)
        ARRAY_PUSH(lane->engines[health], (SeriesPoint){time_ms, health == HEALTH_UP ? lane->size : 0});
}

Lanes lanes_begin(const Run *run, const IdArray *engines, Millis time_ms, Millis grain_ms) {
    const Scenario *scenario = run_scenario(run);
    Lanes lanes = {.grain_ms = grain_ms, .all.size = engines->count};
    ARRAY_RESIZE(lanes.lane_of, scenario_count(scenario, KIND_ENGINE));
    ARRAY_RESIZE(lanes.health, scenario_count(scenario, KIND_ENGINE));
    group_engines(&lanes, scenario, engines);
    lanes.detailed = lanes.grouping == LANE_PER_ENGINE;
    begin_counts(&lanes.all, time_ms);
    ARRAY_FOR_EACH (lane, lanes.lanes) {
        lane->name = name_lane(lane, run, lanes.grouping);
        begin_counts(lane, time_ms);
    }
    ARRAY_FOR_EACH (engine, *engines) note_health(&lanes, run, *engine, time_ms);
    return lanes;
}

static Stint *find_running(const Lane *lane, JobId job) {
    ARRAY_FOR_EACH (stint, lane->running)
        if (stint->job == job) return stint;
    return NULL;
}

static void begin_stint(Lanes *lanes, Lane *lane, JobId job, bool orphan, Millis time_ms) {
    Stint *free_row = find_running(lane, NO_ID);
    Stint stint = {time_ms, time_ms, job, free_row ? free_row->row : lane->running.count, orphan};
    if (free_row) *free_row = stint;
    else ARRAY_PUSH(lane->running, stint);
    if (!free_row && ++lanes->rows > MOST_ROWS) lanes->detailed = false;
}

static void end_stint(Lanes *lanes, Lane *lane, Stint *stint, Millis time_ms) {
    stint->to_ms = time_ms;
    if (stint->to_ms > stint->from_ms) {
        ARRAY_PUSH(lane->stints, *stint);
        lane->rows = MAX(lane->rows, stint->row + 1);
        count_bar(lanes);
    }
    stint->job = NO_ID;
}

void lanes_hear(Lanes *lanes, const Run *run, const Happening *happening, Millis time_ms) {
    HappeningType type = happening->type;
    Lane *lane = lane_of(lanes, happening->engine);
    if (!lane) return;
    if (type == HAPPENING_ENGINE) note_health(lanes, run, happening->engine, time_ms);
    if (type == HAPPENING_COPY_START || type == HAPPENING_COPY_STOP)
        add_to_both(lanes, &lane->copies, &lanes->all.copies, time_ms, type == HAPPENING_COPY_START ? 1 : -1);
    if (!lanes->detailed) return;
    if (type == HAPPENING_COPY_STOP || type == HAPPENING_COPY_ORPHAN)
        end_stint(lanes, lane, find_running(lane, happening->job), time_ms);
    if (type == HAPPENING_COPY_START || type == HAPPENING_COPY_ORPHAN)
        begin_stint(lanes, lane, happening->job, type == HAPPENING_COPY_ORPHAN, time_ms);
}

void lanes_end(Lanes *lanes, Millis time_ms) {
    ARRAY_FOR_EACH (lane, lanes->lanes)
        ARRAY_FOR_EACH (stint, lane->running)
            if (stint->job != NO_ID) end_stint(lanes, lane, stint, time_ms);
}

static void lane_clear(Lane *lane) {
    g_free(lane->name);
    ARRAY_FREE(lane->copies);
    for (unsigned health = 0; health < HEALTH_COUNT; health++) ARRAY_FREE(lane->engines[health]);
    ARRAY_FREE(lane->running);
    ARRAY_FREE(lane->stints);
    ARRAY_FREE(lane->spells);
}

void lanes_clear(Lanes *lanes) {
    ARRAY_FOR_EACH (lane, lanes->lanes) lane_clear(lane);
    lane_clear(&lanes->all);
    ARRAY_FREE(lanes->lanes);
    ARRAY_FREE(lanes->lane_of);
    ARRAY_FREE(lanes->health);
}
