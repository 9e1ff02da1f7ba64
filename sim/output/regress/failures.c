#include "output/regress/failures.h"

#include "output/escape.h"
#include "output/failed_check.h"
#include "output/figures.h"
#include "output/narrate/narrate.h"
#include "policy/policy.h"
#include "scenario/values.h"

enum { HISTORY_LENGTH = 5 };

/* The last things that happened to one target. */
typedef struct {
    GString *sentences[HISTORY_LENGTH];
    Millis times_ms[HISTORY_LENGTH];
    uint64_t count, shown_at; /* ever, and when it was last printed, plus 1 */
} History;

typedef struct {
    GString *out;
    const Scenario *scenario;
    Narrator *narrator;
    GHashTable *histories; /* by history_key() */
    GHashTable *unshown;   /* from a Check to how many more of its targets to show */
    GString *sentence;
    GString *held; /* what goes under the failures of `statement` and `key`, once they are all out */
    const Statement *statement;
    gpointer key;
} Replay;

/* A group of engines has the whole fleet's history. */
static gpointer history_key(Kind kind, uint32_t id) {
    return GUINT_TO_POINTER(id * KIND_COUNT + kind);
}

static gpointer history_key_of(const Check *check, Target target) {
    bool is_group = MEASURES[check->measure].subject == OF_ENGINE_GROUP;
    return is_group ? history_key(KIND_HUB, 0) : history_key(target.kind, target.id);
}

static void history_free(gpointer data) {
    History *history = data;
    for (uint32_t i = 0; i < MIN(history->count, HISTORY_LENGTH); i++)
        g_string_free(history->sentences[i], TRUE);
    g_free(history);
}

static void history_add(History *history, Millis time_ms, const char *sentence) {
    uint64_t slot = history->count % HISTORY_LENGTH;
    if (history->count++ < HISTORY_LENGTH) history->sentences[slot] = g_string_new(NULL);
    g_string_assign(history->sentences[slot], sentence);
    history->times_ms[slot] = time_ms;
}

static History *find_history(const Replay *replay, Kind kind, uint32_t id) {
    return id == NO_ID ? NULL : g_hash_table_lookup(replay->histories, history_key(kind, id));
}

static void hear(void *context, Run *run, const Happening *happening) {
    Replay *replay = context;
    EngineId left = happening->from == happening->engine ? NO_ID : happening->from;
    History *histories[] = {
        find_history(replay, KIND_JOB, happening->job),
        find_history(replay, KIND_ENGINE, happening->engine),
        find_history(replay, KIND_ENGINE, left),
        find_history(replay, KIND_HUB, happening->engine == NO_ID ? NO_ID : 0),
    };
    GString *sentence = g_string_truncate(replay->sentence, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(histories); i++)
        if (histories[i] && (sentence->len || narrate(replay->narrator, sentence, run, happening)))
            history_add(histories[i], happening->step->time_ms, sentence->str);
}

static void append_history(GString *out, History *history) {
    if (history->shown_at == history->count + 1) return;
    history->shown_at = history->count + 1;
    g_string_append(out, history->count ? "    what last happened to it:\n"
                                        : "    nothing has happened to it yet\n");
    for (uint64_t i = history->count - MIN(history->count, HISTORY_LENGTH); i < history->count; i++) {
        g_autoptr(GString) time = g_string_new(NULL);
        value_append_duration(time, history->times_ms[i % HISTORY_LENGTH]);
        g_string_append_printf(out, "    %9s  %s\n", time->str, history->sentences[i % HISTORY_LENGTH]->str);
    }
}

static void append_source(GString *out, const ScriptLine *line) {
    g_autofree char *text = g_strndup(line->text, line->length);
    g_string_append(out, "    | ");
    append_for_terminal(out, g_strstrip(g_strdelimit(text, "\t", ' ')));
    g_string_append_c(out, '\n');
}

static void release_held(Replay *replay) {
    g_string_append(replay->out, replay->held->str);
    g_string_truncate(replay->held, 0);
}

