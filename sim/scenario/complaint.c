#include "scenario/complaint.h"

#include "scenario/values.h"

enum { LONGEST_COMPARED = 64, FAR = LONGEST_COMPARED, SHORTEST_ABBREVIATION = 4 };

static bool continues_a_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

Shown word_shown(Word word) {
    Shown shown = {{0}};
    uint32_t length = MIN(word.length, SHOWN_BYTES);
    while (length && length < word.length && continues_a_character(word.at[length])) length--;
    for (uint32_t i = 0; i < length; i++) shown.text[i] = (char)(word.at[i] == '\n' ? ' ' : word.at[i]);
    if (length < word.length) g_strlcat(shown.text, "...", sizeof shown.text);
    return shown;
}

Shown number_shown(double number) {
    Shown shown = {{0}};
    char digits[SHOWN_BYTES / 2];
    size_t count = strlen(g_ascii_formatd(digits, sizeof digits, "%.0f", number));
    for (size_t i = 0, length = 0; i < count; i++) {
        if (i && (count - i) % 3 == 0) shown.text[length++] = ',';
        shown.text[length++] = digits[i];
    }
    return shown;
}

static bool alike(char a, char b) {
    return g_ascii_tolower(a) == g_ascii_tolower(b);
}

/* Insertions, deletions, changes and swaps of neighbours, whatever the case; FAR if more than `most`. */
static uint32_t edit_distance(Word a, Word b, uint32_t most) {
    if (MAX(a.length, b.length) > LONGEST_COMPARED || a.length > b.length + most ||
        b.length > a.length + most)
        return FAR;
    uint32_t rows[3][LONGEST_COMPARED + 1];
    for (uint32_t j = 0; j <= b.length; j++) rows[0][j] = j;
    for (uint32_t i = 1; i <= a.length; i++) {
        uint32_t *row = rows[i % 3], *above = rows[(i - 1) % 3], least = row[0] = i;
        for (uint32_t j = 1; j <= b.length; j++) {
            uint32_t changed = above[j - 1] + !alike(a.at[i - 1], b.at[j - 1]);
            row[j] = MIN(MIN(above[j], row[j - 1]) + 1, changed);
            if (i > 1 && j > 1 && alike(a.at[i - 1], b.at[j - 2]) && alike(a.at[i - 2], b.at[j - 1]))
                row[j] = MIN(row[j], rows[(i - 2) % 3][j - 2] + 1);
            least = MIN(least, row[j]);
        }
        if (least > most) return FAR;
    }
    return rows[a.length % 3][b.length] <= most ? rows[a.length % 3][b.length] : FAR;
}

/* `part` for `partitions`, `timeout` for `heartbeat-timeout`, `crashes` for `crash`. */
static bool abbreviates(Word a, Word b) {
    uint32_t shorter = MIN(a.length, b.length);
    if (shorter < SHORTEST_ABBREVIATION) return false;
    return !g_ascii_strncasecmp(a.at, b.at, shorter) ||
           (a.length < b.length && !g_ascii_strncasecmp(a.at, word_end(b) - shorter, shorter));
}

void nearest_offer(Nearest *nearest, const char *candidate) {
    Word word = nearest->word, other = word_of(candidate);
    uint32_t allowed = MIN((word.length + 1) / 3, 3);
    if (nearest->best && !nearest->distance) return;
    uint32_t distance = edit_distance(word, other, nearest->best ? nearest->distance - 1 : allowed);
    if (distance == FAR && !nearest->best && abbreviates(word, other)) distance = allowed + 1;
    if (distance == FAR) return;
    nearest->best = candidate;
    nearest->distance = distance;
}

const char *nearest_word(const char *word, const char *const *candidates, size_t count) {
    Nearest nearest = {.word = word_of(word)};
    for (size_t i = 0; i < count; i++) nearest_offer(&nearest, candidates[i]);
    return nearest.best;
}

char *fix_among(Word word, const char *const *choices) {
    enum { MOST_LISTED = 20 };
    Nearest nearest = {.word = word};
    for (size_t i = 0; choices[i]; i++) nearest_offer(&nearest, choices[i]);
    if (nearest.best) return g_strdup_printf("did you mean `%s`?", nearest.best);
    GString *fix = g_string_new("expected ");
    for (size_t i = 0; i <= MOST_LISTED && choices[i]; i++) {
        if (i) g_string_append(fix, choices[i + 1] ? ", " : " or ");
        if (i == MOST_LISTED && choices[i + 1]) g_string_append(fix, "...");
        else g_string_append_printf(fix, "`%s`", choices[i]);
    }
    return g_string_free(fix, FALSE);
}

static uint32_t characters_between(const char *from, const char *to) {
    uint32_t count = 0;
    for (; from < to; from++) count += !continues_a_character(*from);
    return count;
}

void problems_complain(Problems *problems, const char *file, uint32_t number, const char *line, Word word,
                       const char *complaint) {
    g_auto(GStrv) parts = g_strsplit(complaint, "\n", 2);
    g_autofree char *text = line ? g_utf8_make_valid(line, scan_line_end(line) - line) : NULL;
    Problem problem = {
        .file = (char *)file, .line = number, .text = text, .message = parts[0], .hint = parts[1]};
    if (line) {
        problem.column = characters_between(line, word.at) + 1;
        problem.width = characters_between(word.at, word_end(word)) + !word.length;
    }
    problems_add(problems, &problem);
}
