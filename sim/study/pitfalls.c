#include "base/bits.h"
#include "study/pitfall_search.h"

#include <stdlib.h>

void pitfall_note(PitfallSearch *search, Finding finding) {
    uint32_t latest = search->latest[finding.pitfall];
    if (latest && search->findings.at[latest - 1].line == finding.line) {
        search->findings.at[latest - 1].alike += 1 + finding.alike;
        return;
    }
    ARRAY_PUSH(search->findings, finding);
    search->latest[finding.pitfall] = search->findings.count;
}

uint32_t pitfall_matching(PitfallSearch *search, LabelSetId labels, uint32_t enough) {
    if (labels >= search->matching.count) ARRAY_RESIZE(search->matching, labels + 1);
    PartialCount *tally = &search->matching.at[labels];
    if (tally->is_all || tally->count >= enough) return tally->count;
    enough = MAX(enough, 2 * tally->count);
    LabelList list = label_sets_list(&search->label_sets, labels);
    tally->count =
        holders_count(holders_search(&search->engines, search->scenario, KIND_ENGINE, list), enough);
    tally->is_all = tally->count < enough;
    return tally->count;
}

uint32_t pitfall_may_come_to_match(const PitfallSearch *search, LabelList labels) {
    uint32_t count = 0, engines = scenario_count(search->scenario, KIND_ENGINE);
    for (uint32_t i = 0; i < labels.count; i++) count = MIN(count + search->given.at[labels.at[i]], engines);
    return count;
}

static void note_given_labels(PitfallSearch *search, const Setting *setting, uint32_t targets) {
    LabelList labels = label_sets_list(&search->label_sets, (LabelSetId)setting->value.whole);
    for (uint32_t i = 0; i < labels.count; i++) {
        uint32_t *given = &search->given.at[labels.at[i]];
        *given = MIN(*given + targets, scenario_count(search->scenario, KIND_ENGINE));
    }
}

/* Whether the line only gives new engines the settings that they are declared with. */
static bool is_first_join(const Scenario *scenario, const Statement *statement) {
    if (statement->verb != VERB_JOIN) return false;
    for (uint32_t i = 0; i < statement->targets.count; i++) {
        EngineId engine = statement_target(scenario, statement, i).id;
        if (!scenario->joins_later.at[engine] ||
            scenario->declared[KIND_ENGINE].at[engine].line != statement->line)
            return false;
    }
    return true;
}

/* `marked`, by a list's place in `targets`, spares going through a shared list again for the same keys. */
static void note_changes(PitfallSearch *search, const Statement *statement, uint64_t *marked) {
    const Scenario *scenario = search->scenario;
    uint64_t keys = 0;
    for (uint32_t i = 0; i < statement->details.count; i++) {
        const Setting *setting = statement_setting(scenario, statement, i);
        keys |= bit_at(setting->key);
        if (setting->key == KEY_LABELS && setting->operation != SETTING_REMOVE &&
            statement->verb != VERB_EDIT)
            note_given_labels(search, setting, statement->targets.count);
    }
    if (!(keys & ~marked[statement->targets.first])) return;
    if (statement->targets.count > 1) marked[statement->targets.first] |= keys;
    for (uint32_t i = 0; i < statement->targets.count; i++) {
        Target target = statement_target(scenario, statement, i);
        search->changed[target.kind].at[target.id] |= keys;
    }
}

static void survey(PitfallSearch *search) {
    const Scenario *scenario = search->scenario;
    for (uint32_t i = 0; i < scenario->engine_settings.count; i++) {
        LabelList labels = label_sets_list(&search->label_sets, scenario->engine_settings.at[i].labels);
        for (uint32_t j = 0; j < labels.count; j++) search->held.at[labels.at[j]] = true;
    }
    g_autofree uint64_t *marked = g_new0(uint64_t, scenario->targets.count + 1);
    ARRAY_FOR_EACH (statement, scenario->statements) {
        if (statement->verb == NO_VERB || !statement->targets.count) continue;
        if (scenario->end_ms != NO_TIME && statement->at_ms > scenario->end_ms)
            pitfall_note(search, (Finding){PITFALL_AFTER_END, .line = statement->line});
        if (statement->details.count && !is_first_join(scenario, statement))
            note_changes(search, statement, marked);
    }
}

