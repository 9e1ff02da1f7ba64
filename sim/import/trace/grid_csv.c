#include "import/trace/grid.h"

#include <csv.h>
#include <string.h>

/* With its line end. */
static size_t line_length(const char *line) {
    size_t length = strcspn(line, "\r\n");
    if (line[length] == '\r') length++;
    return length + (line[length] == '\n');
}

static bool stands_outside_quotes(const char *line, size_t length, char separator) {
    bool quoted = false;
    for (size_t i = 0; i < length; i++) {
        if (line[i] == separator && !quoted) return true;
        quoted ^= line[i] == '"';
    }
    return false;
}

/* A comma may also be a decimal mark or part of a title, so any other on as many lines beats it. */
static char find_separator(const char *text) {
    enum { LINES_SAMPLED = 100, CANDIDATES = 4 };
    static const char candidates[CANDIDATES] = {'\t', ';', '|', ','};
    uint32_t lines_with[CANDIDATES] = {0}, most = 0;
    for (uint32_t line = 0; *text && line < LINES_SAMPLED; line++) {
        size_t length = line_length(text), filled = length;
        while (filled > 0 && g_ascii_isspace(text[filled - 1])) filled--;
        for (int i = 0; i < CANDIDATES; i++) {
            lines_with[i] += stands_outside_quotes(text, filled, candidates[i]);
            most = MAX(most, lines_with[i]);
        }
        text += length;
    }
    for (int i = 0; i < CANDIDATES; i++)
        if (lines_with[i] > 0 && lines_with[i] >= most) return candidates[i];
    return ',';
}

typedef struct {
    Grid *grid;
    uint32_t first_cell, first_line; /* of the row being read */
    bool row_ended, within_limits;
} CsvReader;

static void add_cell(void *cell, size_t length, void *context) {
    Grid *grid = ((CsvReader *)context)->grid;
    ARRAY_PUSH(grid->cells, grid_store(grid, cell, length));
}

static void end_row(int line_end, void *context) {
    (void)line_end;
    CsvReader *reader = context;
    reader->within_limits =
        reader->within_limits && grid_end_row(reader->grid, reader->first_cell, reader->first_line);
    reader->first_cell = reader->grid->cells.count;
    reader->row_ended = true;
}

/* A stray quote is harmless on one line, but must not swallow the next: so only a row that runs on is read
 * strictly. */
static bool parse_lines(CsvReader *reader, struct csv_parser *parser, const char *text) {
    for (uint32_t line = 1; *text && reader->within_limits; line++) {
        size_t length = line_length(text);
        if (reader->row_ended) reader->first_line = line;
        csv_set_opts(parser, CSV_REPALL_NL | (reader->row_ended ? 0 : CSV_STRICT));
        reader->row_ended = false;
        if (csv_parse(parser, text, length, add_cell, end_row, reader) != length) return false;
        text += length;
    }
    csv_set_opts(parser, CSV_STRICT | CSV_STRICT_FINI);
    return csv_fini(parser, add_cell, end_row, reader) == 0;
}

/* Counting first makes a refusal quick. */
static bool check_size(Grid *grid, const GString *text) {
    size_t lines = count_line_ends(text->str, text->str + text->len), separators = 0;
    for (size_t i = 0; i < text->len; i++) separators += text->str[i] == grid->separator;
    return grid_check_size(grid, lines, 0, lines + separators);
}

bool grid_read_csv(Grid *grid, const GString *text) {
    if (!grid->separator) grid->separator = find_separator(text->str);
    if (!check_size(grid, text)) return false;
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)grid->separator);
    csv_set_blk_size(&parser, text->len / 100 + 128); /* it grows a long cell by this much at a time */
    CsvReader reader = {.grid = grid, .row_ended = true, .within_limits = true};
    bool parsed = parse_lines(&reader, &parser, text->str);
    csv_free(&parser);
    if (parsed) return reader.within_limits;
    return import_fail(grid->import,
                       (Place){grid->file, reader.first_line, grid->cells.count - reader.first_cell + 1},
                       "close the quote, and write a quote within quotes as \"\"",
                       "a quoted cell that begins in this row is not closed");
}
