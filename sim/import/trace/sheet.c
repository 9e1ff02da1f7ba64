#include "import/trace/sheet.h"

#include <string.h>

/* JSON under a comment or a code fence is not valid, but its error should be JSON's. */
static bool looks_like_json(const char *text) {
    if (g_str_has_prefix(text, "//") || g_str_has_prefix(text, "```")) text += strcspn(text, "\r\n");
    text += strspn(text, " \t\r\n");
    return *text == '[' || *text == '{';
}

bool sheet_read(Sheet *sheet, Import *import, const Input *input, char separator) {
    /* Every empty cell is the NUL at 0. */
    *sheet = (Sheet){import, input->name, g_string_new_len("", 1), .separator = separator};
    Place place = {.file = input->name};
    if (input_is_zip(input))
        return import_fail(import, place, "unpack it, or save the sheet as CSV",
                           "this is a zip or a workbook; a trace is CSV, gzipped CSV or JSON");
    g_autoptr(GString) text = input_text(import, input);
    if (!text) return false;
    bool is_json = !separator && looks_like_json(text->str);
    if (!(is_json ? sheet_read_json(sheet, text) : sheet_read_csv(sheet, text))) return false;
    return sheet->rows.count > 0 || import_fail(import, place, NULL, "the file has no rows");
}

void sheet_clear(Sheet *sheet) {
    if (sheet->text) g_string_free(sheet->text, TRUE);
    ARRAY_FREE(sheet->cells);
    ARRAY_FREE(sheet->rows);
    g_free(sheet->plain);
}

static bool is_blank(const char *character) {
    return (guchar)*character < 0x80 ? g_ascii_isspace(*character)
                                     : g_unichar_isspace(g_utf8_get_char(character));
}

uint32_t sheet_store(Sheet *sheet, const char *cell, size_t length) {
    if (length == 0) return 0;
    const char *end = cell + length;
    while (cell < end && is_blank(cell)) cell = g_utf8_next_char(cell);
    while (cell < end && is_blank(g_utf8_prev_char(end))) end = g_utf8_prev_char(end);
    if (cell == end) return 0;
    uint32_t start = (uint32_t)sheet->text->len;
    g_string_append_len(sheet->text, cell, end - cell);
    g_string_append_c(sheet->text, '\0');
    return start;
}

bool sheet_end_row(Sheet *sheet, uint32_t first, uint32_t line) {
    while (sheet->cells.count > first && sheet->cells.at[sheet->cells.count - 1] == 0) sheet->cells.count--;
    uint32_t width = sheet->cells.count - first;
    if (width > 0) ARRAY_PUSH(sheet->rows, (SheetRow){{first, width}, line});
    return sheet_check_size(sheet, sheet->rows.count, width, sheet->cells.count);
}

static bool within(Sheet *sheet, size_t count, uint32_t limit, const char *things) {
    return count <= limit ||
           import_fail(sheet->import, (Place){.file = sheet->file}, "split it into smaller files",
                       "the trace has more than the limit of %u %s", limit, things);
}

bool sheet_check_size(Sheet *sheet, size_t rows, size_t columns, size_t cells) {
    return within(sheet, rows ? rows - 1 : 0, MAX_TRACE_ROWS, "rows") && /* one may be the header */
           within(sheet, columns, MAX_TRACE_COLUMNS, "columns") &&
           within(sheet, cells, MAX_TRACE_CELLS, "cells");
}

const char *sheet_plain(Sheet *sheet, uint32_t row, uint32_t column) {
    const char *cell = sheet_cell(sheet, row, column);
    if (g_str_is_ascii(cell) || strlen(cell) > MAX_IMPORTED_NAME_BYTES) return cell;
    g_free(sheet->plain);
    return sheet->plain = g_utf8_normalize(cell, -1, G_NORMALIZE_NFKC);
}
