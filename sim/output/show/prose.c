#include "output/show/prose.h"

#include "output/show/words.h"

#include <string.h>

/* These keep what a generated line or a long comment adds to a page in proportion. */
enum { MOST_LINE_BYTES = 600, MOST_PROSE_LINES = 20 };

static char *excerpt(const char *text, size_t length) {
    const char *end = length > MOST_LINE_BYTES ? g_utf8_prev_char(text + MOST_LINE_BYTES) : text + length;
    g_autofree char *part =
        g_strdup_printf("%.*s%s", (int)(end - text), text, end < text + length ? "…" : "");
    return visible(g_strstrip(g_strdelimit(part, "\t", ' ')));
}

char *line_statement(const Script *script, LineId line) {
    ScriptLine whole = script_line(script, line);
    return excerpt(whole.text, whole.comment);
}

char *line_comment(const Script *script, LineId line) {
    ScriptLine whole = script_line(script, line);
    size_t start = whole.comment;
    while (start < whole.length && whole.text[start] == '#') start++;
    return excerpt(whole.text + start, whole.length - start);
}

bool line_is_comment(const Script *script, LineId line) {
    ScriptLine whole = script_line(script, line);
    size_t start = 0;
    while (start < whole.comment && g_ascii_isspace(whole.text[start])) start++;
    return start == whole.comment && start < whole.length;
}

static char *join_comments(const Script *script, LineId first, LineId end) {
    GString *prose = g_string_new(NULL);
    for (LineId line = first; line < end; line++) {
        g_autofree char *comment = line_comment(script, line);
        if (prose->len && *comment) g_string_append_c(prose, ' ');
        g_string_append(prose, comment);
    }
    return g_string_free(prose, FALSE);
}

static LineId first_comment_above(const Script *script, LineId line) {
    LineId first = line;
    while (first > 0 && line - first < MOST_PROSE_LINES && line_is_comment(script, first - 1)) first--;
    return first;
}

char *line_prose(const Script *script, LineId line) {
    return join_comments(script, first_comment_above(script, line), line + 1);
}

static size_t first_sentence_length(const char *prose) {
    const char *end = prose;
    while (*end && !(strchr(".?!", *end) && end[1] == ' ' && !g_ascii_islower(end[2]))) end++;
    return (size_t)(end - prose) + (*end != '\0');
}

char *script_title(const Script *script, char **rest) {
    LineId end = 0;
    while (end < MIN(script_line_count(script), MOST_PROSE_LINES) && line_is_comment(script, end)) end++;
    g_autofree char *prose = join_comments(script, 0, end);
    size_t length = first_sentence_length(prose);
    if (rest) *rest = g_strchug(g_strdup(prose + length));
    if (length) return excerpt(prose, length);
    g_autofree char *name = g_path_get_basename(script_files(script)[0]);
    return visible(g_str_equal(name, "-") ? "standard input" : name);
}

char *script_closing_prose(const Script *script) {
    LineId end = script_line_count(script);
    while (end > 0 && script_line(script, end - 1).length == 0) end--;
    LineId first = first_comment_above(script, end);
    return join_comments(script, first > 0 ? first : end, end);
}
