#include "output/show/player.h"

#include "output/show/prose.h"
#include "output/show/words.h"
#include "output/verdict.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>

/* Chips on one engine, and on all of them, which bounds the page's size. */
enum { MOST_CHIPS = 24, MOST_CHIPS_IN_ALL = 320, MOST_SETUP_LINES = 20 };

const char *const TONE_NAMES[] = {"good", "plain", "wary", "bad"};

struct Player {
    json_t *scenes;
    json_t *engines, *jobs; /* the cards as they last stood, so that a scene holds only those that changed */
    double longest_bar;     /* in records */
    IdArray jobs_here, hosts;
};

/* What a card is made from. */
typedef struct {
    Player *player;
    const Chronicle *chronicle;
    Run *run;
} Moment;

Player *player_new(void) {
    Player *player = g_new(Player, 1);
    *player = (Player){.scenes = json_array(), .engines = json_array(), .jobs = json_array()};
    return player;
}

void player_free(Player *player) {
    json_decref(player->scenes);
    json_decref(player->engines);
    json_decref(player->jobs);
    ARRAY_FREE(player->jobs_here);
    ARRAY_FREE(player->hosts);
    g_free(player);
}

static json_t *chip_of(const Moment *moment, JobId job, uint32_t number, const char *state) {
    g_autofree char *name = visible(scenario_name(moment->chronicle->scenario, KIND_JOB, job));
    return json_pack("[siis]", name, (int)number, (int)tracks_colour(&moment->chronicle->tracks, job), state);
}

static bool has_copy_on(const Moment *moment, JobId job, EngineId engine) {
    run_job_engines(moment->run, job, MEASURE_ON, &moment->player->hosts);
    ARRAY_FOR_EACH (host, moment->player->hosts)
        if (*host == engine) return true;
    return false;
}

static void add_chips(json_t *chips, const Moment *moment, JobId job, EngineId engine) {
    JobView view = run_job(moment->run, job);
    bool running = false;
    for (uint32_t number = 1; number <= view.highest_number; number++) {
        InstanceView instance = run_instance(moment->run, job, number);
        if (instance.engine != engine) continue;
        running = instance.running;
        json_array_append_new(chips, chip_of(moment, job, number,
                                             running           ? "running"
                                             : instance.failed ? "failed"
                                                               : "not running"));
        break;
    }
    if (!running && view.orphans && has_copy_on(moment, job, engine))
        json_array_append_new(chips, chip_of(moment, job, 0, "orphan"));
}

/* Jobs that have a track come first. Gives the number of jobs left out. */
static uint32_t add_engines_chips(json_t *chips, const Moment *moment, EngineId engine) {
    const Tracks *tracks = &moment->chronicle->tracks;
    size_t most = MIN(MOST_CHIPS, MOST_CHIPS_IN_ALL / moment->chronicle->lanes.lanes.count);
    uint32_t left_out = 0;
    run_engine_jobs(moment->run, engine, &moment->player->jobs_here);
    ARRAY_FOR_EACH (job, moment->player->jobs_here)
        if (tracks_colour(tracks, *job)) add_chips(chips, moment, *job, engine);
    ARRAY_FOR_EACH (job, moment->player->jobs_here) {
        if (!tracks->shown.at[*job] || tracks_colour(tracks, *job)) continue;
        if (json_array_size(chips) < most) add_chips(chips, moment, *job, engine);
        else left_out++;
    }
    return left_out;
}

static json_t *engine_card(const Moment *moment, EngineId engine) {
    json_t *chips = json_array();
    uint32_t left_out = add_engines_chips(chips, moment, engine);
    EngineView view = run_engine(moment->run, engine);
    Health health = health_of(&view);
    bool silent = health == HEALTH_CUT || health == HEALTH_DOWN;
    const char *hub_view = !silent                            ? ""
                           : view.blocks & BLOCK_UNRESPONSIVE ? ", unresponsive"
                                                              : ", not yet noticed";
    g_autoptr(GString) labels = g_string_new(NULL);
    if (view.settings->labels != NO_LABELS) append_labels(labels, moment->run, view.settings->labels);
    return json_pack("{si ss+ ss so so}", "health", (int)health, "state", HEALTH_WORDS[health], hub_view,
                     "labels", labels->str, "chips", chips, "more",
                     left_out ? json_sprintf("and %s more", grouped(left_out).text) : json_string(""));
}

