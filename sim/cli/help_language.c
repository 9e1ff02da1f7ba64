/* The scenario language in brief, and hubsim-scenario(5). */
#include "cli/help.h"
#include "policy/policy.h"
#include "scenario/grammar.h"
#include "scenario/values.h"

#include <math.h>

static const char EXAMPLE[] = "engine sdc-{1..3} labels=prod\n"
                              "source orders-db kind=jdbc rate=100/s\n"
                              "job orders labels=prod failover=on source=orders-db\n"
                              "at 0   start orders\n"
                              "at 10m crash sdc-1 for=1h\n"
                              "at 20m expect orders instances=1 on=sdc-2\n";

static const char WORDS[] =
    "A scenario is a UTF-8 text file with one statement on each line. A word that begins with # begins a "
    "comment. Letter case matters only in names, labels and params. Double quotes make any text one name.";

static const char *const STATEMENTS[][2] = {
    {"hub KEY=VALUE...", "the hub's own settings"},
    {"engine NAMES [KEY=VALUE...]", "engines that are registered and up at time 0"},
    {"job NAMES [KEY=VALUE...]", "jobs, which are inactive until they are started"},
    {"source NAMES KEY=VALUE...", "what jobs read"},
    {"param NAME=VALUE", "a value for $NAME, which --set can change"},
    {"include \"FILE\"", "another file's lines; the path is relative to this file"},
    {"end TIME", "when the run stops; needed if there is an every or a random"},
    {"at TIME VERB TARGETS [KEY=VALUE...]",
     "an event. for=DURATION undoes it that much later; stagger=DURATION takes the targets one by one."},
    {"every PERIOD [from TIME] VERB TARGETS [KEY=VALUE...]", "an event that repeats"},
    {"random VERB TARGETS after=DIST [for=DIST] [together]",
     "an event that befalls each target by chance, again and again; together makes them share their luck"},
    {"at TIME expect TARGETS CHECK...", "a test. A check is a measure, one of = != < <= > >=, and a value."},
    {"every PERIOD [from TIME] expect TARGETS CHECK...", "a test that repeats"},
    {"always [from TIME] expect TARGETS CHECK...", "a test that must hold all the while"},
};

static const char *const VALUES[][2] = {
    {"TIME, DURATION", "0, 250ms, 90s, 1h30m, 1.5h, 30d, 2w, 1y"},
    {"PERCENT", "80%, 0.25%"},
    {"RATE", "100/s, 6000/m, 2.5/h, 1000/d"},
    {"LIST", "a,b,c or none"},
    {"NAMES", "sdc-1, or a range: sdc-{1..3}, sdc-{01..12}, {east,west}-{1..$n}"},
    {"TARGETS", "names, ranges and patterns: web-*, label:west"},
    {"DIST",
     "a duration, exp(MEAN), uniform(MIN,MAX), weibull(MEAN,SHAPE), lognormal(MEAN,SD) or gamma(MEAN,SHAPE)"},
};

static const char *const VALUE_FORMS[VALUE_ENGINES + 1] = {
    [VALUE_COUNT] = "N",         [VALUE_INSTANCES] = "N|auto",  [VALUE_RETRIES] = "N|unlimited",
    [VALUE_PERCENT] = "PERCENT", [VALUE_DURATION] = "DURATION", [VALUE_SWITCH] = "on|off",
    [VALUE_SOURCE] = "NAME",     [VALUE_LABELS] = "LIST",       [VALUE_DISTRIBUTION] = "DIST",
    [VALUE_SHARE] = "PERCENT",   [VALUE_RATE] = "RATE",         [VALUE_THROUGHPUT] = "RATE|unlimited",
    [VALUE_COST] = "RATE",       [VALUE_AMOUNT] = "N",          [VALUE_ENGINES] = "LIST",
};

static void append_words(GString *out, const char *const *words, const char *separator) {
    for (const char *const *word = words; word && *word; word++)
        g_string_append_printf(out, "%s%s", word > words ? separator : "", *word);
}

void append_key_choices(GString *out, Key key, const char *separator) {
    append_words(out, KEYS[key].words, separator);
    for (uint32_t row = 0; KEYS[key].type == VALUE_POLICY && row < POLICY_COUNT; row++)
        g_string_append_printf(out, "%s%s", row ? separator : "", POLICIES[row]->name);
}

/* Nothing for a key that is empty or unlimited until it is given. */
static void append_default(GString *out, Kind kind, Key key) {
    static const void *const DEFAULTS[KIND_COUNT] = {&ENGINE_DEFAULTS, &JOB_DEFAULTS, &SOURCE_DEFAULTS,
                                                     &HUB_DEFAULTS};
    Value value = settings_get(DEFAULTS[kind], kind, key);
    g_autoptr(GString) text = g_string_new(NULL);
    switch (KEYS[key].type) {
    case VALUE_COUNT:
    case VALUE_INSTANCES: g_string_append_printf(text, "%" G_GINT64_FORMAT, value.whole); break;
    case VALUE_PERCENT: value_append_percent(text, value.whole); break;
    case VALUE_SHARE: value_append_percent(text, llround(value.real * 100 * ONE_PERCENT)); break;
    case VALUE_DURATION: value_append_duration(text, value.whole); break;
    case VALUE_SWITCH: g_string_append(text, value.whole ? "on" : "off"); break;
    case VALUE_WORD: g_string_append(text, KEYS[key].words[value.whole]); break;
    case VALUE_POLICY: g_string_append(text, POLICIES[value.whole]->name); break;
    default: return;
    }
    g_string_append_printf(out, " (default %s)", text->str);
}