static void show_failure(void *context, Run *run, const FailedCheck *failure) {
    (void)run;
    Replay *replay = context;
    guint unshown = GPOINTER_TO_UINT(g_hash_table_lookup(replay->unshown, failure->check));
    if (!unshown) return;
    g_hash_table_insert(replay->unshown, (Check *)failure->check, GUINT_TO_POINTER(unshown - 1));

    ScriptLine line = script_line(replay->scenario->script, failure->statement->line);
    gpointer key = history_key_of(failure->check, failure->target);
    if (failure->statement != replay->statement || key != replay->key) {
        release_held(replay);
        if (failure->statement != replay->statement) append_source(replay->held, &line);
        append_history(replay->held, g_hash_table_lookup(replay->histories, key));
        replay->statement = failure->statement;
        replay->key = key;
    }
    GString *out = g_string_append(replay->out, "  ");
    append_for_terminal(out, line.file);
    g_string_append_printf(out, ":%u: at ", line.number);
    value_append_duration(out, failure->time_ms);
    g_string_append(out, ", ");
    append_failed_check(out, replay->scenario, failure);
    g_string_append_c(out, '\n');
}

/* Gives the number of failures that will be left out. */
static uint64_t choose_failures(Replay *replay, const LapseArray *failed) {
    uint64_t left_out = 0;
    ARRAY_FOR_EACH (lapse, *failed) {
        guint shown = (guint)MIN(lapse->target_count, TARGETS_KEPT);
        left_out += lapse->target_count - shown;
        g_hash_table_insert(replay->unshown, (Check *)lapse->check, GUINT_TO_POINTER(shown));
        for (guint i = 0; i < shown; i++)
            g_hash_table_insert(replay->histories, history_key_of(lapse->check, lapse->targets[i]),
                                g_new0(History, 1));
    }
    return left_out;
}

void append_failures(GString *out, const Scenario *scenario, const Way *way, const LapseArray *failed) {
    g_autoptr(Narrator) narrator = narrator_new(scenario);
    g_autoptr(GHashTable) histories = g_hash_table_new_full(NULL, NULL, NULL, history_free);
    g_autoptr(GHashTable) unshown = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) sentence = g_string_new(NULL);
    g_autoptr(GString) held = g_string_new(NULL);
    Replay replay = {out, scenario, narrator, histories, unshown, sentence, .held = held};
    uint64_t left_out = choose_failures(&replay, failed);
    way_run(scenario, way, (RunOptions){.listener = hear, .on_failure = show_failure, .context = &replay},
            NULL);
    release_held(&replay);
    if (!left_out) return;
    g_string_append(out, "  and ");
    append_counted(out, (double)left_out, "more failure\n", "more failures\n");
}

/* `--hub ties=` serves `run` and `explain` too, but a policy that draws its own ties pays it no heed. */
static void append_way_flag(GString *out, const Scenario *scenario, const Way *way) {
    bool is_setting = way->kind == WAY_FIRST || way->kind == WAY_LAST;
    g_string_append(out, is_setting && !POLICIES[scenario->hub.placement]->draws_ties ? " --hub ties="
                                                                                      : " --way ");
    way_append(out, way);
}

void append_mishaps(GString *out, const Scenario *scenario, const Luck *luck, const char *command) {
    ARRAY_FOR_EACH (mishap, luck->mishaps) {
        g_string_append_printf(out, "  if ties go another way:  %s", command);
        append_way_flag(out, scenario, &mishap->way);
        g_string_append_c(out, '\n');
        append_failures(out, scenario, &mishap->way, &mishap->failed);
    }
}

void append_ways_tried(GString *out, const Luck *luck) {
    if (luck->tried_all && luck->tried == 1) {
        g_string_append(out, "no ties");
        return;
    }
    g_string_append(out, luck->tried_all ? "all " : "a sample of ");
    append_grouped(out, (double)luck->tried);
    g_string_append(out,
                    luck->queue_matters ? " ways to break ties and order the queue" : " ways to break ties");
}
