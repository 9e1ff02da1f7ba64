/* A CSV file or a list of JSON records, as rows of trimmed text. Empty rows are left out. */
#pragma once

#include "base/array.h"
#include "import/input.h"

/* A trace this large takes most of a gigabyte of memory. */
enum { MAX_TRACE_ROWS = 5000000, MAX_TRACE_CELLS = 30000000, MAX_TRACE_COLUMNS = 100000 };

/* The cell of a JSON value that is an object or an array. */
#define GRID_NESTED_VALUE "{...}"

typedef struct {
    Span cells;
    uint32_t line; /* on which it begins */
} GridRow;

typedef struct {
    Import *import;
    const char *file;
    GString *text; /* every cell, each ended by NUL */
    IdArray cells; /* where each begins in `text` */
    ARRAY(GridRow) rows;
    char separator; /* 0 for JSON */
    bool has_keys;  /* row 0 holds the keys of JSON objects */
    char *plain;    /* the last result of grid_plain() */
} Grid;

/* Start from {0}. `separator` is 0 to find it out. False if it added a problem. */
bool grid_read(Grid *grid, Import *import, const Input *input, char separator);
void grid_clear(Grid *grid);

static inline uint32_t grid_width(const Grid *grid, uint32_t row) {
    return grid->rows.at[row].cells.count;
}

/* "" past the row's end. */
static inline const char *grid_cell(const Grid *grid, uint32_t row, uint32_t column) {
    Span cells = grid->rows.at[row].cells;
    return column < cells.count ? grid->text->str + grid->cells.at[cells.first + column] : "";
}

/* The cell with full-width digits, no-break spaces and the like made plain. It lasts until the next call. */
const char *grid_plain(Grid *grid, uint32_t row, uint32_t column);

/* For grid_csv.c and grid_json.c. */

bool grid_read_csv(Grid *grid, const GString *text);
bool grid_read_json(Grid *grid, const GString *text);

/* Gives where the cell begins in `text`. */
uint32_t grid_store(Grid *grid, const char *cell, size_t length);

/* Makes a row of the cells from `first` on, unless all are empty. False if it added a problem. */
bool grid_end_row(Grid *grid, uint32_t first, uint32_t line);

/* False if a count is past its limit, which it has then added as a problem. */
bool grid_check_size(Grid *grid, size_t rows, size_t columns, size_t cells);
