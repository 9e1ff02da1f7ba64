#include "output/problems.h"

#include "output/colour.h"
#include "output/escape.h"
#include "output/layout.h"

/* Characters shown on each side of the place, so that a minified file does not fill the screen. */
enum { CONTEXT = 100 };

/* A broken byte counts as one character. */
static const char *skip_characters(const char *text, uint32_t count) {
    for (; count && *text; count--)
        text = g_unichar_validate(g_utf8_get_char_validated(text, -1)) ? g_utf8_next_char(text) : text + 1;
    return text;
}

/* Gives the terminal cells that the piece takes. */
static size_t append_piece(GString *out, const char *first, const char *end) {
    g_autofree char *piece = g_strndup(first, (size_t)(end - first));
    size_t start = out->len;
    append_for_terminal(out, g_strdelimit(piece, "\t", ' '));
    return text_cells(out->str + start);
}

static void append_marked_line(GString *out, const Problem *problem, bool colour) {
    uint32_t before = problem->column ? problem->column - 1 : 0;
    const char *first = skip_characters(problem->text, before > CONTEXT ? before - CONTEXT : 0);
    const char *mark = skip_characters(first, MIN(before, CONTEXT));
    const char *rest = skip_characters(mark, MIN(problem->width, CONTEXT));
    const char *end = skip_characters(rest, CONTEXT);

    const char *lead = first > problem->text ? "    ..." : "    ";
    g_string_append(out, lead);
    size_t indent = strlen(lead) + append_piece(out, first, mark);
    size_t marked = append_piece(out, mark, rest);
    append_piece(out, rest, end);
    g_string_append(out, *end ? "...\n" : "\n");
    if (!problem->column) return;

    g_string_append_printf(out, "%*s", (int)indent, "");
    append_colour(out, colour, COLOUR_RED);
    g_string_append_c(out, '^');
    for (size_t cell = 1; cell < marked; cell++) g_string_append_c(out, '~');
    append_colour(out, colour, COLOUR_OFF);
    g_string_append_c(out, '\n');
}

void append_problem(GString *out, const Problem *problem, bool colour) {
    append_colour(out, colour, COLOUR_BOLD);
    append_for_terminal(out, problem->file ? problem->file : "hubsim");
    if (problem->line) g_string_append_printf(out, ":%u:%u", problem->line, MAX(problem->column, 1));
    g_string_append(out, ": ");
    append_for_terminal(out, problem->message);
    append_colour(out, colour, COLOUR_OFF);
    g_string_append_c(out, '\n');
    if (problem->text) append_marked_line(out, problem, colour);
    if (!problem->hint) return;
    g_string_append(out, "    ");
    append_colour(out, colour, COLOUR_GREEN);
    append_for_terminal(out, problem->hint);
    append_colour(out, colour, COLOUR_OFF);
    g_string_append_c(out, '\n');
}

void append_problems(GString *out, const Problems *problems, bool colour) {
    for (uint32_t i = 0; i < problems->count; i++) append_problem(out, &problems->at[i], colour);
    if (problems->more) g_string_append(out, "There are more problems; mend these first.\n");
}
