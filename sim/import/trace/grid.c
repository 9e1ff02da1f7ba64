#include "import/trace/grid.h"

#include <string.h>

/* JSON under a comment or a code fence is not valid, but its error should be JSON's. */
static bool looks_like_json(const char *text) {
    if (g_str_has_prefix(text, "//") || g_str_has_prefix(text, "```")) text += strcspn(text, "\r\n");
    text += strspn(text, " \t\r\n");
    return *text == '[' || *text == '{';
}

bool grid_read(Grid *grid, Import *import, const Input *input, char separator) {
    /* Every empty cell is the NUL at 0. */
    *grid = (Grid){import, input->name, g_string_new_len("", 1), .separator = separator};
    Place place = {.file = input->name};
    if (input_is_zip(input))
        return import_fail(import, place, "unpack it, or save the sheet as CSV",
                           "this is a zip or a workbook; a trace is CSV, gzipped CSV or JSON");
    g_autoptr(GString) text = input_text(import, input);
    if (!text) return false;
    bool is_json = !separator && looks_like_json(text->str);
    if (!(is_json ? grid_read_json(grid, text) : grid_read_csv(grid, text))) return false;
    return grid->rows.count > 0 || import_fail(import, place, NULL, "the file has no rows");
}

void grid_clear(Grid *grid) {
    if (grid->text) g_string_free(grid->text, TRUE);
    ARRAY_FREE(grid->cells);
    ARRAY_FREE(grid->rows);
    g_free(grid->plain);
}

static bool is_blank(const char *character) {
    return (guchar)*character < 0x80 ? g_ascii_isspace(*character)
                                     : g_unichar_isspace(g_utf8_get_char(character));
}

uint32_t grid_store(Grid *grid, const char *cell, size_t length) {
    if (length == 0) return 0;
    const char *end = cell + length;
    while (cell < end && is_blank(cell)) cell = g_utf8_next_char(cell);
    while (cell < end && is_blank(g_utf8_prev_char(end))) end = g_utf8_prev_char(end);
    if (cell == end) return 0;
    uint32_t start = (uint32_t)grid->text->len;
    g_string_append_len(grid->text, cell, end - cell);
    g_string_append_c(grid->text, '\0');
    return start;
}

bool grid_end_row(Grid *grid, uint32_t first, uint32_t line) {
    while (grid->cells.count > first && grid->cells.at[grid->cells.count - 1] == 0) grid->cells.count--;
    uint32_t width = grid->cells.count - first;
    if (width > 0) ARRAY_PUSH(grid->rows, (GridRow){{first, width}, line});
    return grid_check_size(grid, grid->rows.count, width, grid->cells.count);
}

static bool within(Grid *grid, size_t count, uint32_t limit, const char *things) {
    return count <= limit ||
           import_fail(grid->import, (Place){.file = grid->file}, "split it into smaller files",
                       "the trace has more than the limit of %u %s", limit, things);
}

bool grid_check_size(Grid *grid, size_t rows, size_t columns, size_t cells) {
    return within(grid, rows ? rows - 1 : 0, MAX_TRACE_ROWS, "rows") && /* one may be the header */
           within(grid, columns, MAX_TRACE_COLUMNS, "columns") &&
           within(grid, cells, MAX_TRACE_CELLS, "cells");
}

const char *grid_plain(Grid *grid, uint32_t row, uint32_t column) {
    const char *cell = grid_cell(grid, row, column);
    if (g_str_is_ascii(cell) || strlen(cell) > MAX_IMPORTED_NAME_BYTES) return cell;
    g_free(grid->plain);
    return grid->plain = g_utf8_normalize(cell, -1, G_NORMALIZE_NFKC);
}
