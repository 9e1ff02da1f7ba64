/* Takes a sample from each cell that holds a value, and names whose it is. */
#include "import/trace/stages.h"
#include "scenario/values.h"

#include <stdlib.h>
#include <string.h>

/* Half of what a scenario can hold. */
enum { MAX_TRACE_NAMES = 1000000 };

typedef struct {
    Trace *trace;
    GHashTable *by_cell, *by_name; /* to the name's number, from 1 */
    GPtrArray *names;              /* in the order met */
    GRegex *series, *unit;
} Namer;

/* A series such as `cpu{instance="sdc-1"}` or `cpu {host: sdc-1}`; a title such as `sdc-1 (%)`. */
#define SERIES_PATTERN "[{,] ?(?:engine|host|hostname|node|instance|source|topic) ?[=:] ?\"?([^\",}]+)"
#define UNIT_PATTERN "(?i)^(.+?) *[(\\[](?:%|percent|\\w*/\\w+)[)\\]]$"

static char *first_group(const GRegex *regex, const char *text) {
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static char *name_in_cell(const Namer *namer, const char *cell) {
    g_autofree char *composed = g_utf8_normalize(cell, -1, G_NORMALIZE_NFC);
    g_autofree char *within = NULL;
    if (namer->trace->column_per_engine && !(within = first_group(namer->series, composed)))
        within = first_group(namer->unit, composed);
    const char *name = within ? within : composed;
    return g_strndup(name,
                     namer->trace->options->short_names ? import_short_host_length(name) : strlen(name));
}

/* Takes the name. */
static uint32_t number_name(Namer *namer, char *name) {
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(namer->by_name, name));
    if (number) {
        g_free(name);
        return number - 1;
    }
    g_ptr_array_add(namer->names, name);
    g_hash_table_insert(namer->by_name, name, GUINT_TO_POINTER(namer->names->len));
    return namer->names->len - 1;
}

/* `name` is NO_ID if the cell is left out. */
static bool read_name(Namer *namer, uint32_t row, uint32_t column, uint32_t *name) {
    Trace *trace = namer->trace;
    const char *cell = grid_cell(&trace->grid, row, column);
    *name = GPOINTER_TO_UINT(g_hash_table_lookup(namer->by_cell, cell)) - 1;
    if (*name != NO_ID) return true;
    if (!*cell || g_ascii_strcasecmp(cell, "n/a") == 0 || strcmp(cell, GRID_NESTED_VALUE) == 0)
        return trace_bad_cell(trace, row, column, "is not a name", NULL);
    if (strlen(cell) > MAX_IMPORTED_NAME_BYTES)
        return trace_bad_cell(trace, row, column, "is past the limit of 1000 bytes for a name", NULL);
    *name = number_name(namer, name_in_cell(namer, cell));
    g_hash_table_insert(namer->by_cell, (char *)cell, GUINT_TO_POINTER(*name + 1));
    if (trace->options->name && *name > 0)
        return trace_fail(trace, row, column, "is a second name, but --name is for a trace of one",
                          "leave --name out");
    return *name < MAX_TRACE_NAMES ||
           trace_fail(trace, row, column, "is past the limit of 1000000 names", NULL);
}

static bool sample_row(Namer *namer, uint32_t row) {
    Trace *trace = namer->trace;
    uint32_t name = 0;
    if (trace->engine_column != NO_ID && !read_name(namer, row, trace->engine_column, &name)) return false;
    if (name == NO_ID) return true;
    ARRAY_FOR_EACH (column, trace->value_columns) {
        if (trace_is_gap(grid_cell(&trace->grid, row, *column))) {
            trace_leave_out(trace, LEFT_OUT_GAP, row, *column, "gives no value, so the one before holds");
            continue;
        }
        if (trace->column_per_engine && !read_name(namer, trace->header, *column, &name)) return false;
        if (name != NO_ID)
            ARRAY_PUSH(trace->samples, (TracePoint){trace->row_times.at[row], 0, name, row, *column});
    }
    return trace->samples.count <= MAX_TRACE_ROWS ||
           import_fail(trace->import, (Place){.file = trace->grid.file}, "split it into smaller files",
                       "the trace has more than the limit of %d readings", MAX_TRACE_ROWS);
}

static int compare_names(const void *first, const void *second) {
    return import_compare_names(*(char *const *)first, *(char *const *)second);
}

/* Renumbers the names in their own order, so that the order of the rows does not show in the output. */
static void order_names(Namer *namer) {
    Trace *trace = namer->trace;
    IdArray rank = {0};
    ARRAY_RESIZE(rank, namer->names->len);
    g_ptr_array_sort(namer->names, compare_names);
    import_note_lookalikes(trace->import, "names", (const char *const *)namer->names->pdata,
                           namer->names->len);
    for (guint i = 0; i < namer->names->len; i++) {
        const char *name = namer->names->pdata[i], *given = trace->options->name;

        rank.at[GPOINTER_TO_UINT(g_hash_table_lookup(namer->by_name, name)) - 1] = i;
        GString *written = g_string_new(NULL);
        value_append_name(written, given ? given : name);
        g_ptr_array_add(trace->names, g_string_free(written, FALSE));
    }
    ARRAY_FOR_EACH (sample, trace->samples) sample->name = rank.at[sample->name];
    ARRAY_FREE(rank);
}

bool trace_take_samples(Trace *trace) {
    size_t rows = trace->grid.rows.count - trace->first_row;
    if (!grid_check_size(&trace->grid, 0, 0, rows * trace->value_columns.count)) return false;
    g_autoptr(GHashTable) by_cell = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GRegex) series = g_regex_new(SERIES_PATTERN, 0, 0, NULL);
    g_autoptr(GRegex) unit = g_regex_new(UNIT_PATTERN, 0, 0, NULL);
    Namer namer = {trace, by_cell, by_name, names, series, unit};

    if (trace->engine_column == NO_ID && !trace->column_per_engine) number_name(&namer, g_strdup(""));
    for (uint32_t row = trace->first_row; row < trace->grid.rows.count; row++)
        if (trace->row_times.at[row] != NO_TIME && !sample_row(&namer, row)) return false;
    order_names(&namer);
    return trace_keep_named_samples(trace);
}

bool trace_keep_named_samples(Trace *trace) {
    uint32_t kept = 0;
    ARRAY_FOR_EACH (sample, trace->samples)
        if (sample->name != NO_ID) trace->samples.at[kept++] = *sample;
    trace->samples.count = kept;
    return kept > 0 || import_fail(trace->import, (Place){.file = trace->grid.file},
                                   import_last_note(trace->import), "no row holds a value that can be used");
}

static int compare_samples(const void *first, const void *second) {
    const TracePoint *a = first, *b = second;
    if (a->at_ms != b->at_ms) return a->at_ms < b->at_ms ? -1 : 1;
    if (a->name != b->name) return a->name < b->name ? -1 : 1;
    if (a->row != b->row) return a->row < b->row ? -1 : 1;
    return (a->column > b->column) - (a->column < b->column);
}

void trace_sort_samples(Trace *trace) {
    qsort(trace->samples.at, trace->samples.count, sizeof(TracePoint), compare_samples);
}
