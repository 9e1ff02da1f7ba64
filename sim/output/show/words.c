#include "output/show/words.h"

#include "output/escape.h"
#include "output/figures.h"
#include "scenario/values.h"

#include <math.h>
#include <string.h>

/* These keep what a generated line or a long comment adds to a page in proportion. */
enum { MOST_LINE_BYTES = 600, MOST_PROSE_LINES = 20 };

static Figure figure_of(GString *text) {
    Figure figure;
    g_strlcpy(figure.text, text->str, sizeof figure.text);
    g_string_free(text, TRUE);
    return figure;
}

static Figure figure_by(void append(GString *, double), double number) {
    GString *text = g_string_new(NULL);
    append(text, number);
    return figure_of(text);
}

Figure grouped(double whole_number) {
    return figure_by(append_grouped, whole_number);
}

Figure compact(double whole_number) {
    static const char UNITS[] = "MBT";
    if (whole_number < 1e7) return grouped(whole_number);
    unsigned unit = 0;
    double scaled = whole_number / 1e6;
    for (; scaled >= 999.95 && UNITS[unit + 1]; unit++) scaled /= 1000;
    Figure figure;
    g_ascii_formatd(figure.text, sizeof figure.text, "%.4g", round(scaled * 10) / 10);
    g_strlcat(figure.text, (char[]){UNITS[unit], '\0'}, sizeof figure.text);
    return figure;
}

Figure share_of(double share) {
    return figure_by(append_share, share);
}

Figure rough_time(double millis) {
    return figure_by(append_rough_duration, millis);
}

Figure counted(double count, const char *noun) {
    g_autofree char *plural = g_str_equal(noun, "copy") ? g_strdup("copies") : g_strconcat(noun, "s", NULL);
    GString *text = g_string_new(NULL);
    append_counted(text, count, noun, plural);
    return figure_of(text);
}

Figure exact_time(Millis time_ms) {
    GString *text = g_string_new(NULL);
    value_append_duration(text, time_ms);
    return figure_of(text);
}

Figure clock_time(Millis time_ms) {
    GString *text = g_string_new(exact_time(time_ms).text);
    for (size_t at = 1; at < text->len; at++)
        if (g_ascii_isalpha(text->str[at - 1]) && g_ascii_isdigit(text->str[at]))
            g_string_insert_c(text, (gssize)at, ' ');
    return figure_of(text);
}

char *visible(const char *text) {
    GString *out = g_string_new(NULL);
    append_for_terminal(out, text);
    return g_string_free(out, FALSE);
}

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