/* An engine's registration, as far as the `at` lines show it. */
typedef struct {
    Millis registered_ms; /* it is registered at any time after this */
    bool in_doubt;        /* a repeated or staggered line makes it leave */
} Registration;

static bool is_at_once(const Scenario *scenario, const Statement *statement) {
    return statement->form == FORM_AT && scenario->timings.at[statement->timing].stagger_ms == NO_TIME;
}

static void follow_registration(PitfallSearch *search, const Statement *statement, Registration *engines) {
    const Scenario *scenario = search->scenario;
    Distribution lasts = scenario->timings.at[statement->timing].lasts;
    Millis back_ms = lasts.kind ? statement->at_ms + (Millis)lasts.mean_ms : NEVER;
    for (uint32_t i = 0; i < statement->targets.count; i++) {
        Target target = statement_target(scenario, statement, i);
        Registration *engine = &engines[target.id];
        bool registered = engine->registered_ms < statement->at_ms;
        if (statement->verb == VERB_LEAVE) {
            engine->registered_ms = registered ? back_ms : MAX(engine->registered_ms, back_ms);
            continue;
        }
        if (registered && !engine->in_doubt && !target.from_pattern)
            pitfall_note(search, (Finding){PITFALL_STILL_REGISTERED, statement->line, .target = target});
        engine->registered_ms = NO_TIME;
    }
}

static void find_needless_joins(PitfallSearch *search) {
    const Scenario *scenario = search->scenario;
    uint32_t count = scenario_count(scenario, KIND_ENGINE);
    g_autofree Registration *engines = g_new0(Registration, count + 1);
    for (EngineId id = 0; id < count; id++)
        engines[id].registered_ms = scenario->joins_later.at[id] ? NEVER : NO_TIME;
    bool any_named = false;
    for (uint32_t i = 0, seen = NO_ID; i < scenario->statements.count; i++) {
        const Statement *statement = &scenario->statements.at[i];
        if (statement->verb == VERB_LEAVE && !is_at_once(scenario, statement))
            for (uint32_t j = 0; j < statement->targets.count; j++)
                engines[statement_target(scenario, statement, j).id].in_doubt = true;
        if (statement->verb != VERB_JOIN || any_named || statement->targets.first == seen) continue;
        seen = statement->targets.count ? statement->targets.first : seen;
        for (uint32_t j = 0; j < statement->targets.count; j++)
            any_named |= !statement_target(scenario, statement, j).from_pattern;
    }
    for (uint32_t i = 0; any_named && i < scenario->schedule.count; i++) {
        const Statement *statement = &scenario->statements.at[scenario->schedule.at[i]];
        if ((statement->verb == VERB_JOIN || statement->verb == VERB_LEAVE) &&
            is_at_once(scenario, statement))
            follow_registration(search, statement, engines);
    }
}

static int compare_findings(const void *left, const void *right) {
    const Finding *a = left, *b = right;
    if (a->line != b->line) return a->line < b->line ? -1 : 1;
    if (a->pitfall != b->pitfall) return a->pitfall < b->pitfall ? -1 : 1;
    return (a->label > b->label) - (a->label < b->label);
}

Findings pitfalls_find(const Scenario *scenario) {
    PitfallSearch search = {.scenario = scenario};
    label_sets_init(&search.label_sets, &search.arrays, &scenario->label_sets);
    ARRAY_ENROL(&search.arrays, search.matching, 0);
    ARRAY_ENROL(&search.arrays, search.held, scenario->label_names.count);
    ARRAY_ENROL(&search.arrays, search.given, scenario->label_names.count);
    for (unsigned kind = 0; kind < NAMED_KINDS; kind++)
        ARRAY_ENROL(&search.arrays, search.changed[kind], scenario_count(scenario, kind));

    survey(&search);
    find_job_pitfalls(&search);
    find_lack_of_room(&search);
    find_needless_joins(&search);

    array_set_free(&search.arrays);
    holders_clear(&search.engines);
    g_clear_pointer(&search.folded, g_hash_table_unref);
    if (search.findings.count)
        qsort(search.findings.at, search.findings.count, sizeof(Finding), compare_findings);
    return search.findings;
}
