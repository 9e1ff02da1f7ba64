/* `key=value`, as the table of keys has it. */
#include "base/bits.h"
#include "scenario/literals.h"
#include "scenario/reader.h"
#include "scenario/values.h"

bool next_argument(ScriptReader *reader, Argument *argument) {
    while (!scan_at_end(&reader->cursor) && !(reader->line_failed && reader_is_done(reader, reader->line))) {
        *argument = scan_argument(&reader->cursor);
        /* After a problem, a lone word is most likely the rest of it: `for=5 min`. */
        if (argument->sign != NO_SIGN || !reader->line_failed) return true;
    }
    return false;
}

bool require_value(ScriptReader *reader, const Argument *argument) {
    Word key = argument->key;
    if (argument->value.length) return true;
    if (argument->sign != NO_SIGN || key_named(key) != KEY_COUNT || measure_named(key) != MEASURE_COUNT)
        return reader_fail(reader, key, "`%s` has no value\nwrite %s=VALUE", SHOWN(key), SHOWN(key));
    if (key.length > 1 && key.at[0] == '/' && key.at[1] == '/')
        return reader_fail(reader, key, "`//` does not begin a comment\nuse `#`");
    if (key.length && strchr("%/", key.at[0]))
        return reader_fail(reader, key, "`%s` stands apart from its number\nremove the space", SHOWN(key));
    return reader_fail(
        reader, key,
        "expected KEY=VALUE here, not `%s`\n"
        "names go before the keys, a list has commas, and a value with spaces needs double quotes",
        SHOWN(key));
}

bool read_scalar(ScriptReader *reader, Word *word) {
    if (!word->marks) return true;
    if (!substitute_param(reader, word)) return false;
    if (word->marks & MARK_QUOTE && word->length > 2 && word->at[0] == '"' && word_end(*word)[-1] == '"')
        *word = word_between(word->at + 1, word_end(*word) - 1);
    return true;
}

bool read_duration(ScriptReader *reader, Word word, Millis *duration_ms) {
    return read_scalar(reader, &word) && reader_accept(reader, word, literal_duration(word, duration_ms));
}

static bool add_label(ScriptReader *reader, const Name *name, void *unused) {
    (void)unused;
    if (name->form != NAME_EXACT)
        return reader_fail(reader, name->written,
                           "a label cannot be a pattern\nif that is its name, put it in double quotes");
    Scenario *scenario = reader->scenario;
    DictionaryEntry *entry = dictionary_enter(&scenario->names->labels, name->text);
    if (entry->value == NO_ID) {
        if (scenario->label_names.count == MAX_NAMES)
            return reader_fail_limit(reader, name->written, "labels", MAX_NAMES);
        entry->value = scenario->label_names.count;
        ARRAY_PUSH(scenario->label_names, entry->text);
    }
    ARRAY_PUSH(reader->label_ids, entry->value);
    return true;
}

static bool read_labels(ScriptReader *reader, Word list, int64_t *set) {
    reader->label_ids.count = 0;
    if (!word_is(list, "none") && !visit_names(reader, list, add_label, NULL)) return false;
    *set = label_sets_intern(&reader->scenario->label_sets, &reader->label_ids);
    return true;
}

static bool read_source_name(ScriptReader *reader, Word word, int64_t *source) {
    reader->listed.count = 0;
    if (!word_is(word, "none") &&
        !select_targets(reader, word, (Wanted){ON_SOURCES, "source=", true}, &reader->listed))
        return false;
    *source = reader->listed.count ? reader->listed.at[0].id : NO_ID;
    return reader->listed.count <= 1 ||
           reader_fail(reader, word, "a job reads one source\ndeclare a job for each");
}

static bool read_job_duration(ScriptReader *reader, Word word, int64_t *place) {
    Distribution distribution;
    *place = NO_ID;
    if (!read_scalar(reader, &word)) return false;
    if (word_is(word, "none")) return true;
    if (!read_distribution(reader, word, &distribution)) return false;
    *place = reader->scenario->durations.count;
    ARRAY_PUSH(reader->scenario->durations, distribution);
    return true;
}

