#include "output/columns.h"

#include "output/layout.h"

#include <stdbool.h>
#include <string.h>

struct Columns {
    char *alignments;
    GPtrArray *cells; /* of GString */
};

static void free_cell(void *cell) {
    g_string_free(cell, TRUE);
}

Columns *columns_new(const char *alignments) {
    Columns *columns = g_new(Columns, 1);
    *columns = (Columns){g_strdup(alignments), g_ptr_array_new_with_free_func(free_cell)};
    return columns;
}

void columns_free(Columns *columns) {
    g_free(columns->alignments);
    g_ptr_array_unref(columns->cells);
    g_free(columns);
}

GString *columns_cell(Columns *columns) {
    GString *cell = g_string_new(NULL);
    g_ptr_array_add(columns->cells, cell);
    return cell;
}

void columns_texts(Columns *columns, const char *const *texts) {
    for (; *texts; texts++) g_ptr_array_add(columns->cells, g_string_new(*texts));
}

void append_columns(GString *out, const Columns *columns) {
    size_t count = strlen(columns->alignments);
    GString **cells = (GString **)columns->cells->pdata;
    g_autofree bool *filled = g_new0(bool, count);
    for (size_t i = count; i < columns->cells->len; i++) filled[i % count] |= cells[i]->len > 0;

    g_autoptr(GString) alignments = g_string_new(NULL), rows = g_string_new(NULL);
    for (size_t i = 0; i < columns->cells->len; i++) {
        if (filled[i % count]) g_string_append_printf(rows, "%s\t", cells[i]->str);
        if (filled[i % count] && i < count) g_string_append_c(alignments, columns->alignments[i]);
        if ((i + 1) % count == 0 && rows->len) rows->str[rows->len - 1] = '\n';
    }
    append_table(out, rows->str, alignments->str, 2);
}
