/* `at`, `every`, `random` and `always`, and the events that they hold. */
#include "base/bits.h"
#include "scenario/reader.h"

/* What the fields of a Statement can hold. */
enum { TIMING_MASK = (1 << 25) - 1, FORM_MASK = 3, VERB_MASK = 15 };
_Static_assert((int)MAX_SCRIPT_LINES < TIMING_MASK && (int)NO_VERB <= VERB_MASK,
               "widen the fields of Statement");

static const Timing ONCE = {.stagger_ms = NO_TIME};

/* An event line, as it is read. */
typedef struct {
    Statement *statement;
    Timing timing;
    Wanted wanted;
    KeyRules rules;
} Draft;

static KeySet keys_of_verb(const ScriptReader *reader, Verb verb) {
    switch (VERBS[verb].takes) {
    case TAKES_DECLARED_KEYS: return reader->declared_keys[bits_lowest(VERBS[verb].on)] & ~bit_at(KEY_SOURCE);
    case TAKES_ON_ENGINE:
    case TAKES_ON_ENGINES: return bit_at(KEY_ON);
    case TAKES_SET_KEYS: return reader->set_keys;
    default: return 0;
    }
}

static bool read_flag(ScriptReader *reader, Word word, Draft *draft) {
    Statement *statement = draft->statement;
    if (word_is(word, "together")) {
        draft->timing.together = true;
        return statement->form == FORM_RANDOM ||
               reader_fail(reader, word,
                           "`together` is for `random`\nother lines already act on their targets as one");
    }
    /* The hub always knows at once of a `leave` or a `recover`, so there the word is true and changes
     * nothing. */
    statement->noticed = VERBS[statement->verb].takes == TAKES_NOTICED;
    return statement->noticed || statement->verb == VERB_LEAVE || statement->verb == VERB_RECOVER ||
           reader_fail(reader, word, "`%s` takes no `noticed`\nit is for `crash`, `shutdown` and `cut`",
                       VERBS[statement->verb].name);
}

static bool read_for(ScriptReader *reader, const Argument *argument, Draft *draft) {
    const VerbInfo *verb = &VERBS[draft->statement->verb];
    if (verb->undone_by == NO_VERB)
        return reader_fail(reader, argument->key,
                           "`%s` cannot be undone, so it takes no `for`\n"
                           "`for` is for `crash`, `shutdown`, `cut`, `leave`, `start`, `stop` and `set`",
                           verb->name);
    if (draft->statement->form == FORM_RANDOM)
        return read_distribution(reader, argument->value, &draft->timing.lasts);
    Millis lasts_ms;
    if (!read_duration(reader, argument->value, &lasts_ms)) return false;
    draft->timing.lasts = (Distribution){.kind = DISTRIBUTION_FIXED, .mean_ms = (double)lasts_ms};
    return true;
}

enum { TIMING_FOR, TIMING_STAGGER, TIMING_AFTER };
static const char *const TIMING_KEYS[] = {"for", "stagger", "after", NULL};

static bool read_timing(ScriptReader *reader, const Argument *argument, int key, Draft *draft) {
    Timing *timing = &draft->timing;
    const bool given[] = {timing->lasts.kind, timing->stagger_ms != NO_TIME, timing->after.kind};
    if (argument->sign != SIGN_EQUAL || !argument->value.length)
        return reader_fail(reader, argument->key, "`%s` needs `=` and a duration\nwrite %s=10m",
                           TIMING_KEYS[key], TIMING_KEYS[key]);
    if (given[key])
        return reader_fail(reader, argument->key, "`%s` is given twice\nremove one", TIMING_KEYS[key]);
    if (key == TIMING_FOR) return read_for(reader, argument, draft);
    if (key == TIMING_STAGGER) return read_duration(reader, argument->value, &timing->stagger_ms);
    if (draft->statement->form == FORM_RANDOM)
        return read_distribution(reader, argument->value, &timing->after);
    return reader_fail(reader, argument->key,
                       "`after` is for `random`\nto act later, give the line a later time");
}

