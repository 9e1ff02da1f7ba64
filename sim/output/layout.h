/* Text laid out for a terminal. It must be safe for one already (output/escape.h). */
#pragma once

#include <glib.h>

/* Where paragraphs wrap. It is fixed, so that the same input gives the same bytes on any terminal. */
enum { PAGE_WIDTH = 100 };

/* The cells that valid UTF-8 takes on a terminal. */
size_t text_cells(const char *text);

/* Breaks `text` between words into lines of at most `width` cells, each with its line end. The first goes on
 * from what `out` holds, and the others are indented by `indent`. */
void append_wrapped(GString *out, const char *text, size_t indent, size_t width);

/* Likewise, but it breaks only after a comma or a semicolon. */
void append_wrapped_list(GString *out, const char *text, size_t indent, size_t width);

/* Appends rows of cells in aligned columns. In `rows`, a tab ends a cell and a line end a row. `alignments`
 * has an 'l' or an 'r' for each column. */
void append_table(GString *out, const char *rows, const char *alignments, size_t indent);
