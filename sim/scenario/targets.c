/* From a list of names and patterns to the engines, jobs and sources that it stands for. */
#include "scenario/reader.h"
#include "scenario/values.h"

typedef struct {
    Wanted wanted;
    TargetArray *targets;
} Selection;

const char *kinds_in_words(unsigned kinds) {
    static const char *const WORDS[] = {"nothing",
                                        "engines",
                                        "jobs",
                                        "engines or jobs",
                                        "sources",
                                        "engines or sources",
                                        "jobs or sources",
                                        "engines, jobs or sources"};
    return WORDS[kinds & (ON_ENGINES | ON_JOBS | ON_SOURCES)];
}

static Kind first_kind(unsigned kinds) {
    return (Kind)__builtin_ctz(kinds);
}

static bool fail_quietly(ScriptReader *reader) {
    reader->line_failed = true;
    return false;
}

static bool fail_with_nearest(ScriptReader *reader, const Name *name, const char *cause,
                              const char *nearest) {
    g_autoptr(GString) written = g_string_new(name->form == NAME_LABEL ? "label:" : "");
    value_append_name(written, nearest);
    return reader_fail(reader, name->written, "%s\ndid you mean `%s`?", cause, SHOWN(word_of(written->str)));
}

/* A vast file is searched only in part, so that a bad one is still refused at once. */
static const char *nearest_entry(const Dictionary *dictionary, Word word, unsigned kinds) {
    enum { MOST_TRIED = 100000 };
    Nearest nearest = {.word = word};
    for (uint32_t i = 0; i < MIN(dictionary->entries.count, MOST_TRIED); i++) {
        const DictionaryEntry *entry = &dictionary->entries.at[i];
        if (!kinds || kinds & 1U << (Kind)name_target(entry->value).kind)
            nearest_offer(&nearest, entry->text);
    }
    return nearest.best;
}

static bool fail_unknown(ScriptReader *reader, const Name *name, unsigned kinds) {
    if (reader->names_lost || dictionary_find(&reader->doubtful, name->text) != NO_ID)
        return fail_quietly(reader);
    const char *kind = KIND_NAMES[first_kind(kinds)];
    g_autofree char *cause = (kinds & (kinds - 1)) != 0
                                 ? g_strdup_printf("nothing is named `%s`", SHOWN(name->text))
                                 : g_strdup_printf("there is no %s `%s`", kind, SHOWN(name->text));
    const char *nearest = nearest_entry(&reader->known->names->things, name->text, kinds);
    if (nearest) return fail_with_nearest(reader, name, cause, nearest);
    if (!reader->scenario) return reader_fail(reader, name->written, "%s", cause);
    if (key_named(name->text) != KEY_COUNT || measure_named(name->text) != MEASURE_COUNT ||
        word_is(name->text, "for") || word_is(name->text, "after") || word_is(name->text, "stagger"))
        return reader_fail(reader, name->written, "%s\nif it is a key, write %s=VALUE", cause,
                           SHOWN(name->text));
    return reader_fail(reader, name->written,
                       "%s\ndeclare it with `%s NAME`; a name with spaces needs double quotes", cause, kind);
}

static bool fail_unfit(ScriptReader *reader, const Name *name, unsigned kinds) {
    if (reader->has_empty_range) return true;
    if (reader->names_lost || reader->doubtful.entries.count) return fail_quietly(reader);
    reader->has_unfit_pattern = true;
    if (name->form == NAME_PATTERN)
        return reader_fail(reader, name->written,
                           "no %s fit `%s`\nnames are case sensitive, and `*` stands for any text",
                           kinds_in_words(kinds), SHOWN(name->text));
    g_autofree char *cause = g_strdup_printf("no %s are declared or first joined with the label `%s`",
                                             kinds_in_words(kinds), SHOWN(name->text));
    const Dictionary *labels = &reader->known->names->labels;
    const char *nearest =
        dictionary_find(labels, name->text) == NO_ID ? nearest_entry(labels, name->text, 0) : NULL;
    return nearest ? fail_with_nearest(reader, name, cause, nearest)
                   : reader_fail(reader, name->written, "%s", cause);
}

static inline bool is_of_wanted_kind(Target target, Wanted wanted) {
    return wanted.kinds & 1U << target.kind;
}

static void add_target(ScriptReader *reader, Selection *selection, Target target) {
    IdArray *last_listed = &reader->last_listed[target.kind];
    if (!last_listed->count) ARRAY_RESIZE(*last_listed, scenario_count(reader->known, target.kind));
    bool is_repeat = last_listed->at[target.id] == reader->list_number;
    last_listed->at[target.id] = reader->list_number;
    if (!is_repeat || !(target.from_pattern || selection->wanted.once_each))
        ARRAY_PUSH(*selection->targets, target);
}

static bool select_exact(ScriptReader *reader, const Name *name, Selection *selection) {
    uint32_t value = dictionary_find(&reader->known->names->things, name->text);
    Wanted wanted = selection->wanted;
    if (value == NO_ID) return fail_unknown(reader, name, wanted.kinds);
    Target target = name_target(value);
    if (!is_of_wanted_kind(target, wanted))
        return reader_fail(reader, name->written, "`%s` is %s %s, but `%s` is for %s", SHOWN(name->text),
                           target.kind == KIND_ENGINE ? "an" : "a", KIND_NAMES[target.kind], wanted.taker,
                           kinds_in_words(wanted.kinds));
    add_target(reader, selection, target);
    return true;
}