/* The keys of `set` say which kinds it can be aimed at. */
static bool narrow_targets(ScriptReader *reader, Word word, Key key, Wanted *wanted) {
    unsigned kinds = wanted->kinds & KEYS[key].set_on;
    if (!kinds)
        return reader_fail(reader, word, "`%s` is for %s, but `%s` is for %s\ngive each a line of its own",
                           KEYS[key].name, kinds_in_words(KEYS[key].set_on), wanted->taker,
                           kinds_in_words(wanted->kinds));
    if (kinds != wanted->kinds) wanted->taker = key == KEY_LABELS ? "set labels" : KEYS[key].name;
    wanted->kinds = kinds;
    return true;
}

static bool read_event_argument(ScriptReader *reader, const Argument *argument, Draft *draft) {
    if (argument->sign == NO_SIGN && is_flag_word(argument->key))
        return read_flag(reader, argument->key, draft);
    int timing_key = word_among(argument->key, TIMING_KEYS);
    if (timing_key >= 0) return read_timing(reader, argument, timing_key, draft);

    Verb verb = draft->statement->verb;
    Setting setting;
    if (!draft->rules.statement)
        draft->rules = (KeyRules){VERBS[verb].name, keys_of_verb(reader, verb), .others = TIMING_KEYS,
                                  .changes_labels = true};
    if (!read_setting(reader, argument, &draft->rules, &setting)) return false;
    if (verb == VERB_SET && !narrow_targets(reader, argument->key, setting.key, &draft->wanted)) return false;
    if (VERBS[verb].takes == TAKES_ON_ENGINE && setting.value.list.count != 1)
        return reader_fail(reader, argument->value,
                           "`fail` takes one engine in `on=`\ngive each a line of its own");
    if (setting.key == KEY_ON && !setting.value.list.count)
        return reader_fail(reader, argument->value,
                           "`on=` names no engine\nname one, or leave it out for the hub to choose");
    ARRAY_PUSH(reader->scenario->settings, setting);
    draft->statement->details.count++;
    return true;
}

static bool check_event(ScriptReader *reader, const Draft *draft) {
    const Statement *statement = draft->statement;
    const Timing *timing = &draft->timing;
    const char *complaint = NULL;
    if (statement->verb == VERB_SET && !statement->details.count)
        complaint = "this line changes nothing\nadd a key, such as cpu=95%";
    else if (statement->form == FORM_RANDOM && !timing->after.kind)
        complaint = "`random` needs `after=`, the wait before each firing\nadd one, such as after=exp(30d)";
    else if (statement->form == FORM_RANDOM && timing->stagger_ms != NO_TIME && !timing->together)
        complaint = "`stagger` in `random` needs `together`\nwithout it each target already fires at times "
                    "of its own";
    else if (timing->stagger_ms > 0 && statement->targets.count > MAX_TIME_MS / timing->stagger_ms + 1)
        return reader_fail_limit(reader, reader_statement(reader), "years from the first target to the last",
                                 (double)MAX_TIME_MS / YEAR_MS);
    return !complaint || reader_fail(reader, reader_statement(reader), "%s", complaint);
}

static void keep_timing(ScriptReader *reader, Statement *statement, Timing *timing) {
    if (statement->form == FORM_AT && !timing->lasts.kind && timing->stagger_ms == NO_TIME) return;
    if (statement->form == FORM_RANDOM) timing->random_place = reader->random_lines++;
    statement->timing = reader->scenario->timings.count & TIMING_MASK;
    ARRAY_PUSH(reader->scenario->timings, *timing);
}

/* event = verb names (flag | key "=" value)* */
static bool read_event(ScriptReader *reader, Statement *statement, Millis period_ms) {
    const VerbInfo *verb = &VERBS[statement->verb];
    Draft draft = {statement, ONCE, .wanted = {verb->on, verb->name, statement->form == FORM_RANDOM}};
    draft.timing.period_ms = period_ms;
    statement->details.first = reader->scenario->settings.count;
    Word names = scan_names(&reader->cursor, is_flag_word);
    if (!names.length)
        return reader_fail(reader, names,
                           "`%s` needs the %s to act on\nname them straight after it, or write `*` for all",
                           verb->name, kinds_in_words(verb->on));
    for (Argument argument; next_argument(reader, &argument);) read_event_argument(reader, &argument, &draft);
    if (!read_targets(reader, names, draft.wanted, &statement->targets)) return false;
    if (reader->line_failed || !check_event(reader, &draft)) return false;
    keep_timing(reader, statement, &draft.timing);
    return true;
}

