/* T2 and the language's repeats: an unsorted list of what is due, searched afresh for each step. */
#include "reference/model/state.h"

#include <math.h>

typedef struct {
    Millis at_ms;
    const Statement *statement;
    Span targets;     /* of the scenario's */
    bool undoes;      /* as opposed to firing */
    GArray *undoings; /* RefUndo */
    Stream draws;     /* `random` */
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

static void add_random_firing(Model *model, const Statement *statement, Span targets, Stream draws) {
    Millis wait_ms = stream_duration(&draws, &timing_of(model, statement)->after);
    add(model, (Item){model->now_ms + wait_ms, statement, targets, .draws = draws});
}

static void plan_statement(Model *model, const Statement *statement) {
    const Timing *timing = timing_of(model, statement);
    Span all = statement->targets;
    bool is_random = statement->form == FORM_RANDOM;
    if (is_random && timing->together)
        add_random_firing(model, statement, all, ref_line_draws(model, timing, NULL));
    else if (!is_random && timing->stagger_ms == NO_TIME)
        add(model, (Item){statement->at_ms, statement, all, .undoes = false});
    else
        for (uint32_t i = 0; i < all.count; i++) {
            Span one = {all.first + i, 1};
            const Target *target = &model->scenario->targets.at[one.first];
            if (is_random) add_random_firing(model, statement, one, ref_line_draws(model, timing, target));
            else
                add(model,
                    (Item){statement->at_ms + i * timing->stagger_ms, statement, one, .undoes = false});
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
    if (a->undoes != b->undoes) return a->undoes;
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

/* Such an item is no step, and does not lengthen the run. */
static bool has_nothing_to_undo(Model *model, const Item *item) {
    if (!item->undoes) return false;
    Event event = event_of(model, item->statement);
    for (guint i = 0; i < item->undoings->len; i++)
        if (!ref_undo_is_cancelled(model, &event, &g_array_index(item->undoings, RefUndo, i))) return false;
    return true;
}

static void fire(Model *model, Item *item) {
    const Statement *statement = item->statement;
    const Timing *timing = timing_of(model, statement);
    Event event = event_of(model, statement);
    bool is_random = statement->form == FORM_RANDOM;
    GArray *undoings =
        timing->lasts.kind == DISTRIBUTION_NONE ? NULL : g_array_new(false, false, sizeof(RefUndo));

    ref_begin_step(model, STEP_EVENT, statement->line);
    for (uint32_t i = 0; i < item->targets.count; i++) {
        Target target = model->scenario->targets.at[item->targets.first + i];
        RefUndo undo = {0};
        if (ref_fire(model, &event, target, !is_random, undoings ? &undo : NULL) && undoings)
            g_array_append_val(undoings, undo);
    }
    ref_end_step(model);

    if (undoings) {
        Millis lasts_ms =
            is_random ? stream_duration(&item->draws, &timing->lasts) : llround(timing->lasts.mean_ms);
        add(model, (Item){model->now_ms + lasts_ms, statement, item->targets, true, undoings, item->draws});
    } else if (is_random) {
        add_random_firing(model, statement, item->targets, item->draws);
    }
}

static void undo(Model *model, const Item *item) {
    Event event = event_of(model, item->statement);
    ref_begin_step(model, STEP_UNDOING, item->statement->line);
    for (guint i = 0; i < item->undoings->len; i++)
        ref_undo(model, &event, &g_array_index(item->undoings, RefUndo, i));
    ref_end_step(model);
}

/* Gives whether that was a step. */
static bool carry_out(Model *model, Item *item) {
    const Statement *statement = item->statement;
    bool is_step = statement->verb != NO_VERB && !has_nothing_to_undo(model, item);
    if (is_step && item->undoes) undo(model, item);
    else if (is_step) fire(model, item);
    else if (statement->verb == NO_VERB && statement->form != FORM_ALWAYS) ref_expect(model, statement);

    if (statement->form == FORM_RANDOM && item->undoes)
        add_random_firing(model, statement, item->targets, item->draws);
    if (statement->form == FORM_EVERY && !item->undoes)
        add(model, (Item){item->at_ms + timing_of(model, statement)->period_ms, statement, item->targets,
                          .undoes = false});
    g_ptr_array_remove(model->agenda, item);
    return is_step;
}

static Item *next_item(Model *model) {
    Item *next = NULL;
    FOR_EACH (Item, item, model->agenda) {
        if (item->statement->form != FORM_RANDOM && has_nothing_to_undo(model, item)) continue;
        if (!next || comes_before(item, next)) next = item;
    }
    return next;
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

bool model_step(Model *model) {
    Millis end_ms = model->scenario->end_ms == NO_TIME ? NEVER - 1 : model->scenario->end_ms;
    for (;;) {
        Item *item = next_item(model);
        Millis timeout_ms = ref_next_timeout(model), finish_ms = ref_next_finish(model);
        Millis due_ms = MIN(MIN(timeout_ms, finish_ms), item ? item->at_ms : NEVER);
        if (due_ms > end_ms) return false;
        go_to(model, due_ms);
        if (due_ms == timeout_ms) ref_do_timeouts(model);
        else if (due_ms == finish_ms) ref_do_finishes(model);
        else if (item && !carry_out(model, item)) continue;
        return true;
    }
}

void model_finish(Model *model) {
    while (model_step(model)) continue;
    go_to(model, model->scenario->end_ms);
    end_instant(model);
}
