/* `hub`, `end`, `engine`, `job` and `source`, and the engines that `join` brings in. */
#include "base/bits.h"
#include "scenario/literals.h"
#include "scenario/reader.h"

/* Applies the rest of the line to the settings of one kind. `words`, by Key, gets each value as written. */
static void read_keys(ScriptReader *reader, Kind kind, void *settings, Word words[KEY_COUNT]) {
    Scenario *scenario = reader->scenario;
    if (scan_at_end(&reader->cursor)) return;
    KeyRules rules = {.statement = KIND_NAMES[kind], .allowed = reader->declared_keys[kind]};
    for (Argument argument; next_argument(reader, &argument);) {
        Setting setting;
        if (!read_setting(reader, &argument, &rules, &setting)) continue;
        settings_apply(settings, kind, &setting, &scenario->label_sets, scenario->hub.growth);
        if (words) words[setting.key] = argument.value;
    }
}

/* hub = "hub" (key "=" value)* */
void read_hub_keys(ScriptReader *reader) {
    Word words[KEY_COUNT] = {0};
    read_keys(reader, KIND_HUB, &reader->scenario->hub, words);
    reader->ties_given |= words[KEY_TIES].length > 0;
}

/* end = "end" time */
void read_end(ScriptReader *reader) {
    Word time = scan_value(&reader->cursor);
    if (word_is(time, "at")) time = scan_value(&reader->cursor);
    Millis end_ms;
    LineId earlier = reader->end_line;
    if (earlier == NO_ID) reader->end_line = reader->line;
    if (!time.length)
        reader_fail(reader, reader_statement(reader), "`end` needs a time\nwrite it like `end 30d`");
    else if (!read_duration(reader, time, &end_ms)) return;
    else if (!scan_at_end(&reader->cursor))
        reader_fail(reader, scan_word(&reader->cursor),
                    "`end` takes one time\nwrite it with no spaces, like 1h30m");
    else if (earlier == NO_ID) reader->scenario->end_ms = end_ms;
    else if (end_ms != reader->scenario->end_ms)
        reader_fail(reader, reader_statement(reader), "there is already an `end`, on %s\nremove one",
                    reader_place_of(reader, earlier).text);
}

typedef struct {
    Kind kind;
    uint32_t settings;
    bool joins;
    uint32_t named, added; /* so far on the line */
} Declaring;

/* `engine a labels prod` would otherwise declare three engines. */
static bool is_stray_key(const Name *name, Kind kind) {
    Word word = name->written;
    if (word.marks & (MARK_QUOTE | MARK_BRACE)) return false;
    const char *colon = word.marks & MARK_COLON ? memchr(word.at, ':', word.length) : NULL;
    Key key = key_named(colon ? word_between(word.at, colon) : word);
    return key != KEY_COUNT && KEYS[key].fields[kind].size;
}

static bool declare_again(ScriptReader *reader, const Name *name, Target known, Declaring *declaring) {
    Scenario *scenario = reader->scenario;
    Declaration *declaration = &scenario->declared[known.kind].at[known.id];
    if (declaring->joins) return true; /* whatever is wrong is reported with the event */
    if (known.kind == KIND_ENGINE && declaring->kind == KIND_ENGINE && scenario->joins_later.at[known.id]) {
        scenario->joins_later.at[known.id] = false;
        declaration->settings = declaring->settings;
        return true;
    }
    /* The rest of the line is still declared, so that its names are not reported as unknown. */
    if (!reader->line_failed)
        reader_fail(reader, name->written, "`%s` is already the name of %s %s, on %s\n%s", SHOWN(name->text),
                    known.kind == KIND_ENGINE ? "an" : "a", KIND_NAMES[known.kind],
                    reader_place_of(reader, declaration->line).text,
                    known.kind == declaring->kind ? "declare it once; an event can change it later"
                                                  : "engines, jobs and sources share one set of names");
    return true;
}

static bool declare(ScriptReader *reader, const Name *name, void *context) {
    Declaring *declaring = context;
    Scenario *scenario = reader->scenario;
    Kind kind = declaring->kind;
    if (declaring->named++ && is_stray_key(name, kind))
        return reader_fail(reader, name->written,
                           "`%s` looks like a key with no `=`\n"
                           "write KEY=VALUE; if it is a name, put it in double quotes",
                           SHOWN(name->text));
    bool is_bare = !(name->written.marks & (MARK_QUOTE | MARK_BRACE));
    if (is_bare && word_is(name->written, "--"))
        return reader_fail(reader, name->written, "`--` does not begin a comment\nuse `#`");
    if (is_bare && looks_like_a_range(name->written))
        return reader_fail(reader, name->written,
                           "`%s` looks like a range with no braces\n"
                           "write it like web-{1..3}; if it is a name, put it in double quotes",
                           SHOWN(name->text));
    if (name->form != NAME_EXACT)
        return declaring->joins ||
               reader_fail(reader, name->written,
                           "a pattern cannot declare names\n"
                           "use a range such as web-{1..3}, or double quotes if that is the name");
    uint32_t id = scenario_count(scenario, kind);
    DictionaryEntry *entry = dictionary_enter(&scenario->names->things, name->text);
    if (entry->value != NO_ID) return declare_again(reader, name, name_target(entry->value), declaring);
    if (id == MAX_NAMES)
        return reader_fail_limit(reader, name->written, kinds_in_words(1U << kind), MAX_NAMES);
    entry->value = name_value(kind, id);
    ARRAY_PUSH(scenario->declared[kind], (Declaration){entry->text, reader->line, declaring->settings});
    if (kind == KIND_ENGINE) ARRAY_PUSH(scenario->joins_later, declaring->joins);
    declaring->added++;
    return true;
}

