/* Resolves a script in passes, since a line may use what a later one declares. */
#include "scenario/reader.h"

static Scenario *scenario_new(const Script *script) {
    Scenario *scenario = g_new0(Scenario, 1);
    ArraySet *arrays = &scenario->arrays;
    scenario->script = script;
    scenario->hub = HUB_DEFAULTS;
    scenario->end_ms = NO_TIME;
    scenario->names = g_new0(struct Names, 1);
    for (unsigned kind = 0; kind < NAMED_KINDS; kind++) ARRAY_ENROL(arrays, scenario->declared[kind], 0);
    ARRAY_ENROL(arrays, scenario->engine_settings, 0);
    ARRAY_ENROL(arrays, scenario->job_settings, 0);
    ARRAY_ENROL(arrays, scenario->source_settings, 0);
    ARRAY_ENROL(arrays, scenario->joins_later, 0);
    ARRAY_ENROL(arrays, scenario->label_names, 0);
    label_sets_init(&scenario->label_sets, arrays, NULL);
    ARRAY_ENROL(arrays, scenario->statements, 0);
    ARRAY_ENROL(arrays, scenario->schedule, 0);
    ARRAY_ENROL(arrays, scenario->timings, 0);
    ARRAY_ENROL(arrays, scenario->targets, 0);
    ARRAY_ENROL(arrays, scenario->settings, 0);
    ARRAY_ENROL(arrays, scenario->checks, 0);
    ARRAY_ENROL(arrays, scenario->engine_lists, 0);
    ARRAY_ENROL(arrays, scenario->durations, 0);
    ARRAY_PUSH(scenario->timings, (Timing){.stagger_ms = NO_TIME});
    return scenario;
}

void scenario_free(Scenario *scenario) {
    if (!scenario) return;
    array_set_free(&scenario->arrays);
    dictionary_clear(&scenario->names->things);
    dictionary_clear(&scenario->names->labels);
    g_free(scenario->names);
    g_free(scenario);
}

static Keyword enter_line(ScriptReader *reader, LineId line) {
    reader_enter_line(reader, line);
    return scan_keyword(&reader->cursor);
}

static void fail_json(ScriptReader *reader, Word word) {
    reader_fail(reader, word,
                "this looks like JSON, not a scenario\n`hubsim import hub` reads Control Hub's exports");
    reader->gave_up |= reader->line == 0; /* every other line would be reported too */
}

static void fail_keyword(ScriptReader *reader, Word word) {
    if (g_ascii_iscntrl(word.at[0]))
        reader_fail(reader, word,
                    "this line begins with a control code, as text copied from a terminal may\nremove it");
    else if (verb_named(word) != NO_VERB || word_is(word, "expect"))
        reader_fail(reader, word, "`%s` needs a time before it\nwrite `at 0 %s ...`", SHOWN(word),
                    SHOWN(word));
    else if (g_ascii_isdigit(word.at[0]))
        reader_fail(reader, word, "a line cannot begin with `%s`\nwrite `at TIME VERB ...`", SHOWN(word));
    else if (key_named(word) != KEY_COUNT)
        reader_fail(reader, word, "`%s` is a key, not a statement\nput it on the line that it belongs to%s",
                    SHOWN(word),
                    KEYS[key_named(word)].fields[KIND_HUB].size ? ", after `hub`"
                                                                : "; a statement is one line");
    else if (strchr("/;-%", word.at[0]))
        reader_fail(reader, word, "a line cannot begin with `%s`\na comment begins with `#`", SHOWN(word));
    else if (strchr("{[", word.at[0])) fail_json(reader, word);
    else reader_fail_among(reader, word, "statement", KEYWORDS);
}

static void read_unknown_line(ScriptReader *reader) {
    reader->cursor = reader->text;
    Nearest meant = {.word = scan_word(&reader->cursor)};
    fail_keyword(reader, meant.word);
    nearest_offer(&meant, KEYWORDS[KEYWORD_END]);
    if (meant.best) reader->end_in_doubt = true;
    reader_doubt_rest(reader);
}

static void read_params(ScriptReader *reader, Keyword keyword) {
    if (keyword == KEYWORD_PARAM) read_param_line(reader);
    else if (keyword == KEYWORD_COUNT) read_unknown_line(reader);
}

static void read_names_and_hub(ScriptReader *reader, Keyword keyword) {
    if (keyword == KEYWORD_HUB) {
        read_hub_keys(reader);
    } else if (keyword == KEYWORD_END) {
        read_end(reader);
    } else if (keyword >= KEYWORD_ENGINE && keyword <= KEYWORD_SOURCE) {
        read_declaration(reader, (Kind)(keyword - KEYWORD_ENGINE));
    } else if (keyword <= KEYWORD_ALWAYS) {
        reader->cursor = after_join(reader->cursor);
        declare_joined(reader);
    }
}

static void read_declaring_lines(ScriptReader *reader, void (*read)(ScriptReader *, Keyword)) {
    for (uint32_t i = 0; i < reader->known->script->declaring.count; i++) {
        LineId line = reader->known->script->declaring.at[i];
        if (reader_is_done(reader, line)) {
            reader->names_lost = true;
            return;
        }
        read(reader, enter_line(reader, line));
    }
}

