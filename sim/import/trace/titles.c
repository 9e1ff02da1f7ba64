#include "import/trace/titles.h"

#include <string.h>

// clang-format off
#define UNIT \
    "(in)?(utc|gmt|local|iso|epoch|unix|[nmu]?s|[mhd]|(nano|micro|milli)s|" \
    "(nano|micro|milli|m)?(sec|second)s?|(min|minute|hour|day)s?)*"
#define PREFIX "(avg|average|mean|max|total|system|process|jvm|used|pct|percent)*"
#define SUFFIX \
    "(load|use|used|usage|util|utili[sz]ation|busy|avg|average|mean|max|total|in|" \
    "pct|percent|percentage|ratio|fraction|cores|bytes|[kmg]i?b)*"
#define ANY_VALUE "(value|val|reading|average|avg|mean|usage|utili[sz]ation|pct|percent|percentage)" SUFFIX

const Role TIME_ROLE = {"--time-column", "time", {
    "(event|sample|log|unix|epoch|utc|local)?(time|timestamp|datetime|ts)" UNIT,
    "(t|date|when|epoch|elapsed|at|day)?" UNIT,
    "(created|recorded|occurred)(at|on)"}};
const Role DATE_ROLE = {.tiers = {"date|day"}};
const Role ENGINE_ROLE = {"--engine-column", "engine", {
    "(engine|sdc|collector|datacollector|executor)(id|name)?",
    "(host|node|machine|server|instance|worker|pod|vm)(id|name)?",
    "name|series"}};
const Role SOURCE_ROLE = {"--engine-column", "source", {
    "(source|origin)(id|name)?",
    "(topic|stream|queue)(id|name)?",
    "(engine|host|node)(id|name)?|name|series"}};
const Role METRIC_ROLE = {.tiers = {"(metric|measure|measurement|field|counter)(name)?"}};
const Role VALUE_ROLES[] = {
    [AS_CPU] = {"--value-column", "CPU use", {
        "cpu(pct|percent)?",
        PREFIX "cpu" SUFFIX,
        ANY_VALUE}},
    [AS_MEMORY] = {"--value-column", "memory use", {
        "(memory|mem)(pct|percent)?",
        PREFIX "(memory|mem|heap|ram)" SUFFIX,
        ANY_VALUE}},
    [AS_RATE] = {"--value-column", "rate", {
        "(input|arrival|record|message)?"
        "(rate|throughput|rps|rpm|records|messages|msgs|requests)(in|per|records)*" UNIT,
        ANY_VALUE "|count|sum"}},
    [AS_EVENTS] = {"--value-column", "event", {
        "event(type|name|kind)?",
        "action|state|status|up",
        "type|kind|value"}},
};
// clang-format on

static char *words_of(const char *title) {
    GString *words = g_string_new(NULL);
    for (const char *at = title; *at && at - title < MAX_IMPORTED_NAME_BYTES; at++) {
        bool begins_word = at > title && g_ascii_isupper(*at) &&
                           (g_ascii_islower(at[-1]) || (g_ascii_isupper(at[-1]) && g_ascii_islower(at[1])));
        bool is_letter = g_ascii_isalnum(*at) || (guchar)*at >= 0x80;
        if ((begins_word || !is_letter) && words->len && words->str[words->len - 1] != ' ')
            g_string_append_c(words, ' ');
        if (is_letter) g_string_append_c(words, g_ascii_tolower(*at));
        if (*at == '%') g_string_append(words, "pct ");
        if (*at == '/') g_string_append(words, "per ");
    }
    return g_strchomp(g_string_free(words, FALSE));
}

char *trace_column_words(Trace *trace, uint32_t column) {
    return words_of(trace->header == NO_ID ? "" : grid_plain(&trace->grid, trace->header, column));
}

/* "Date/Time" and "Date Time" are both "datetime"; "records/s" is "recordss". */
static char *letters_of(const char *title) {
    g_autofree char *unslashed = g_strdelimit(g_strndup(title, MAX_IMPORTED_NAME_BYTES), "/", ' ');
    char *letters = words_of(unslashed), *end = letters;
    for (const char *at = letters; *at; at++)
        if (*at != ' ') *end++ = *at;
    *end = '\0';
    return letters;
}

static void add_match(Found *found, uint32_t column) {
    if (found->column == NO_ID) found->column = column;
    else if (found->rival == NO_ID) found->rival = column;
}

Found titles_find_usual(Trace *trace, uint32_t row, const Role *role) {
    enum { LONGEST_USUAL_NAME = 40 };
    Found found = {NO_ID, NO_ID, 0};
    for (int tier = 0; row != NO_ID && tier < TIERS && role->tiers[tier] && found.column == NO_ID; tier++) {
        found.tier = tier;
        g_autofree char *pattern = g_strconcat("^(?=.)(", role->tiers[tier], ")$", NULL);
        g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
        for (uint32_t column = 0; column < grid_width(&trace->grid, row); column++) {
            g_autofree char *letters = letters_of(grid_plain(&trace->grid, row, column));
            if (strlen(letters) <= LONGEST_USUAL_NAME && g_regex_match(regex, letters, 0, NULL))
                add_match(&found, column);
        }
    }
    return found;
}

uint32_t numbered_column(const char *flagged) {
    guint64 number;
    return flagged && g_ascii_string_to_unsigned(flagged, 10, 1, MAX_TRACE_COLUMNS, &number, NULL)
               ? (uint32_t)number - 1
               : NO_ID;
}

Found titles_find(Trace *trace, uint32_t row, const Role *role, const char *flagged) {
    if (!flagged) return titles_find_usual(trace, row, role);
    Found found = {numbered_column(flagged), NO_ID, 0};
    if (found.column != NO_ID || row == NO_ID) return found;
    for (uint32_t column = 0; column < grid_width(&trace->grid, row); column++)
        if (strcmp(grid_cell(&trace->grid, row, column), flagged) == 0) add_match(&found, column);
    if (found.column != NO_ID) return found;
    g_autofree char *wanted = letters_of(flagged);
    for (uint32_t column = 0; column < grid_width(&trace->grid, row); column++) {
        g_autofree char *letters = letters_of(grid_plain(&trace->grid, row, column));
        if (*letters && strcmp(letters, wanted) == 0) add_match(&found, column);
    }
    return found;
}
