/* Changing keys, and `for=`: what is undone, and how spells overlap. */
#include "reference/model/state.h"

#include <math.h>

RefSpell *ref_spell(Model *model, Target target, Key key) {
    if (!(KEYS[key].set_on & 1U << target.kind)) return NULL;
    if (target.kind == KIND_ENGINE) return &model->engines[target.id].spells[key];
    if (target.kind == KIND_JOB) return &model->jobs[target.id].spells[key];
    return &model->sources[target.id].rate_spell;
}

void ref_spell_cancel(RefSpell *spell) {
    spell->open = 0;
    spell->era++;
}

static void *settings_of(Model *model, Target target) {
    if (target.kind == KIND_ENGINE) return &model->engines[target.id].settings;
    if (target.kind == KIND_JOB) return &model->jobs[target.id].settings;
    return &model->sources[target.id].settings;
}

static LabelMask *labels_of(Model *model, Target target) {
    return target.kind == KIND_ENGINE ? &model->engines[target.id].labels : &model->jobs[target.id].labels;
}

static void put(Model *model, Target target, const Setting *setting) {
    Value value = setting->value;
    if (setting->key == KEY_LABELS) {
        LabelMask given = label_mask(&model->scenario->label_sets, (LabelSetId)value.whole);
        LabelMask *labels = labels_of(model, target);
        if (setting->operation == SETTING_ASSIGN) *labels = given;
        else if (setting->operation == SETTING_ADD) *labels |= given;
        else *labels &= ~given;
        return;
    }
    if (setting->key == KEY_RATE) value.real *= model->hub.growth;
    if (target.kind == KIND_JOB && (setting->key == KEY_CPU || setting->key == KEY_MEMORY))
        value.whole = llround((double)value.whole * model->hub.growth);
    settings_put(settings_of(model, target), target.kind, setting->key, value);
}

bool ref_gives(const Event *event, Key key) {
    for (uint32_t i = 0; i < event->setting_count; i++)
        if (event->settings[i].key == key) return true;
    return false;
}

void ref_change(Model *model, Target target, const Event *event, bool is_spell) {
    for (Key key = 0; key < KEY_COUNT; key++) {
        RefSpell *spell = ref_gives(event, key) ? ref_spell(model, target, key) : NULL;
        if (!spell) continue;
        if (!is_spell) ref_spell_cancel(spell);
        else if (spell->open++) continue;
        else if (key == KEY_LABELS) spell->labels_before = *labels_of(model, target);
        else spell->before = settings_get(settings_of(model, target), target.kind, key);
    }
    for (uint32_t i = 0; i < event->setting_count; i++) put(model, target, &event->settings[i]);
}

static bool set_keys(Model *model, const Event *event, Target target, RefUndo *undo) {
    if (target.kind == KIND_ENGINE && model->engines[target.id].condition == ENGINE_UNREGISTERED)
        return false;
    ref_change(model, target, event, undo != NULL);
    for (Key key = 0; undo && key < KEY_COUNT; key++)
        if (ref_gives(event, key)) undo->eras[key] = ref_spell(model, target, key)->era;
    return true;
}

static bool silence(Model *model, const Event *event, RefEngine *engine, RefUndo *undo) {
    bool in_spell = engine->silence.open > 0;
    if (!ref_engine_event(model, engine, event) && !in_spell) return false;
    if (event->noticed && !engine->unresponsive) engine->timeout_at_ms = model->now_ms;
    if (undo) {
        engine->silence.open++;
        undo->silence_era = engine->silence.era;
    } else {
        ref_spell_cancel(&engine->silence);
    }
    return true;
}

/* `undo` is NULL for an event without `for`. */
bool ref_fire(Model *model, const Event *event, Target target, bool may_warn, RefUndo *undo) {
    if (undo) undo->target = target;
    bool applied = event->verb == VERB_SET      ? set_keys(model, event, target, undo)
                   : verb_silences(event->verb) ? silence(model, event, &model->engines[target.id], undo)
                                                : ref_apply(model, event, target);
    if (!applied && may_warn && !target.from_pattern)
        ref_warn(model, WARNING_REFUSED, target.kind == KIND_JOB ? &model->jobs[target.id] : NULL, NO_ID);
    return applied;
}

static bool is_last_of(const RefSpell *spell, uint32_t era) {
    return spell->era == era && spell->open == 1;
}

bool ref_undo_has_effect(Model *model, const Event *event, const RefUndo *undo) {
    uint32_t id = undo->target.id;
    switch (event->verb) {
    case VERB_LEAVE: return model->engines[id].condition == ENGINE_UNREGISTERED;
    case VERB_START: return model->jobs[id].wanted;
    case VERB_STOP: return ref_status(model, &model->jobs[id]) == STATUS_INACTIVE;
    case VERB_SET:
        for (Key key = 0; key < KEY_COUNT; key++)
            if (ref_gives(event, key) && is_last_of(ref_spell(model, undo->target, key), undo->eras[key]))
                return true;
        return false;
    default: return is_last_of(&model->engines[id].silence, undo->silence_era);
    }
}

/* Gives whether it was the last to end. */
static bool end_spell(RefSpell *spell, uint32_t era) {
    return spell->era == era && --spell->open == 0;
}

static void restore_keys(Model *model, const Event *event, const RefUndo *undo) {
    Target target = undo->target;
    for (Key key = 0; key < KEY_COUNT; key++) {
        RefSpell *spell = ref_gives(event, key) ? ref_spell(model, target, key) : NULL;
        if (!spell || !end_spell(spell, undo->eras[key])) continue;
        if (key == KEY_LABELS) *labels_of(model, target) = spell->labels_before;
        else settings_put(settings_of(model, target), target.kind, key, spell->before);
    }
}

void ref_undo(Model *model, const Event *event, const RefUndo *undo) {
    if (event->verb == VERB_SET) restore_keys(model, event, undo);
    else if (!verb_silences(event->verb) ||
             end_spell(&model->engines[undo->target.id].silence, undo->silence_era))
        ref_apply(model, &(Event){.verb = VERBS[event->verb].undone_by}, undo->target);
}
