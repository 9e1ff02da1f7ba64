/* The resolver's state, and the parts that its files share. scenario.c has the order of its passes.
 * A function here that gives false has reported why, unless that only follows from an earlier problem. */
#pragma once

#include "scenario/complaint.h"
#include "scenario/dictionary.h"
#include "scenario/grammar.h"
#include "scenario/holders.h"
#include "scenario/limits.h"
#include "scenario/lines.h"
#include "scenario/patterns.h"

struct Names {
    Dictionary things; /* to name_value() */
    Dictionary labels; /* to a LabelId */
};

static inline uint32_t name_value(Kind kind, uint32_t id) {
    return id * KIND_COUNT + kind;
}

static inline Target name_target(uint32_t value) {
    return target_of((Kind)(value % KIND_COUNT), value / KIND_COUNT);
}

typedef struct {
    Word value; /* empty if its line is bad */
    LineId line;
    bool from_flag;
} Param;

/* A problem, kept until all the passes are done and it can be put in file order. */
typedef struct {
    LineId line;
    const char *flag, *text; /* if it is on no line */
    Word word;
    char *complaint;
} Fault;

/* A job or source line, whose keys wait until every name is known. */
typedef struct {
    LineId line;
    const char *cursor;
    Kind kind;
    uint32_t settings;
} Postponed;

typedef uint64_t KeySet;
_Static_assert(KEY_COUNT < 64, "a KeySet has a bit for each key, and one for no key");

typedef struct {
    const Scenario *known; /* what has been read so far */
    Scenario *scenario;    /* the same; NULL when only selecting from a finished one */

    KeySet declared_keys[KIND_COUNT], set_keys; /* what declarations and `set` take */

    /* Where it is: on a line, or else in the text of a flag. */
    LineId line;
    const char *flag, *text, *cursor;
    const char *text_end; /* NULL until it is needed */
    bool line_failed;
    Word stand_in; /* the latest `$name`, which is blamed for what its value holds */

    ARRAY(Fault) faults; /* in file order; one more than can be shown, at most */
    bool gave_up;        /* past a limit, or it is no scenario at all */
    bool names_lost;     /* a declaration could not be read, so unknown names prove nothing */
    Dictionary doubtful; /* the words of lines that were not understood, which may have been names */

    Dictionary param_names;
    ARRAY(Param) params;
    ARRAY(Postponed) postponed;
    bool ties_given, has_empty_range, has_unfit_pattern, raises_counts, has_repeats;
    LineId end_line;
    bool end_in_doubt; /* that `end` is missing has been reported, or may follow from a slip */
    uint32_t random_lines;
    uint64_t spelt_names, spelt_bytes, fitted_names, pattern_work; /* against their limits */

    PatternIndex patterns[NAMED_KINDS];
    Holders holders[NAMED_KINDS];
    Dictionary list_texts; /* lists of ranges and patterns seen before, to a place in `lists` */
    SpanArray lists;
    Dictionary joined_ranges;
    IdArray last_listed[NAMED_KINDS]; /* by id: the `list_number` of the latest list that has it */
    uint32_t list_number;

    /* Scratch. */
    GString *unquoted, *spelt, *list_text;
    IdArray ids, label_ids;
    TargetArray listed;
} ScriptReader;

/* ---- reader.c: places and problems ---- */

void reader_init(ScriptReader *reader, const Scenario *known);
void reader_clear(ScriptReader *reader);
void reader_enter_flag(ScriptReader *reader, const char *flag, const char *text);

static inline void reader_enter_line(ScriptReader *reader, LineId line) {
    reader->line = line;
    reader->text = reader->cursor = reader->known->script->lines.at[line];
    reader->text_end = NULL;
    reader->line_failed = false;
}

/* Whether the word is in the present line or flag, and not in a param's value. */
bool reader_has_word(ScriptReader *reader, Word word);

/* Whether nothing from this line on could be reported. */
static inline bool reader_is_done(const ScriptReader *reader, LineId line) {
    return reader->gave_up ||
           (reader->faults.count > MAX_PROBLEMS && reader->faults.at[MAX_PROBLEMS].line + 1 <= line + 1);
}

/* Each takes a complaint (scenario/complaint.h) and gives false. */
bool reader_fail(ScriptReader *reader, Word word, const char *format, ...) G_GNUC_PRINTF(3, 4)
    __attribute__((cold));
