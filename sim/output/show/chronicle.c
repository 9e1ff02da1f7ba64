#include "output/show/chronicle.h"

#include "output/failed_check.h"
#include "output/show/words.h"

enum {
    GRAINS = 400, /* across the picture: about one for every two pixels */
    MOST_SCENES = 500,
    /* A sample of the records asks every job that has a source, so a large fleet gets fewer. */
    READER_SAMPLES = 2000000,
    FEWEST_SAMPLES = 50,
    STEP_SAMPLES_PER_GRID_SAMPLE = 3,
};

typedef struct {
    Chronicle *chronicle;
    Run *run;
    Audience *audience;
    void *context;
    Narrator *narrator;
    GString *sentence;
    GStringChunk *remarks;

    Scene scene;
    bool telling;    /* the scene in hand is one for the audience */
    uint64_t stride; /* one scene in this many is */

    Millis follow_up_ms; /* a sample that is due straight after a step, or NEVER */
    /* What is left until the grid's next sample: for any step, and for one that starts a followed job. */
    uint32_t step_samples, start_samples;
} Gathering;

/* A curve bends at a step, and may leap just after it, since an unlimited reader catches up at once. */
static void sample_around_step(Gathering *gathering, uint32_t *samples_left) {
    Millis next_ms = run_now(gathering->run) + 1;
    if (!*samples_left || gathering->follow_up_ms == next_ms) return;
    --*samples_left;
    tracks_sample(&gathering->chronicle->tracks, gathering->run, false);
    gathering->follow_up_ms = next_ms;
}

static void keep_remark(Gathering *gathering, Tone tone, bool routine) {
    Scene *scene = &gathering->scene;
    if (scene->remark_count == MOST_REMARKS) scene->remarks_left_out++;
    else
        scene->remarks[scene->remark_count++] =
            (Remark){g_string_chunk_insert(gathering->remarks, gathering->sentence->str), tone, routine};
    g_string_truncate(gathering->sentence, 0);
}

static SceneKind scene_kind_of(StepKind kind) {
    return kind == STEP_EVENT ? SCENE_EVENT : kind == STEP_UNDOING ? SCENE_UNDOING : SCENE_HUB;
}

static bool is_routine(const Happening *happening) {
    if (happening->type == HAPPENING_EVENT) return happening->step->event->verb == VERB_START;
    return happening->type == HAPPENING_PLACE && happening->rule == RULE_P4;
}

static void hear(void *context, Run *run, const Happening *happening) {
    Gathering *gathering = context;
    Chronicle *chronicle = gathering->chronicle;
    if (happening->type == HAPPENING_STEP_BEGIN) {
        gathering->scene.kind = scene_kind_of(happening->step->kind);
        gathering->scene.line = happening->step->line;
        sample_around_step(gathering, &gathering->step_samples);
    }
    /* A backlog peaks as a copy starts, so other jobs' steps must not use up its samples. */
    if (happening->type == HAPPENING_COPY_START && tracks_colour(&chronicle->tracks, happening->job))
        sample_around_step(gathering, &gathering->start_samples);
    if (happening->job != NO_ID && !chronicle->tracks.shown.at[happening->job]) return;
    Millis time_ms = MAX(run_now(run), chronicle->from_ms);
    lanes_hear(&chronicle->lanes, run, happening, time_ms);
    tracks_hear(&chronicle->tracks, happening, time_ms);
    if (gathering->telling && narrate(gathering->narrator, gathering->sentence, run, happening))
        keep_remark(gathering, happening->type == HAPPENING_WARNING ? TONE_WARY : TONE_PLAIN,
                    is_routine(happening));
}

static void hear_failure(void *context, Run *run, const FailedCheck *failure) {
    Gathering *gathering = context;
    if (!gathering->telling || failure->statement->form != FORM_AT) return;
    gathering->scene.failed = true;
    append_failed_check(gathering->sentence, run_scenario(run), failure);
    keep_remark(gathering, TONE_BAD, false);
}

static void tell(Gathering *gathering, Scene *scene) {
    scene->time_ms = run_now(gathering->run);
    if (gathering->audience)
        gathering->audience(gathering->context, gathering->chronicle, gathering->run, scene);
    g_string_chunk_clear(gathering->remarks);
}

/* A run tells nothing of an expectation that holds, so this looks at the line that it did last. */
static const Statement *expectation_done(const Gathering *gathering, uint32_t lines_before) {
    const Scenario *scenario = gathering->chronicle->scenario;
    if (run_counts(gathering->run).lines_done == lines_before) return NULL;
    const Statement *statement = &scenario->statements.at[scenario->schedule.at[lines_before]];
    return statement->verb == NO_VERB ? statement : NULL;
}

/* False if nothing more falls due. */
static bool play_scene(Gathering *gathering, Millis until_ms) {
    Scene *scene = &gathering->scene;
    *scene = (Scene){.kind = SCENE_EXPECTATION, .number = scene->number};
    gathering->telling = gathering->audience && scene->number % gathering->stride == 0;
    uint32_t lines_before = run_counts(gathering->run).lines_done;
    if (!run_step(gathering->run, until_ms)) return false;
    if (scene->kind == SCENE_EXPECTATION) {
        scene->expectation = expectation_done(gathering, lines_before);
        if (!scene->expectation) return true;
        scene->line = scene->expectation->line;
    }
    scene->number++;
    gathering->chronicle->scenes_told += gathering->telling;
    if (gathering->telling) tell(gathering, scene);
    return true;
}

