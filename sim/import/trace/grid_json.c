/* Objects become rows under a header of their keys, and arrays rows as they are. */
#include "import/json.h"
#include "import/trace/grid.h"

#include <string.h>

typedef struct {
    Grid *grid;
    GHashTable *column_of_key; /* from 1 */
    IdArray keys;
    bool may_be_wrapped;
} JsonReader;

static uint32_t store_value(Grid *grid, const json_t *value) {
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    const char *text = number;
    switch (json_typeof(value)) {
    case JSON_STRING: text = json_string_value(value); break;
    case JSON_INTEGER:
        g_snprintf(number, sizeof number, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
        break;
    case JSON_REAL: g_ascii_formatd(number, sizeof number, "%.15g", json_real_value(value)); break;
    case JSON_TRUE: text = "true"; break;
    case JSON_FALSE: text = "false"; break;
    case JSON_NULL: text = ""; break;
    case JSON_OBJECT:
    case JSON_ARRAY: text = GRID_NESTED_VALUE; break;
    }
    size_t length = strlen(text);
    g_autofree char *without_nuls = length < json_string_length(value)
                                        ? g_utf8_make_valid(text, (gssize)json_string_length(value))
                                        : NULL;
    return without_nuls ? grid_store(grid, without_nuls, strlen(without_nuls))
                        : grid_store(grid, text, length);
}

static uint32_t column_of(JsonReader *reader, const char *key) {
    uint32_t column = GPOINTER_TO_UINT(g_hash_table_lookup(reader->column_of_key, key));
    if (column) return column - 1;
    ARRAY_PUSH(reader->keys, grid_store(reader->grid, key, strlen(key)));
    g_hash_table_insert(reader->column_of_key, g_strdup(key), GUINT_TO_POINTER(reader->keys.count));
    return reader->keys.count - 1;
}

static bool add_row(JsonReader *reader, json_t *record, Place place) {
    Grid *grid = reader->grid;
    if (grid->rows.count == 0 && json_is_object(record)) {
        grid->has_keys = true;
        ARRAY_PUSH(grid->rows, (GridRow){.line = place.line});
    }
    if (!(grid->has_keys ? json_is_object(record) : json_is_array(record)))
        return import_fail(grid->import, place, NULL, "the records should be all objects, or all arrays");
    uint32_t first = grid->cells.count;
    for (size_t i = 0; i < json_array_size(record); i++)
        ARRAY_PUSH(grid->cells, store_value(grid, json_array_get(record, i)));
    const char *key;
    json_t *value;
    json_object_foreach (record, key, value) {
        uint32_t cell = first + column_of(reader, key);
        if (cell >= grid->cells.count) ARRAY_RESIZE(grid->cells, cell + 1);
        grid->cells.at[cell] = store_value(grid, value);
    }
    return grid_end_row(grid, first, place.line);
}

/* The one list of objects in a file such as {"Label": "cpu", "Datapoints": [...]}, or NULL. */
static json_t *wrapped_records(json_t *record) {
    json_t *found = NULL, *value;
    const char *key;
    json_object_foreach (record, key, value) {
        if (!json_is_object(json_array_get(value, 0))) continue;
        if (found) return NULL;
        found = value;
    }
    return found;
}

static bool add_record(void *context, json_t *record, Place place) {
    JsonReader *reader = context;
    json_t *list = reader->may_be_wrapped ? wrapped_records(record) : NULL;
    reader->may_be_wrapped = list != NULL;
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!add_row(reader, json_array_get(list, i), place)) return false;
    return list || add_row(reader, record, place);
}

bool grid_read_json(Grid *grid, const GString *text) {
    g_autoptr(GHashTable) column_of_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    JsonReader reader = {grid, column_of_key, .may_be_wrapped = text->str[strcspn(text->str, "[{")] == '{'};
    bool read = json_each_record(grid->import, grid->file, text, 0, add_record, &reader);
    if (grid->has_keys) grid->rows.at[0].cells = (Span){grid->cells.count, reader.keys.count};
    ARRAY_FOR_EACH (key, reader.keys) ARRAY_PUSH(grid->cells, *key);
    ARRAY_FREE(reader.keys);
    return read;
}