bool reader_fail_limit(ScriptReader *reader, Word word, const char *what, double limit);
bool reader_fail_among(ScriptReader *reader, Word word, const char *what, const char *const *choices);

/* True if `complaint` is NULL. It frees it. */
bool reader_accept(ScriptReader *reader, Word word, char *complaint);

/* "line 3", or "line 3 of fleet.scn" if that is another file. */
Shown reader_place_of(const ScriptReader *reader, LineId line);

/* The whole statement of the present line. */
Word reader_statement(const ScriptReader *reader);

/* The rest of a line that is not understood may have been meant to declare names. */
void reader_doubt_rest(ScriptReader *reader);

/* Hands over the problems; true if there were none. */
bool reader_report(const ScriptReader *reader, Problems *problems);

/* ---- params.c ---- */

void read_param_line(ScriptReader *reader);
void read_param_flag(ScriptReader *reader);

/* Replaces a word that is `$name` with that param's value. */
bool substitute_param(ScriptReader *reader, Word *word);

/* ---- names.c: lists of names and ranges ---- */

/* One name of a list, spelt out. `written` is the item that it came from. */
typedef struct {
    Word text, written;
    enum { NAME_EXACT, NAME_PATTERN, NAME_LABEL } form;
} Name;

typedef bool NameVisitor(ScriptReader *reader, const Name *name, void *context);

/* Visits each name of a list, with its params, quotes and ranges worked out.
 * It stops at a problem. */
bool visit_names(ScriptReader *reader, Word list, NameVisitor *visit, void *context);

/* ---- ranges.c ---- */

/* Counts names against MAX_SPELT_NAMES. */
bool spend_names(ScriptReader *reader, Word word, uint64_t names);

bool visit_range(ScriptReader *reader, Name name, NameVisitor *visit, void *context);

/* ---- targets.c ---- */

/* What a list may hold. */
typedef struct {
    unsigned kinds;    /* as ON_ENGINES and so on */
    const char *taker; /* the verb or key that takes only those */
    bool once_each;
} Wanted;

/* Appends what a list stands for. */
bool select_targets(ScriptReader *reader, Word list, Wanted wanted, TargetArray *targets);

/* Each gives a span of the scenario's `targets` or `engine_lists`, which lines that say the same may share.
 */
bool read_targets(ScriptReader *reader, Word list, Wanted wanted, Span *targets);
bool read_engine_list(ScriptReader *reader, Word list, const char *key, bool ascending, Span *engines);

/* "engines", "engines or jobs". */
const char *kinds_in_words(unsigned kinds);

/* ---- arguments.c: keys and values ---- */

/* The next `key=value` or lone word of the line; false at its end. */
bool next_argument(ScriptReader *reader, Argument *argument);

/* Reports an argument that has no sign, or no value. */
bool require_value(ScriptReader *reader, const Argument *argument);

/* Reads one of `allowed`, and adds it to `seen`. `others` are further words that the statement takes, for the
 * fix; it ends with NULL. */
typedef struct {
    const char *statement;
    KeySet allowed, seen;
    const char *const *others;
    bool changes_labels; /* it takes `labels+=` and `labels-=` */
} KeyRules;

bool read_setting(ScriptReader *reader, const Argument *argument, KeyRules *rules, Setting *setting);

/* Works out a single value's param and quotes. */
bool read_scalar(ScriptReader *reader, Word *word);
bool read_duration(ScriptReader *reader, Word word, Millis *duration_ms);

/* ---- distributions.c ---- */

bool read_distribution(ScriptReader *reader, Word word, Distribution *distribution);

/* ---- declarations.c: each reads the rest of the line ---- */

void read_hub_keys(ScriptReader *reader);
void read_end(ScriptReader *reader);
void read_declaration(ScriptReader *reader, Kind kind);
void declare_joined(ScriptReader *reader);
void read_postponed_keys(ScriptReader *reader, const Postponed *postponed);

/* ---- statements.c, expectations.c ---- */

void read_statement(ScriptReader *reader, StatementForm form);
bool read_expectation(ScriptReader *reader, Statement *statement);

/* ---- workload.c, schedule.c ---- */

/* An edit, or a start with `on=`. */
static inline bool may_raise_count(const Statement *statement) {
    return (statement->verb == VERB_EDIT || statement->verb == VERB_START) && statement->details.count &&
           statement->targets.count;
}

/* Refuses a scenario whose run would need too many steps or too much memory. */
void check_workload(ScriptReader *reader, uint64_t max_steps);

void schedule_statements(Scenario *scenario);