static void play_to_grid_sample(Gathering *gathering, Millis grid_ms) {
    gathering->step_samples = gathering->start_samples = STEP_SAMPLES_PER_GRID_SAMPLE;
    do {
        while (play_scene(gathering, MIN(grid_ms, gathering->follow_up_ms))) continue;
        run_advance(gathering->run, MIN(grid_ms, gathering->follow_up_ms));
        tracks_sample(&gathering->chronicle->tracks, gathering->run, run_now(gathering->run) == grid_ms);
        if (gathering->follow_up_ms <= grid_ms) gathering->follow_up_ms = NEVER;
    } while (run_now(gathering->run) < grid_ms);
}

static uint64_t count_scenes(const Chronicle *chronicle) {
    uint64_t count = chronicle->judgement->steps_in_focus;
    ARRAY_FOR_EACH (statement, chronicle->scenario->statements)
        count += statement->form == FORM_AT && statement->verb == NO_VERB &&
                 statement->at_ms >= chronicle->from_ms && statement->at_ms <= chronicle->to_ms;
    return count;
}

static void play(Gathering *gathering) {
    Chronicle *chronicle = gathering->chronicle;
    uint32_t affordable = (uint32_t)MAX(READER_SAMPLES / MAX(chronicle->tracks.sum_cost, 1), FEWEST_SAMPLES);
    uint32_t samples = MIN(affordable, GRAINS), most_scenes = MIN(affordable, MOST_SCENES);
    chronicle->scenes = count_scenes(chronicle);
    gathering->stride = MAX((chronicle->scenes + most_scenes - 1) / most_scenes, 1);

    if (chronicle->from_ms > 0) run_advance(gathering->run, chronicle->from_ms - 1);
    tell(gathering, &(Scene){.kind = SCENE_OPENING, .line = NO_ID});
    for (uint32_t part = 0; part <= samples; part++)
        play_to_grid_sample(gathering,
                            chronicle->from_ms + (chronicle->to_ms - chronicle->from_ms) * part / samples);
    tell(gathering, &(Scene){.kind = SCENE_CLOSING, .line = NO_ID});
    lanes_end(&chronicle->lanes, chronicle->axis_end_ms);
}

static IdArray ids_in_focus(const Scenario *scenario, Kind kind, const IdArray *chosen) {
    IdArray ids = {0};
    ARRAY_ASSIGN(ids, *chosen);
    for (uint32_t id = 0; !chosen->count && id < scenario_count(scenario, kind); id++) ARRAY_PUSH(ids, id);
    return ids;
}

static Chronicle *chronicle_begin(const Judgement *judgement, const Focus *focus, const Run *run) {
    const Scenario *scenario = run_scenario(run);
    Millis from_ms = focus->from_ms, end_ms = run_now(judgement->run);
    Millis to_ms = focus->to_ms == NO_TIME ? end_ms : MIN(focus->to_ms, end_ms);
    Millis margin_ms = to_ms == from_ms                   ? SECOND_MS
                       : judgement->last_step_ms == to_ms ? (to_ms - from_ms) / 16 + 1
                                                          : 0;
    Millis grain_ms = (to_ms - from_ms) / GRAINS + 1;
    IdArray engines = ids_in_focus(scenario, KIND_ENGINE, &focus->engines);
    IdArray jobs = ids_in_focus(scenario, KIND_JOB, &focus->jobs);
    Chronicle *chronicle = g_new(Chronicle, 1);
    *chronicle = (Chronicle){.scenario = scenario,
                             .judgement = judgement,
                             .from_ms = from_ms,
                             .to_ms = to_ms,
                             .axis_end_ms = to_ms + margin_ms,
                             .lanes = lanes_begin(run, &engines, from_ms, grain_ms),
                             .tracks = tracks_begin(judgement->run, &jobs, from_ms, grain_ms)};
    ARRAY_FREE(engines);
    ARRAY_FREE(jobs);
    return chronicle;
}

Chronicle *chronicle_gather(const Judgement *judgement, const Focus *focus, Audience *audience,
                            void *context) {
    const Scenario *scenario = run_scenario(judgement->run);
    g_autoptr(Narrator) narrator = narrator_new(scenario);
    g_autoptr(GString) sentence = g_string_new(NULL);
    g_autoptr(GStringChunk) remarks = g_string_chunk_new(1024);
    Gathering gathering = {.audience = audience,
                           .context = context,
                           .narrator = narrator,
                           .sentence = sentence,
                           .remarks = remarks,
                           .follow_up_ms = NEVER};
    g_autoptr(Run) run = run_new(scenario, &(RunOptions){.number = focus->run_number,
                                                         .listener = hear,
                                                         .on_failure = hear_failure,
                                                         .context = &gathering});
    gathering.run = run;
    gathering.chronicle = chronicle_begin(judgement, focus, run);
    play(&gathering);
    return gathering.chronicle;
}

void chronicle_free(Chronicle *chronicle) {
    lanes_clear(&chronicle->lanes);
    tracks_clear(&chronicle->tracks);
    g_free(chronicle);
}

static void append_part(GString *out, uint32_t shown, uint32_t all, const char *noun) {
    if (shown < all)
        g_string_append_printf(out, "%s%s of %s", out->len ? ", " : "", grouped(shown).text,
                               counted(all, noun).text);
}

char *chronicle_scope(const Chronicle *chronicle) {
    g_autoptr(GString) parts = g_string_new(NULL);
    if (chronicle->from_ms > 0 || chronicle->to_ms < run_now(chronicle->judgement->run))
        g_string_printf(parts, "%s to %s", exact_time(chronicle->from_ms).text,
                        exact_time(chronicle->to_ms).text);
    append_part(parts, chronicle->lanes.all.size, scenario_count(chronicle->scenario, KIND_ENGINE), "engine");
    append_part(parts, chronicle->tracks.shown_count, scenario_count(chronicle->scenario, KIND_JOB), "job");
    return parts->len ? g_strdup_printf("That is the whole run. Shown here: %s.", parts->str) : g_strdup("");
}