/* Leaves the ids of one kind that fit in `reader->ids`. */
static void find_fitting(ScriptReader *reader, const Name *name, Kind kind) {
    const Scenario *known = reader->known;
    reader->ids.count = 0;
    if (name->form == NAME_PATTERN) {
        reader->pattern_work += patterns_find(&reader->patterns[kind], known, kind, name->text, &reader->ids);
        return;
    }
    LabelId label = dictionary_find(&known->names->labels, name->text);
    if (label == NO_ID || kind == KIND_SOURCE) return;
    HolderSearch search = holders_search(&reader->holders[kind], known, kind, (LabelList){&label, 1});
    for (Span run; holders_next(&search, &run);)
        for (uint32_t i = 0; i < run.count; i++) ARRAY_PUSH(reader->ids, run.first + i);
}

static bool select_fitting(ScriptReader *reader, const Name *name, Selection *selection) {
    for (unsigned kinds = selection->wanted.kinds; kinds; kinds &= kinds - 1) {
        find_fitting(reader, name, first_kind(kinds));
        if (reader->pattern_work > MAX_PATTERN_WORK)
            return reader_fail_limit(reader, name->written,
                                     "characters that a file's patterns may be tried on", MAX_PATTERN_WORK);
        if (!reader->ids.count) continue;
        reader->fitted_names += reader->ids.count;
        if (reader->fitted_names > MAX_FITTED_NAMES)
            return reader_fail_limit(reader, name->written, "names that a file's patterns may stand for",
                                     MAX_FITTED_NAMES);
        ARRAY_FOR_EACH (id, reader->ids) {
            Target target = target_of(first_kind(kinds), *id);
            target.from_pattern = true;
            add_target(reader, selection, target);
        }
        return true;
    }
    return fail_unfit(reader, name, selection->wanted.kinds);
}

static bool select_name(ScriptReader *reader, const Name *name, void *selection) {
    return (name->form == NAME_EXACT ? select_exact : select_fitting)(reader, name, selection);
}

bool select_targets(ScriptReader *reader, Word list, Wanted wanted, TargetArray *targets) {
    /* Most lines name one thing. */
    uint32_t value = list.marks ? NO_ID : dictionary_find(&reader->known->names->things, list);
    if (value != NO_ID && is_of_wanted_kind(name_target(value), wanted)) {
        ARRAY_PUSH(*targets, name_target(value));
        return true;
    }
    reader->list_number++;
    return visit_names(reader, list, select_name, &(Selection){wanted, targets});
}

typedef enum { USE_TARGETS, USE_DISTINCT_TARGETS, USE_ENGINES, USE_ASCENDING_ENGINES } ListUse;

/* Where the span of a list that may be long is remembered, so that it is stored once however many lines have
 * it; NULL for any other list. A span that is not known yet begins at NO_ID. */
static Span *memory_of(ScriptReader *reader, Word list, ListUse use, unsigned kinds) {
    if (!(list.marks & (MARK_BRACE | MARK_STAR | MARK_COLON | MARK_DOLLAR))) return NULL;
    GString *text = g_string_truncate(reader->list_text, 0);
    g_string_append_c(text, (char)('0' + use));
    g_string_append_c(text, (char)('0' + kinds));
    g_string_append_len(text, list.at, list.length);
    DictionaryEntry *entry = dictionary_enter(&reader->list_texts, (Word){text->str, (uint32_t)text->len, 0});
    if (entry->value == NO_ID) {
        entry->value = reader->lists.count;
        ARRAY_PUSH(reader->lists, (Span){NO_ID, 0});
    }
    return &reader->lists.at[entry->value];
}

bool read_targets(ScriptReader *reader, Word list, Wanted wanted, Span *targets) {
    Span *memory =
        memory_of(reader, list, wanted.once_each ? USE_DISTINCT_TARGETS : USE_TARGETS, wanted.kinds);
    if (memory && memory->first != NO_ID) {
        *targets = *memory;
        return true;
    }
    TargetArray *all = &reader->scenario->targets;
    uint32_t first = all->count;
    if (!select_targets(reader, list, wanted, all)) return false;
    *targets = (Span){first, all->count - first};
    if (memory) *memory = *targets;
    return true;
}

bool read_engine_list(ScriptReader *reader, Word list, const char *key, bool ascending, Span *engines) {
    Span *memory = memory_of(reader, list, ascending ? USE_ASCENDING_ENGINES : USE_ENGINES, ON_ENGINES);
    if (memory && memory->first != NO_ID) {
        *engines = *memory;
        return true;
    }
    reader->listed.count = 0;
    if (!word_is(list, "none") &&
        !select_targets(reader, list, (Wanted){ON_ENGINES, key, true}, &reader->listed))
        return false;
    reader->ids.count = 0;
    ARRAY_FOR_EACH (target, reader->listed) ARRAY_PUSH(reader->ids, target->id);
    if (ascending) ids_sort(&reader->ids);
    *engines = (Span){reader->scenario->engine_lists.count, reader->ids.count};
    ARRAY_FOR_EACH (id, reader->ids) ARRAY_PUSH(reader->scenario->engine_lists, *id);
    if (memory) *memory = *engines;
    return true;
}
