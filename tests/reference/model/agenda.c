/* T2 and the language's repeats: an unsorted list of what is due, searched afresh for each step. */
#include "reference/model/state.h"

#include <math.h>

/* In the order in which one line's items go at one instant. */
typedef enum { ITEM_UNDOING, ITEM_ROUND, ITEM_FIRING } ItemKind;

/* A round is a line coming due. It gives rise to firings, which are steps, and to the next round. */
typedef struct {
    ItemKind kind;
    Millis at_ms;
    const Statement *statement;
    Span targets;     /* of the scenario's */
    Stream draws;     /* a round of `random` */
    Millis lasts_ms;  /* a firing; NO_TIME without `for` */
    GArray *undoings; /* an undoing: RefUndo */
} Item;

static void item_free(gpointer data) {
    Item *item = data;
    if (item->undoings) g_array_unref(item->undoings);
    g_free(item);
}

static const Timing *timing_of(const Model *model, const Statement *statement) {
    return &model->scenario->timings.at[statement->timing];
}

static void add(Model *model, Item item) {
    g_ptr_array_add(model->agenda, g_memdup2(&item, sizeof item));
}

static void add_random_round(Model *model, Item round) {
    round.at_ms += stream_duration(&round.draws, &timing_of(model, round.statement)->after);
    add(model, round);
}

static void plan_statement(Model *model, const Statement *statement) {
    const Timing *timing = timing_of(model, statement);
    Item round = {ITEM_ROUND, statement->at_ms, statement, .targets = statement->targets};
    if (statement->form != FORM_RANDOM) {
        add(model, round);
        return;
    }
    for (uint32_t i = 0; i < (timing->together ? MIN(1, statement->targets.count) : statement->targets.count);
         i++) {
        if (!timing->together) round.targets = (Span){statement->targets.first + i, 1};
        round.draws = ref_line_draws(model, timing, model->scenario->targets.at[round.targets.first]);
        add_random_round(model, round);
    }
}

void ref_plan_script(Model *model) {
    model->agenda = g_ptr_array_new_with_free_func(item_free);
    for (uint32_t i = 0; i < model->scenario->statements.count; i++)
        plan_statement(model, &model->scenario->statements.at[i]);
}

static bool comes_before(const Item *a, const Item *b) {
    if (a->at_ms != b->at_ms) return a->at_ms < b->at_ms;
    if (a->statement != b->statement) return a->statement < b->statement;
    if (a->kind != b->kind) return a->kind < b->kind;
    return a->targets.first < b->targets.first;
}

static Event event_of(const Model *model, const Statement *statement) {
    Event event = {.verb = statement->verb, .noticed = statement->noticed};
    if (!statement->details.count) return event;
    const Setting *settings = model->scenario->settings.at + statement->details.first;
    if (settings->key == KEY_ON) {
        event.on_count = settings->value.list.count;
        event.on = event.on_count ? model->scenario->engine_lists.at + settings->value.list.first : NULL;
    } else {
        event.settings = settings;
        event.setting_count = statement->details.count;
    }
    return event;
}

/* This checks `always` lines at the end of every instant in which anything was due. For a figure that drifts
 * with time alone, that is more often than the language promises. */
static void end_instant(Model *model) {
    for (uint32_t i = 0; i < model->scenario->statements.count; i++) {
        const Statement *statement = &model->scenario->statements.at[i];
        if (statement->form == FORM_ALWAYS && statement->at_ms <= model->now_ms) ref_expect(model, statement);
    }
}

static void go_to(Model *model, Millis time_ms) {
    if (time_ms <= model->now_ms) return;
    end_instant(model);
    ref_pass_time(model, time_ms);
}

static void begin_round(Model *model, Item round) {
    const Timing *timing = timing_of(model, round.statement);
    bool is_random = round.statement->form == FORM_RANDOM;
    Item firing = {ITEM_FIRING, round.at_ms, round.statement, round.targets, .lasts_ms = NO_TIME};
    if (timing->lasts.kind != DISTRIBUTION_NONE)
        firing.lasts_ms =
            is_random ? stream_duration(&round.draws, &timing->lasts) : llround(timing->lasts.mean_ms);

    if (timing->stagger_ms == NO_TIME || !round.targets.count) add(model, firing);
    for (uint32_t i = 0; timing->stagger_ms != NO_TIME && i < round.targets.count; i++) {
        firing.at_ms = round.at_ms + i * timing->stagger_ms;
        firing.targets = (Span){round.targets.first + i, 1};
        add(model, firing);
    }

    round.at_ms += is_random ? MAX(firing.lasts_ms, 0) : timing->period_ms;
    if (is_random) add_random_round(model, round);
    else if (round.statement->form == FORM_EVERY) add(model, round);
}

