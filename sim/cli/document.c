#include "cli/document.h"

#include "output/append.h"
#include "output/layout.h"

enum { HELP_WIDTH = 80, TEXT_COLUMN = 24 };

/* So that no character is taken for a request, and what is copied from the page can be typed. */
static void append_roff(GString *out, const char *text) {
    for (const char *at = text; *at; at++) {
        if (*at == '.' && (at == text || at[-1] == '\n')) append_text(out, "\\&");
        switch (*at) {
        case '\\': append_text(out, "\\e"); break;
        case '-': append_text(out, "\\-"); break;
        case '\'': append_text(out, "\\(aq"); break;
        case '"': append_text(out, "\\(dq"); break;
        case '`': append_text(out, "\\(ga"); break;
        default: g_string_append_c(out, *at);
        }
    }
    if (!g_str_has_suffix(text, "\n")) append_text(out, "\n");
}

static void part_from_above(GString *out) {
    if (out->len && !g_str_has_suffix(out->str, "\n\n") && !g_str_has_suffix(out->str, ":\n"))
        append_text(out, "\n");
}

void document_title(Document *document, const char *name, int section, const char *purpose) {
    if (!document->man) return;
    g_autofree char *upper = g_ascii_strup(name, -1);
    g_string_append_printf(document->out, ".TH %s %d \"\" \"hubsim %s\"\n.nh\n.ad l\n.SH NAME\n%s \\- %s\n",
                           upper, section, HUBSIM_VERSION, name, purpose);
}

void document_section(Document *document, const char *heading) {
    if (document->man) {
        g_autofree char *upper = g_ascii_strup(heading, -1);
        append_roff(g_string_append(document->out, ".SH "), upper);
    } else {
        part_from_above(document->out);
        g_string_append_printf(document->out, "%s:\n", heading);
    }
}

void document_subsection(Document *document, const char *heading) {
    if (document->man) append_roff(g_string_append(document->out, ".SS "), heading);
    else document_section(document, heading);
}

void document_paragraphs(Document *document, const char *text) {
    g_auto(GStrv) paragraphs = g_strsplit(text, "\n\n", -1);
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        if (document->man) {
            append_roff(g_string_append(document->out, ".PP\n"), *paragraph);
        } else {
            part_from_above(document->out);
            append_wrapped(document->out, *paragraph, 0, HELP_WIDTH);
        }
    }
}

void document_item(Document *document, const char *term, const char *text) {
    GString *out = document->out;
    if (document->man) {
        append_roff(g_string_append(out, ".TP\n.B "), term);
        append_roff(out, text);
        return;
    }
    size_t used = 2 + text_cells(term);
    bool fits = used + 2 <= TEXT_COLUMN;
    g_string_append_printf(out, "  %s%s", term, fits ? "" : "\n");
    append_spaces(out, fits ? TEXT_COLUMN - used : TEXT_COLUMN);
    append_wrapped(out, text, TEXT_COLUMN, HELP_WIDTH);
}

/* For when comments beside their lines would not fit. */
static void append_comments_above(GString *out, const char *rows) {
    g_auto(GStrv) lines = g_strsplit(rows, "\n", -1);
    for (char **line = lines; *line; line++) {
        const char *comment = strchr(*line, '\t');
        if (comment) g_string_append_printf(out, "  %s\n", comment + 1);
        if (**line) g_string_append_printf(out, "  %.*s\n", (int)strcspn(*line, "\t"), *line);
    }
}

static size_t longest_line(const char *text) {
    size_t longest = 0;
    for (; *text; text += strcspn(text, "\n") + 1) longest = MAX(longest, strcspn(text, "\n"));
    return longest;
}

void document_example(Document *document, const char *lines) {
    g_autoptr(GRegex) gap = g_regex_new("  +(?=# )", 0, 0, NULL);
    g_autofree char *rows = g_regex_replace_literal(gap, lines, -1, 0, "\t", 0, NULL);
    g_autoptr(GString) aligned = g_string_new(NULL);
    append_table(aligned, rows, "lll", 2);
    if (longest_line(aligned->str) > HELP_WIDTH) append_comments_above(g_string_truncate(aligned, 0), rows);
    if (document->man) {
        append_roff(g_string_append(document->out, ".PP\n.nf\n"), aligned->str);
        append_text(document->out, ".fi\n");
    } else {
        part_from_above(document->out);
        append_text(document->out, aligned->str);
    }
}