static bool read_time(ScriptReader *reader, const char *keyword, Millis *time_ms) {
    Word word = scan_word(&reader->cursor);
    if (*reader->cursor == ',') { /* so that 1,5h is refused as a whole */
        reader->cursor = word.at;
        word = scan_value(&reader->cursor);
    }
    if (word.length && !g_ascii_isalpha(word.at[0])) return read_duration(reader, word, time_ms);
    return reader_fail(reader, word, "`%s` needs a time\nwrite it like `%s 10m`", keyword, keyword);
}

/* Reads any `from TIME`, and gives the word after it. */
static bool read_from(ScriptReader *reader, Millis *from_ms, Word *next) {
    *next = scan_word(&reader->cursor);
    if (!word_is(*next, "from")) return true;
    if (!read_time(reader, "from", from_ms)) return false;
    *next = scan_word(&reader->cursor);
    return true;
}

/* head = "at" time | "every" period ("from" time)? | "random" | "always" ("from" time)? */
static bool read_head(ScriptReader *reader, Statement *statement, Millis *period_ms, Word *verb) {
    if (statement->form == FORM_AT && !read_time(reader, "at", &statement->at_ms)) return false;
    if (statement->form == FORM_EVERY) {
        if (!read_time(reader, "every", period_ms)) return false;
        if (!*period_ms) return reader_fail(reader, reader_statement(reader), "the period must be above 0");
        statement->at_ms = *period_ms;
    }
    if (statement->form == FORM_EVERY || statement->form == FORM_ALWAYS)
        return read_from(reader, &statement->at_ms, verb);
    *verb = scan_word(&reader->cursor);
    return true;
}

static bool fail_verb(ScriptReader *reader, Word word, StatementForm form) {
    if (word.length && g_ascii_isdigit(word.at[0]))
        return reader_fail(reader, word,
                           "expected a verb here, not `%s`\nwrite a time with no spaces, like 1h30m",
                           SHOWN(word));
    if (word_is(word, "expect"))
        return reader_fail(reader, word,
                           "an expectation cannot be left to chance\nuse `at`, `every` or `always`");
    const char *choices[VERB_COUNT + 2] = {[VERB_COUNT] = form == FORM_RANDOM ? NULL : "expect"};
    for (Verb verb = 0; verb < VERB_COUNT; verb++) choices[verb] = VERBS[verb].name;
    Nearest meant = {.word = word};
    nearest_offer(&meant, VERBS[VERB_JOIN].name);
    if (meant.best) reader_doubt_rest(reader);
    return reader_fail_among(reader, word, "verb", choices);
}

static bool read_body(ScriptReader *reader, Statement *statement, Millis period_ms, Word word) {
    StatementForm form = statement->form;
    if (form != FORM_RANDOM && word_is(word, "expect")) {
        Timing timing = ONCE;
        timing.period_ms = period_ms;
        if (form == FORM_EVERY) keep_timing(reader, statement, &timing);
        return read_expectation(reader, statement);
    }
    if (form == FORM_ALWAYS)
        return reader_fail(reader, word,
                           "`always` goes with `expect`\nwrite always [from TIME] expect TARGETS CHECKS");
    statement->verb = verb_named(word) & VERB_MASK;
    return statement->verb == NO_VERB ? fail_verb(reader, word, form)
                                      : read_event(reader, statement, period_ms);
}

void read_statement(ScriptReader *reader, StatementForm form) {
    Statement statement = {
        .line = reader->line, .form = form & FORM_MASK, .verb = NO_VERB, .timing = PLAIN_TIMING};
    Millis period_ms = 0;
    Word verb = {0};
    if (!read_head(reader, &statement, &period_ms, &verb) || !read_body(reader, &statement, period_ms, verb))
        return;
    ARRAY_PUSH(reader->scenario->statements, statement);
    reader->raises_counts |= may_raise_count(&statement);
    if (form != FORM_EVERY && form != FORM_RANDOM) return;
    reader->has_repeats = true;
    if (reader->end_line == NO_ID && !reader->end_in_doubt) {
        reader_fail(reader, reader_statement(reader),
                    "`%s` repeats for ever, so the file needs an `end`\nadd a line such as `end 30d`",
                    form == FORM_EVERY ? "every" : "random");
        reader->end_in_doubt = true;
    }
}