static json_t *group_card(const Lane *lane) {
    g_autoptr(GString) state = g_string_new(NULL);
    Health commonest = HEALTH_UP;
    for (Health health = HEALTH_UP; health < HEALTH_COUNT; health++) {
        double count = series_last(&lane->engines[health]);
        if (count > series_last(&lane->engines[commonest])) commonest = health;
        if (count > 0)
            g_string_append_printf(state, "%s%s %s", state->len ? "\n" : "", grouped(count).text,
                                   HEALTH_WORDS[health]);
    }
    return json_pack("{si ss ss s[] ss+}", "health", (int)commonest, "state", state->str, "labels", "",
                     "chips", "more", counted(series_last(&lane->copies), "copy").text, " running");
}

static json_t *counters_of(const Moment *moment, const Track *track) {
    json_t *counters = json_array();
    if (!track->reads) return counters;
    RecordFigures now = track_records(&moment->chronicle->tracks, track, moment->run);
    const struct {
        const char *name;
        double count;
    } parts[] = {{"distinct", now.distinct},
                 {"duplicates", now.duplicates},
                 {"skipped", now.skipped},
                 {"backlog", now.backlog}};
    for (size_t part = 0; part < G_N_ELEMENTS(parts); part++)
        json_array_append_new(counters, json_pack("{ss ss sf}", "name", parts[part].name, "figure",
                                                  compact(parts[part].count).text, "share",
                                                  parts[part].count / moment->player->longest_bar));
    return counters;
}

static json_t *job_card(const Moment *moment, const Track *track) {
    const char *status = track->job == NO_ID ? "" : STATUS_NAMES[run_job(moment->run, track->job).status];
    return json_pack("{ss ss+ so}", "status", status, "copies",
                     counted(series_last(&track->copies), "copy").text, " running", "counters",
                     counters_of(moment, track));
}

/* Takes the card. One that has not changed since the last scene is null. */
static void add_card(json_t *cards, json_t *last_cards, json_t *card) {
    size_t place = json_array_size(cards);
    json_array_append(cards, json_equal(card, json_array_get(last_cards, place)) ? json_null() : card);
    if (place < json_array_size(last_cards)) json_array_set_new(last_cards, place, card);
    else json_array_append_new(last_cards, card);
}

static void add_cards(json_t *entry, const Moment *moment) {
    const Chronicle *chronicle = moment->chronicle;
    json_t *engines = json_array(), *jobs = json_array();
    ARRAY_FOR_EACH (lane, chronicle->lanes.lanes)
        add_card(engines, moment->player->engines,
                 chronicle->lanes.grouping == LANE_PER_ENGINE ? engine_card(moment, lane->first)
                                                              : group_card(lane));
    ARRAY_FOR_EACH (track, chronicle->tracks.tracks)
        add_card(jobs, moment->player->jobs, job_card(moment, track));
    json_object_set_new(entry, "engines", engines);
    json_object_set_new(entry, "jobs", jobs);
}

static json_t *remarks_of(const Scene *scene) {
    json_t *remarks = json_array();
    for (uint32_t place = 0; place < scene->remark_count; place++)
        json_array_append_new(remarks, json_pack("{ss ss}", "text", scene->remarks[place].text, "tone",
                                                 TONE_NAMES[scene->remarks[place].tone]));
    if (scene->remarks_left_out)
        json_array_append_new(remarks, json_pack("{ss++ ss}", "text", "And ",
                                                 grouped((double)scene->remarks_left_out).text,
                                                 " more, which `hubsim run` lists.", "tone", "plain"));
    if (scene->kind == SCENE_EXPECTATION && !scene->failed)
        json_array_append_new(remarks, json_pack("{ss ss}", "text", "This holds.", "tone", "good"));
    return remarks;
}

/* The declarations that stand before the first event, and their comments, if they are few. */
static void append_setup(GString *statements, GString *prose, const Scenario *scenario) {
    LineId end =
        scenario->statements.count ? scenario->statements.at[0].line : script_line_count(scenario->script);
    for (LineId line = 0; line < end && end <= MOST_SETUP_LINES; line++) {
        g_autofree char *statement = line_statement(scenario->script, line);
        if (!*statement) continue;
        g_autofree char *comment = line_prose(scenario->script, line);
        /* A comment straight above the first may be the one that opens the script. */
        if (*comment && statements->len)
            g_string_append_printf(prose, "%s%s", prose->len ? " " : "", comment);
        g_string_append_printf(statements, "%s%s", statements->len ? "\n" : "", statement);
    }
}

