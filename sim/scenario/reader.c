#include "scenario/reader.h"

#include "base/bits.h"

void reader_init(ScriptReader *reader, const Scenario *known) {
    *reader = (ScriptReader){.known = known, .line = NO_ID, .end_line = NO_ID};
    for (Key key = 0; key < KEY_COUNT; key++) {
        for (Kind kind = 0; kind < KIND_COUNT; kind++)
            reader->declared_keys[kind] |= KEYS[key].fields[kind].size ? bit_at(key) : 0;
        reader->set_keys |= KEYS[key].set_on ? bit_at(key) : 0;
    }
    reader->unquoted = g_string_new(NULL);
    reader->spelt = g_string_new(NULL);
    reader->list_text = g_string_new(NULL);
}

void reader_clear(ScriptReader *reader) {
    ARRAY_FOR_EACH (fault, reader->faults) g_free(fault->complaint);
    ARRAY_FREE(reader->faults);
    dictionary_clear(&reader->doubtful);
    dictionary_clear(&reader->param_names);
    dictionary_clear(&reader->list_texts);
    dictionary_clear(&reader->joined_ranges);
    for (Kind kind = 0; kind < (Kind)NAMED_KINDS; kind++) {
        patterns_clear(&reader->patterns[kind]);
        holders_clear(&reader->holders[kind]);
        ARRAY_FREE(reader->last_listed[kind]);
    }
    ARRAY_FREE(reader->params);
    ARRAY_FREE(reader->postponed);
    ARRAY_FREE(reader->lists);
    ARRAY_FREE(reader->ids);
    ARRAY_FREE(reader->label_ids);
    ARRAY_FREE(reader->listed);
    g_string_free(reader->unquoted, TRUE);
    g_string_free(reader->spelt, TRUE);
    g_string_free(reader->list_text, TRUE);
}

void reader_enter_flag(ScriptReader *reader, const char *flag, const char *text) {
    reader->line = NO_ID;
    reader->flag = flag;
    reader->text = reader->cursor = text;
    reader->text_end = NULL;
    reader->line_failed = false;
}

bool reader_has_word(ScriptReader *reader, Word word) {
    if (!reader->text) return true;
    if (!reader->text_end)
        reader->text_end = reader->line == NO_ID ? strchr(reader->text, 0) : scan_line_end(reader->text);
    return (uintptr_t)word.at >= (uintptr_t)reader->text && (uintptr_t)word.at <= (uintptr_t)reader->text_end;
}

/* Says where a bad value came from, after the cause. */
static void blame_param(const ScriptReader *reader, GString *complaint) {
    Word name = word_between(reader->stand_in.at + 1, word_end(reader->stand_in));
    const Param *param = &reader->params.at[dictionary_find(&reader->param_names, name)];
    g_autofree char *origin =
        g_strdup_printf(" (`$%s` is from %s)", SHOWN(name),
                        param->from_flag ? "the command line" : reader_place_of(reader, param->line).text);
    g_string_insert(complaint, (gssize)strcspn(complaint->str, "\n"), origin);
}

/* Flags, whose line is NO_ID, come first. */
static bool comes_before(const Fault *a, const Fault *b) {
    if (a->line != b->line) return a->line + 1 < b->line + 1;
    return a->line != NO_ID && a->word.at < b->word.at;
}

/* A `join` line is read twice, and a param's value wherever it is used. */
static bool is_repeat(const ScriptReader *reader, const Fault *fault, bool from_param) {
    ARRAY_FOR_EACH (known, reader->faults) {
        bool same_place = known->line == fault->line && known->word.at == fault->word.at;
        if (same_place || (from_param && strcmp(known->complaint, fault->complaint) == 0)) return true;
    }
    return false;
}

static void keep_fault(ScriptReader *reader, Fault fault) {
    uint32_t place = reader->faults.count;
    ARRAY_PUSH(reader->faults, fault);
    for (; place && comes_before(&fault, &reader->faults.at[place - 1]); place--)
        reader->faults.at[place] = reader->faults.at[place - 1];
    reader->faults.at[place] = fault;
    if (reader->faults.count > MAX_PROBLEMS + 1) g_free(reader->faults.at[--reader->faults.count].complaint);
}

bool reader_fail(ScriptReader *reader, Word word, const char *format, ...) {
    GString *complaint = g_string_new(NULL);
    va_list arguments;
    va_start(arguments, format);
    g_string_vprintf(complaint, format, arguments);
    va_end(arguments);

    bool from_param = !reader_has_word(reader, word);
    if (from_param) blame_param(reader, complaint);
    Fault fault = {reader->line, reader->flag, reader->text, from_param ? reader->stand_in : word,
                   g_string_free(complaint, FALSE)};
    if (is_repeat(reader, &fault, from_param)) g_free(fault.complaint);
    else keep_fault(reader, fault);
    reader->line_failed = true;
    return false;
}

bool reader_fail_limit(ScriptReader *reader, Word word, const char *what, double limit) {
    reader->gave_up = true;
    return reader_fail(reader, word, "this passes the limit of %s %s", GROUPED(limit), what);
}

bool reader_fail_among(ScriptReader *reader, Word word, const char *what, const char *const *choices) {
    g_autofree char *fix = fix_among(word, choices);
    if (!word.length) return reader_fail(reader, word, "the %s is missing\n%s", what, fix);
    return reader_fail(reader, word, "unknown %s `%s`\n%s", what, SHOWN(word), fix);
}

bool reader_accept(ScriptReader *reader, Word word, char *complaint) {
    if (!complaint) return true;
    reader_fail(reader, word, "%s", complaint);
    g_free(complaint);
    return false;
}

Shown reader_place_of(const ScriptReader *reader, LineId line) {
    const Script *script = reader->known->script;
    ScriptLine there = script_line(script, line);
    bool elsewhere = reader->line == NO_ID || script_line(script, reader->line).file != there.file;
    g_autofree char *place =
        g_strdup_printf("line %u%s%s", there.number, elsewhere ? " of " : "", elsewhere ? there.file : "");
    return word_shown(word_of(place));
}

Word reader_statement(const ScriptReader *reader) {
    return word_trimmed(word_between(reader->text, scan_comment(reader->text)));
}

void reader_doubt_rest(ScriptReader *reader) {
    for (Word word; (word = scan_word(&reader->cursor)).length;) {
        dictionary_add(&reader->doubtful, word);
        reader->names_lost |= word.marks & (MARK_BRACE | MARK_QUOTE);
    }
}

bool reader_report(const ScriptReader *reader, Problems *problems) {
    ARRAY_FOR_EACH (fault, reader->faults) {
        ScriptLine line = {.file = fault->flag};
        if (fault->line != NO_ID) line = script_line(reader->known->script, fault->line);
        problems_complain(problems, line.file, line.number, fault->text, fault->word, fault->complaint);
    }
    return !reader->faults.count;
}
