#include "output/layout.h"

#include "output/append.h"

enum { COLUMN_GAP = 2 };

static size_t cells_between(const char *first, const char *end) {
    size_t cells = 0;
    for (const char *at = first; at < end; at = g_utf8_next_char(at)) {
        if ((guchar)*at < 0x80) cells++;
        else if (!g_unichar_iszerowidth(g_utf8_get_char(at)))
            cells += g_unichar_iswide(g_utf8_get_char(at)) ? 2 : 1;
    }
    return cells;
}

size_t text_cells(const char *text) {
    return cells_between(text, text + strlen(text));
}

static size_t last_line_cells(const GString *out) {
    size_t start = out->len;
    while (start && out->str[start - 1] != '\n') start--;
    return text_cells(out->str + start);
}

static size_t word_length(const char *text) {
    return strcspn(text, " \n");
}

static size_t item_length(const char *text) {
    size_t length = word_length(text);
    while (text[length] && (!length || !strchr(",;", text[length - 1])))
        length += 1 + word_length(text + length + 1);
    return length;
}

static void wrap(GString *out, const char *text, size_t indent, size_t width,
                 size_t (*piece_length)(const char *)) {
    size_t column = last_line_cells(out);
    for (const char *piece = text; *piece;) {
        size_t length = piece_length(piece), cells = cells_between(piece, piece + length);
        if (piece > text) {
            gboolean fits = column + 1 + cells <= width;
            g_string_append_c(out, fits ? ' ' : '\n');
            if (!fits) append_spaces(out, indent);
            column = fits ? column + 1 : indent;
        }
        append_bytes(out, piece, length);
        column += cells;
        piece += length + strspn(piece + length, " \n");
    }
    g_string_append_c(out, '\n');
}

void append_wrapped(GString *out, const char *text, size_t indent, size_t width) {
    wrap(out, text, indent, width, word_length);
}

void append_wrapped_list(GString *out, const char *text, size_t indent, size_t width) {
    wrap(out, text, indent, width, item_length);
}

static void measure_columns(const char *rows, size_t *widths, size_t count) {
    for (size_t column = 0; *rows;) {
        const char *end = rows + strcspn(rows, "\t\n");
        g_assert(column < count);
        widths[column] = MAX(widths[column], cells_between(rows, end));
        column = *end == '\t' ? column + 1 : 0;
        rows = *end ? end + 1 : end;
    }
}

void append_table(GString *out, const char *rows, const char *alignments, size_t indent) {
    g_autofree size_t *widths = g_new0(size_t, strlen(alignments));
    measure_columns(rows, widths, strlen(alignments));
    /* Spaces are owed until there is text after them, so that no line ends with any. */
    for (size_t column = 0, owed = indent; *rows;) {
        const char *end = rows + strcspn(rows, "\t\n");
        size_t padding = widths[column] - cells_between(rows, end);
        size_t before = alignments[column] == 'r' ? padding : 0;
        owed += before;
        if (end > rows) {
            append_spaces(out, owed);
            append_bytes(out, rows, (size_t)(end - rows));
            owed = 0;
        }
        owed = *end == '\t' ? owed + padding - before + COLUMN_GAP : indent;
        column = *end == '\t' ? column + 1 : 0;
        if (!column) g_string_append_c(out, '\n');
        rows = *end ? end + 1 : end;
    }
}