static void read_flags(ScriptReader *reader, const char *flag, const char *const *items,
                       void (*read)(ScriptReader *)) {
    for (; items && *items; items++) {
        reader_enter_flag(reader, flag, *items);
        if (g_utf8_validate(*items, -1, NULL) && !strpbrk(*items, "\r\n") && strchr(*items, '='))
            read(reader);
        else reader_fail(reader, (Word){.at = *items}, "expected NAME=VALUE, as one line of UTF-8");
    }
}

static void read_statements(ScriptReader *reader) {
    static const StatementForm FORMS[] = {[KEYWORD_AT] = FORM_AT,
                                          [KEYWORD_EVERY] = FORM_EVERY,
                                          [KEYWORD_RANDOM] = FORM_RANDOM,
                                          [KEYWORD_ALWAYS] = FORM_ALWAYS};
    uint32_t count = reader->known->script->lines.count;
    /* Room for them all at once, since doubling a vast array would ask for far more. */
    ARRAY_RESIZE(reader->scenario->statements, reader->known->script->statement_count);
    reader->scenario->statements.count = 0;
    for (LineId line = 0; line < count && !reader_is_done(reader, line); line++) {
        Keyword keyword = enter_line(reader, line);
        if (keyword <= KEYWORD_ALWAYS) read_statement(reader, FORMS[keyword]);
    }
}

static bool declares_nothing(const ScriptReader *reader) {
    return !reader->faults.count && !reader->known->names->things.entries.count && !reader->has_empty_range;
}

static void read_script(ScriptReader *reader, const Overrides *overrides) {
    Scenario *scenario = reader->scenario;
    read_declaring_lines(reader, read_params);
    read_flags(reader, "--set", overrides->params, read_param_flag);
    read_declaring_lines(reader, read_names_and_hub);
    read_flags(reader, "--hub", overrides->hub, read_hub_keys);
    if (overrides->prefer_random_ties && !reader->ties_given) scenario->hub.ties = TIES_RANDOM;
    if (declares_nothing(reader)) {
        reader_enter_flag(reader, script_files(scenario->script)[0], NULL);
        reader_fail(reader, (Word){0},
                    "this file declares nothing: no engine, job or source\n"
                    "a scenario begins with lines such as `engine sdc-1` and `job ingest`");
        return;
    }
    /* Jobs first: a source's `on=` may ask for labels, which must all be known by then. */
    for (Kind kind = KIND_JOB; kind <= KIND_SOURCE; kind++)
        ARRAY_FOR_EACH (postponed, reader->postponed)
            if (postponed->kind == kind && !reader_is_done(reader, postponed->line))
                read_postponed_keys(reader, postponed);
    read_statements(reader);
    if (!reader->faults.count) check_workload(reader, overrides->max_steps);
}

static Scenario *resolve(const Script *script, const Overrides *overrides, bool has_empty_range,
                         Problems *problems) {
    Scenario *scenario = scenario_new(script);
    ScriptReader reader;
    reader_init(&reader, scenario);
    reader.scenario = scenario;
    reader.has_empty_range = has_empty_range;
    read_script(&reader, overrides);
    /* An empty range excuses a pattern that fits nothing, even one that was read before it. */
    bool again = reader.has_unfit_pattern && reader.has_empty_range;
    bool good = !again && reader_report(&reader, problems);
    reader_clear(&reader);
    if (good) schedule_statements(scenario);
    else g_clear_pointer(&scenario, scenario_free);
    return again ? resolve(script, overrides, true, problems) : scenario;
}

Scenario *scenario_resolve(const Script *script, const Overrides *overrides, Problems *problems) {
    return resolve(script, overrides ? overrides : &(Overrides){0}, false, problems);
}

uint32_t scenario_find(const Scenario *scenario, Kind kind, const char *name) {
    uint32_t value = dictionary_find(&scenario->names->things, word_of(name));
    return value != NO_ID && name_target(value).kind == kind ? name_target(value).id : NO_ID;
}

LabelId scenario_find_label(const Scenario *scenario, const char *name) {
    return dictionary_find(&scenario->names->labels, word_of(name));
}

bool scenario_select(const Scenario *scenario, Kind kind, const char *word, const char *flag, IdArray *ids,
                     Problems *problems) {
    ScriptReader reader;
    reader_init(&reader, scenario);
    reader_enter_flag(&reader, flag, word);
    Word list = scan_names(&reader.cursor, NULL);
    /* The shell has taken any quotes, so what is no list, or has spaces but no comma, is one name. */
    bool has_spaces = !(list.marks & ~(uint32_t)MARK_LIST) && !strchr(word, ',');
    if (*reader.cursor || !list.length || has_spaces ||
        dictionary_find(&scenario->names->things, word_of(word)) != NO_ID)
        list = word_of(word);
    if (!list.length) reader_fail(&reader, list, "a name cannot be empty");
    else select_targets(&reader, list, (Wanted){1U << kind, flag, true}, &reader.listed);
    bool good = reader_report(&reader, problems);
    if (good)
        ARRAY_FOR_EACH (target, reader.listed) ARRAY_PUSH(*ids, target->id);
    reader_clear(&reader);
    return good;
}