static void describe_key(Document *document, Kind kind, Key key) {
    g_autoptr(GString) term = g_string_append_c(g_string_new(KEYS[key].name), '=');
    if (VALUE_FORMS[KEYS[key].type]) g_string_append(term, VALUE_FORMS[KEYS[key].type]);
    append_key_choices(term, key, "|");
    g_autoptr(GString) text = g_string_new(KEYS[key].help);
    append_default(text, kind, key);
    if (KEYS[key].set_on & (1U << kind)) g_string_append(text, "; `set` can change it");
    document_item(document, term->str, text->str);
}

static void describe_keys(Document *document, Kind kind) {
    g_autofree char *heading = g_strdup_printf("Keys of %s", KIND_NAMES[kind]);
    document_section(document, heading);
    for (Key key = 0; key < KEY_COUNT; key++)
        if (KEYS[key].fields[kind].size) describe_key(document, kind, key);
}

static void describe_verb(Document *document, const VerbInfo *verb) {
    static const char *const TAKES[] = {
        [TAKES_NOTHING] = "",
        [TAKES_NOTICED] = " [noticed]",
        [TAKES_DECLARED_KEYS] = " [KEY=VALUE...]",
        [TAKES_SET_KEYS] = " KEY=VALUE...",
        [TAKES_ON_ENGINES] = " [on=LIST]",
        [TAKES_ON_ENGINE] = " [on=ENGINE]",
    };
    const char *targets = verb->on == ON_ENGINES ? "ENGINES" : verb->on == ON_JOBS ? "JOBS" : "TARGETS";
    g_autofree char *term = g_strdup_printf("%s %s%s", verb->name, targets, TAKES[verb->takes]);
    g_autoptr(GString) text = g_string_new(verb->help);
    if (verb->undone_by != NO_VERB)
        g_string_append_printf(text, " (for= ends with %s)", VERBS[verb->undone_by].name);
    document_item(document, term, text->str);
}

static void describe_verbs(Document *document) {
    document_section(document, "Verbs");
    for (const VerbInfo *verb = VERBS; verb < VERBS + VERB_COUNT; verb++) describe_verb(document, verb);
    document_paragraphs(document,
                        "With `noticed`, the hub knows of a silence at once. labels+= and labels-= add and "
                        "remove labels in `set` and `edit`.");
}

static void describe_measure(Document *document, const MeasureInfo *measure) {
    g_autoptr(GString) text = g_string_new(measure->help);
    if (measure->words) append_words(g_string_append(text, ": "), measure->words, ", ");
    document_item(document, measure->name, text->str);
}

static void describe_measures(Document *document, const char *heading, MeasureSubject first,
                              MeasureSubject last) {
    document_section(document, heading);
    for (const MeasureInfo *measure = MEASURES; measure < MEASURES + MEASURE_COUNT; measure++)
        if (measure->subject >= first && measure->subject <= last) describe_measure(document, measure);
}

static bool mentions(const char *form, Word word) {
    g_auto(GStrv) parts = g_strsplit(form, " ", -1);
    return word_among(word, (const char *const *)parts) >= 0;
}

bool help_describe_word(Document *document, const char *text) {
    size_t start = document->out->len;
    Word word = word_of(text);
    for (size_t i = 0; i < G_N_ELEMENTS(STATEMENTS); i++)
        if (mentions(STATEMENTS[i][0], word)) document_item(document, STATEMENTS[i][0], STATEMENTS[i][1]);
    if (verb_named(word) != NO_VERB) describe_verb(document, &VERBS[verb_named(word)]);
    Key key = key_named(word);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        if (word_is(word, KIND_NAMES[kind])) describe_keys(document, kind);
        if (key == KEY_COUNT || !KEYS[key].fields[kind].size) continue;
        g_autofree char *heading = g_strdup_printf("As a key of %s", KIND_NAMES[kind]);
        document_section(document, heading);
        describe_key(document, kind, key);
    }
    if (measure_named(word) != MEASURE_COUNT) {
        document_section(document, "As a measure");
        describe_measure(document, &MEASURES[measure_named(word)]);
    }
    return document->out->len > start;
}

void help_describe_language(Document *document) {
    document_title(document, "hubsim-scenario", 5, "the language of hubsim's scenario files");
    document_section(document, "Example");
    document_example(document, EXAMPLE);
    document_paragraphs(document, WORDS);
    document_section(document, "Statements");
    for (size_t i = 0; i < G_N_ELEMENTS(STATEMENTS); i++)
        document_item(document, STATEMENTS[i][0], STATEMENTS[i][1]);
    document_section(document, "Values");
    for (size_t i = 0; i < G_N_ELEMENTS(VALUES); i++) document_item(document, VALUES[i][0], VALUES[i][1]);
    describe_verbs(document);
    for (unsigned kind = 0; kind < KIND_COUNT; kind++) describe_keys(document, (Kind)kind);
    describe_measures(document, "Measures of a job", OF_JOB, OF_JOB);
    describe_measures(document, "Measures of engines", OF_ENGINE, OF_ENGINE_GROUP);
    describe_measures(document, "Measures of the fleet, in summaries and plans", OF_FLEET, OF_FLEET);
    if (!document->man) return;
    document_section(document, "See also");
    document_paragraphs(document, "hubsim(1), and `hubsim help rules` for what the hub does with all this.");
}