static void fire(Model *model, const Item *item) {
    const Statement *statement = item->statement;
    Event event = event_of(model, statement);
    GArray *undoings = item->lasts_ms == NO_TIME ? NULL : g_array_new(false, false, sizeof(RefUndo));
    ref_begin_step(model);
    for (uint32_t i = 0; i < item->targets.count; i++) {
        Target target = model->scenario->targets.at[item->targets.first + i];
        RefUndo undo = {0};
        if (ref_fire(model, &event, target, statement->form != FORM_RANDOM, undoings ? &undo : NULL) &&
            undoings)
            g_array_append_val(undoings, undo);
    }
    ref_end_step(model);
    if (undoings)
        add(model, (Item){ITEM_UNDOING, item->at_ms + item->lasts_ms, statement, item->targets,
                          .undoings = undoings});
}

/* An undoing that changes nothing is no step, and does not lengthen the run. Gives whether it was one. */
static bool undo(Model *model, const Item *item) {
    Event event = event_of(model, item->statement);
    bool is_step = false;
    for (guint i = 0; i < item->undoings->len; i++) {
        const RefUndo *undoing = &g_array_index(item->undoings, RefUndo, i);
        if (!is_step && ref_undo_has_effect(model, &event, undoing)) {
            is_step = true;
            go_to(model, item->at_ms);
            ref_begin_step(model);
        }
        ref_undo(model, &event, undoing);
    }
    if (is_step) ref_end_step(model);
    return is_step;
}

/* Gives whether that was a step. */
static bool carry_out(Model *model, const Item *item) {
    if (item->kind == ITEM_UNDOING) return undo(model, item);
    go_to(model, item->at_ms);
    bool is_step = item->kind == ITEM_FIRING && item->statement->verb != NO_VERB;
    if (is_step) fire(model, item);
    else if (item->kind == ITEM_ROUND) begin_round(model, *item);
    else if (item->statement->form != FORM_ALWAYS) ref_expect(model, item->statement);
    return is_step;
}

static Item *next_item(const Model *model) {
    Item *next = NULL;
    FOR_EACH (Item, item, model->agenda)
        if (!next || comes_before(item, next)) next = item;
    return next;
}

bool model_step(Model *model, Millis until_ms) {
    for (;;) {
        Item *item = next_item(model);
        Millis timeout_ms = ref_next_timeout(model), finish_ms = ref_next_finish(model);
        Millis due_ms = MIN(MIN(timeout_ms, finish_ms), item ? item->at_ms : NEVER);
        if (due_ms == NEVER || due_ms > until_ms || due_ms > model->end_ms) return false;
        if (!item || due_ms == timeout_ms || due_ms == finish_ms) {
            go_to(model, due_ms);
            if (due_ms == timeout_ms) ref_do_timeouts(model);
            else ref_do_finishes(model);
            return true;
        }
        bool was_step = carry_out(model, item);
        g_ptr_array_remove(model->agenda, item);
        if (was_step) return true;
    }
}

void model_advance(Model *model, Millis until_ms) {
    while (model_step(model, until_ms)) continue;
    if (MIN(until_ms, model->end_ms) < NEVER) go_to(model, MIN(until_ms, model->end_ms));
}

void model_finish(Model *model) {
    model_advance(model, NEVER);
    model->is_finished = true;
    end_instant(model);
}

void model_inject(Model *model, const Event *event, Target target) {
    ref_begin_step(model);
    ref_fire(model, event, target, true, NULL);
    ref_end_step(model);
}

void model_drop_script(Model *model) {
    g_ptr_array_set_size(model->agenda, 0);
    model->is_scripted = false;
    model->end_ms = NEVER;
}
