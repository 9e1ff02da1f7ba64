/* A CSV file or a list of JSON records, as rows of trimmed text. Empty rows are left out. */
#pragma once

#include "base/array.h"
#include "import/input.h"

/* A trace this large takes most of a gigabyte of memory. */
enum { MAX_TRACE_ROWS = 5000000, MAX_TRACE_CELLS = 30000000, MAX_TRACE_COLUMNS = 100000 };

/* The cell of a JSON value that is an object or an array. */
#define SHEET_NESTED_VALUE "{...}"

typedef struct {
    Span cells;
    uint32_t line; /* on which it begins */
} SheetRow;

typedef struct {
    Import *import;
    const char *file;
    GString *text; /* every cell, each ended by NUL */
    IdArray cells; /* where each begins in `text` */
    ARRAY(SheetRow) rows;
    char separator; /* 0 for JSON */
    bool has_keys;  /* row 0 holds the keys of JSON objects */
    char *plain;    /* the last result of sheet_plain() */
} Sheet;

/* Start from {0}. `separator` is 0 to find it out. False if it added a problem. */
bool sheet_read(Sheet *sheet, Import *import, const Input *input, char separator);
void sheet_clear(Sheet *sheet);

static inline uint32_t sheet_width(const Sheet *sheet, uint32_t row) {
    return sheet->rows.at[row].cells.count;
}

/* "" past the row's end. */
static inline const char *sheet_cell(const Sheet *sheet, uint32_t row, uint32_t column) {
    Span cells = sheet->rows.at[row].cells;
    return column < cells.count ? sheet->text->str + sheet->cells.at[cells.first + column] : "";
}

/* The cell with full-width digits, no-break spaces and the like made plain. It lasts until the next call. */
const char *sheet_plain(Sheet *sheet, uint32_t row, uint32_t column);

/* For sheet_csv.c and sheet_json.c. */

bool sheet_read_csv(Sheet *sheet, const GString *text);
bool sheet_read_json(Sheet *sheet, const GString *text);

/* Gives where the cell begins in `text`. */
uint32_t sheet_store(Sheet *sheet, const char *cell, size_t length);

/* Makes a row of the cells from `first` on, unless all are empty. False if it added a problem. */
bool sheet_end_row(Sheet *sheet, uint32_t first, uint32_t line);

/* False if a count is past its limit, which it has then added as a problem. */
bool sheet_check_size(Sheet *sheet, size_t rows, size_t columns, size_t cells);