static bool fail_bounds(ScriptReader *reader, Word word, const KeyInfo *key, bool too_low) {
    int64_t bound = too_low ? key->least : key->most;
    g_autoptr(GString) text = g_string_new(NULL);
    if (key->type == VALUE_PERCENT) value_append_percent(text, bound);
    else if (key->type == VALUE_DURATION) value_append_duration(text, bound);
    else g_string_append(text, GROUPED(bound));
    if (!too_low) return reader_fail(reader, word, "`%s` has a limit of %s", key->name, text->str);
    if (key->type == VALUE_INSTANCES) g_string_append(text, "\nor write -1, for every available engine");
    if (key->type == VALUE_RETRIES) g_string_append(text, "\nor write `unlimited`");
    return reader_fail(reader, word, "`%s` must be at least %s", key->name, text->str);
}

static bool read_value(ScriptReader *reader, Word word, const KeyInfo *key, Value *value) {
    switch (key->type) {
    case VALUE_LABELS: return read_labels(reader, word, &value->whole);
    case VALUE_SOURCE: return read_source_name(reader, word, &value->whole);
    case VALUE_DISTRIBUTION: return read_job_duration(reader, word, &value->whole);
    case VALUE_ENGINES: return read_engine_list(reader, word, "on=", false, &value->list);
    default: break;
    }
    if (!read_scalar(reader, &word) ||
        !reader_accept(reader, word, literal_value(word, key->type, key->words, value)))
        return false;
    /* Only AUTO_SCALE and UNLIMITED are negative. */
    if (!key->most || value->whole < 0 || (value->whole >= key->least && value->whole <= key->most))
        return true;
    return fail_bounds(reader, word, key, value->whole < key->least);
}

/* Where a key that this statement does not take belongs. */
static const char *home_of(Key key, const KeyRules *rules) {
    const Field *fields = KEYS[key].fields;
    if (fields[KIND_HUB].size) return "it goes on a `hub` line";
    if (key == KEY_ON) return "it is for `start`, `fail` and a local `source`";
    if (key == KEY_SOURCE) return "a job's source is fixed on its `job` line";
    if (fields[KIND_SOURCE].size) return "it goes on a `source` line";
    if (fields[KIND_ENGINE].size && fields[KIND_JOB].size) return "it is a key of engines and jobs";
    if (fields[KIND_ENGINE].size) return "it is a key of engines";
    return strcmp(rules->statement, "set") == 0 ? "change it with `edit`, which restarts the job"
                                                : "it is a key of jobs";
}

static bool fail_key(ScriptReader *reader, Word word, Key key, const KeyRules *rules) {
    if (key != KEY_COUNT)
        return reader_fail(reader, word, "`%s` takes no `%s`\n%s", rules->statement, KEYS[key].name,
                           home_of(key, rules));
    g_autoptr(GPtrArray) choices = g_ptr_array_new_null_terminated(KEY_COUNT, NULL, TRUE);
    for (KeySet keys = rules->allowed; keys; keys &= keys - 1)
        g_ptr_array_add(choices, (char *)KEYS[bits_lowest(keys)].name);
    for (size_t i = 0; rules->others && rules->others[i]; i++)
        g_ptr_array_add(choices, (char *)rules->others[i]);
    return reader_fail_among(reader, word, "key", (const char *const *)choices->pdata);
}

static bool read_operation(ScriptReader *reader, const Argument *argument, KeyRules *rules,
                           Setting *setting) {
    const char *name = KEYS[setting->key].name;
    if (argument->sign == SIGN_EQUAL) {
        bool repeated = rules->seen & bit_at(setting->key);
        rules->seen |= bit_at(setting->key);
        return !repeated ||
               reader_fail(reader, argument->key, "`%s` is given twice\n%s", name,
                           setting->key == KEY_LABELS ? "list them together: labels=a,b" : "remove one");
    }
    setting->operation = argument->sign == SIGN_ADD ? SETTING_ADD : SETTING_REMOVE;
    if (argument->sign < SIGN_ADD)
        return reader_fail(reader, argument->key, "only `expect` compares\nwrite %s=VALUE", name);
    if (setting->key != KEY_LABELS || !rules->changes_labels)
        return reader_fail(reader, argument->key,
                           "`+=` and `-=` are for `labels`, in `set`, `edit` and `join`\nwrite %s=VALUE",
                           name);
    return true;
}

bool read_setting(ScriptReader *reader, const Argument *argument, KeyRules *rules, Setting *setting) {
    *setting = (Setting){.key = key_named(argument->key), .operation = SETTING_ASSIGN};
    if (argument->sign != NO_SIGN && !(rules->allowed & bit_at(setting->key)))
        return fail_key(reader, argument->key, setting->key, rules);
    return require_value(reader, argument) && read_operation(reader, argument, rules, setting) &&
           read_value(reader, argument->value, &KEYS[setting->key], &setting->value);
}