static void declare_all(ScriptReader *reader, Word names, Declaring *declaring) {
    reader->names_lost |= !visit_names(reader, names, declare, declaring);
}

/* declaration = kind names (key "=" value)* */
void read_declaration(ScriptReader *reader, Kind kind) {
    Scenario *scenario = reader->scenario;
    Declaring declaring = {.kind = kind};
    if (kind == KIND_ENGINE) {
        declaring.settings = scenario->engine_settings.count;
        ARRAY_PUSH(scenario->engine_settings, ENGINE_DEFAULTS);
    } else if (kind == KIND_JOB) {
        declaring.settings = scenario->job_settings.count;
        ARRAY_PUSH(scenario->job_settings, JOB_DEFAULTS);
    } else {
        declaring.settings = scenario->source_settings.count;
        ARRAY_PUSH(scenario->source_settings, SOURCE_DEFAULTS);
    }
    Word names = scan_names(&reader->cursor, NULL);
    if (names.length) declare_all(reader, names, &declaring);
    else
        reader_fail(reader, names, "the %s has no name\nwrite it before the keys: %s NAME KEY=VALUE",
                    KIND_NAMES[kind], KIND_NAMES[kind]);
    if (kind == KIND_ENGINE) read_keys(reader, kind, &scenario->engine_settings.at[declaring.settings], NULL);
    else ARRAY_PUSH(reader->postponed, (Postponed){reader->line, reader->cursor, kind, declaring.settings});
}

void declare_joined(ScriptReader *reader) {
    Scenario *scenario = reader->scenario;
    Declaring declaring = {.kind = KIND_ENGINE, .settings = scenario->engine_settings.count, .joins = true};
    Word names = scan_names(&reader->cursor, is_flag_word);
    if (names.marks & (MARK_BRACE | MARK_DOLLAR) && !dictionary_add(&reader->joined_ranges, names)) return;
    declare_all(reader, names, &declaring);
    if (!declaring.added) return;
    EngineSettings settings = ENGINE_DEFAULTS;
    KeyRules rules = {
        .statement = "join", .allowed = reader->declared_keys[KIND_ENGINE], .changes_labels = true};
    for (Argument argument; next_argument(reader, &argument);) {
        Setting setting;
        /* Other words are left for when the line is read as an event. */
        if (rules.allowed & bit_at(key_named(argument.key)) &&
            read_setting(reader, &argument, &rules, &setting))
            settings_apply(&settings, KIND_ENGINE, &setting, &scenario->label_sets, 1);
    }
    ARRAY_PUSH(scenario->engine_settings, settings);
}

static void read_job_keys(ScriptReader *reader, JobSettings *job) {
    Word words[KEY_COUNT] = {0};
    read_keys(reader, KIND_JOB, job, words);
    if (job->instances == AUTO_SCALE && job->failover)
        reader_fail(reader, words[KEY_FAILOVER],
                    "a job with `instances=-1` cannot have failover (A3)\n"
                    "it already runs on every available engine: remove `failover`, or give a fixed count");
}

/* Puts back the default of a key that the source's kind has no use for. False if that hides a likely slip. */
static bool drop_unsuited(SourceSettings *source, Key key, bool kind_varies) {
    Value given = settings_get(source, KIND_SOURCE, key),
          usual = settings_get(&SOURCE_DEFAULTS, KIND_SOURCE, key);
    settings_put(source, KIND_SOURCE, key, usual);
    return kind_varies || given.whole == usual.whole;
}

static void read_source_keys(ScriptReader *reader, SourceSettings *source) {
    static const struct {
        Key key;
        SourceKind kind;
    } ONLY_FOR[] = {{KEY_ON, SOURCE_LOCAL},
                    {KEY_PARTITIONS, SOURCE_PARTITIONED},
                    {KEY_SESSION_TIMEOUT, SOURCE_PARTITIONED}};
    Word words[KEY_COUNT] = {0};
    read_keys(reader, KIND_SOURCE, source, words);
    if (reader->line_failed) return;
    /* A line whose kind is a param serves several kinds, and each takes the keys that suit it. */
    bool kind_varies = words[KEY_KIND].marks & MARK_DOLLAR;
    if (words[KEY_KIND].length && read_scalar(reader, &words[KEY_KIND]))
        source->origin = literal_origin(words[KEY_KIND]);
    for (size_t i = 0; i < G_N_ELEMENTS(ONLY_FOR); i++) {
        Key key = ONLY_FOR[i].key;
        if (!words[key].length || source->kind == ONLY_FOR[i].kind) continue;
        if (!drop_unsuited(source, key, kind_varies))
            reader_fail(reader, words[key],
                        "`%s` is for a %s source, and this one is %s\nremove it, or write kind=%s",
                        KEYS[key].name, SOURCE_KIND_NAMES[ONLY_FOR[i].kind], SOURCE_KIND_NAMES[source->kind],
                        SOURCE_KIND_NAMES[ONLY_FOR[i].kind]);
    }
    if (source->kind == SOURCE_PUSH && !drop_unsuited(source, KEY_BACKLOG, kind_varies))
        reader_fail(reader, words[KEY_BACKLOG], "a push source has no backlog (R4)\nremove `backlog`");
}

void read_postponed_keys(ScriptReader *reader, const Postponed *postponed) {
    Scenario *scenario = reader->scenario;
    reader_enter_line(reader, postponed->line);
    reader->cursor = postponed->cursor;
    if (postponed->kind == KIND_JOB) read_job_keys(reader, &scenario->job_settings.at[postponed->settings]);
    else read_source_keys(reader, &scenario->source_settings.at[postponed->settings]);
}