static char *prose_of(const Script *script, const Scene *scene) {
    char *introduction = NULL;
    switch (scene->kind) {
    case SCENE_OPENING: g_free(script_title(script, &introduction)); return introduction;
    case SCENE_CLOSING: return script_closing_prose(script);
    case SCENE_EVENT:
    case SCENE_EXPECTATION: return line_prose(script, scene->line);
    default: return g_strdup("");
    }
}

static void add_script(json_t *entry, const Scenario *scenario, const Scene *scene) {
    g_autofree char *comment = prose_of(scenario->script, scene);
    g_autofree char *line = scene->line == NO_ID ? NULL : line_statement(scenario->script, scene->line);
    g_autoptr(GString) prose = g_string_new(comment);
    g_autoptr(GString) statement = g_string_new(line);
    if (scene->kind == SCENE_OPENING) append_setup(statement, prose, scenario);
    json_object_set_new(entry, "prose", json_string(prose->str));
    json_object_set_new(entry, "statement", json_string(statement->str));
}

static char *place_of(const Script *script, const Scene *scene) {
    if (scene->line == NO_ID) return g_strdup(scene->kind == SCENE_HUB ? "as time passes" : "");
    ScriptLine line = script_line(script, scene->line);
    g_autofree char *name = g_path_get_basename(line.file);
    g_autofree char *file = visible(name);
    return g_strdup_printf("%sline %u of %s", scene->kind == SCENE_UNDOING ? "undoing " : "", line.number,
                           file);
}

void player_add_scene(void *context, const Chronicle *chronicle, Run *run, const Scene *scene) {
    Player *player = context;
    if (scene->kind == SCENE_OPENING) {
        player->longest_bar = 1;
        ARRAY_FOR_EACH (track, chronicle->tracks.tracks) {
            RecordFigures last = track_records(&chronicle->tracks, track, chronicle->judgement->run);
            player->longest_bar = fmax(player->longest_bar, records_bar_length(last));
        }
    }
    const Script *script = chronicle->scenario->script;
    g_autofree char *heading =
        scene->number ? g_strdup_printf("Step %s of %s", grouped((double)scene->number).text,
                                        grouped((double)chronicle->scenes).text)
                      : g_strdup(scene->kind == SCENE_OPENING ? "Before the first step" : "The end");
    g_autofree char *place = place_of(script, scene);
    Millis time_ms = MAX(scene->time_ms, chronicle->from_ms);
    double progress =
        (double)(time_ms - chronicle->from_ms) / (double)MAX(chronicle->to_ms - chronicle->from_ms, 1);
    json_t *entry = json_pack("{ss sf ss ss so}", "time", clock_time(time_ms).text, "progress", progress,
                              "heading", heading, "place", place, "remarks", remarks_of(scene));
    add_script(entry, chronicle->scenario, scene);
    add_cards(entry, &(Moment){player, chronicle, run});
    json_array_append_new(player->scenes, entry);
}

void append_player_json(GString *out, const Player *player, const Chronicle *chronicle,
                        const Picture *picture) {
    json_t *engines = json_array(), *jobs = json_array();
    ARRAY_FOR_EACH (lane, chronicle->lanes.lanes) json_array_append_new(engines, json_string(lane->name));
    ARRAY_FOR_EACH (track, chronicle->tracks.tracks)
        json_array_append_new(jobs, json_pack("{ss si}", "name", track->name, "colour",
                                              (int)tracks_colour(&chronicle->tracks, track->job)));
    json_t *show = json_pack("{so so sO sf sf}", "engines", engines, "jobs", jobs, "scenes", player->scenes,
                             "axisStart", picture->axis_start, "axisEnd", picture->axis_end);
    char *text = json_dumps(show, JSON_COMPACT | JSON_REAL_PRECISION(5));
    g_auto(GStrv) pieces = g_strsplit(text, "<", -1);
    g_autofree char *safe = g_strjoinv("\\u003c", pieces);
    g_string_append(out, safe);
    free(text);
    json_decref(show);
}
