#include "import/trace/numbers.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST_NUMBER = 64 };

static size_t count_digits(const char *text) {
    size_t count = 0;
    while (g_ascii_isdigit(text[count])) count++;
    return count;
}

/* The sign, and the digits before the decimal mark. Gives the end of them. */
static const char *pass_whole_part(const char *text, char mark) {
    const char *first = text + (*text == '-' || *text == '+');
    const char *at = first + count_digits(first);
    char grouping = *at;
    bool may_group = at > first && at - first <= 3 && *first != '0' && grouping && grouping != mark &&
                     strchr("., '", grouping);
    while (may_group && *at == grouping && count_digits(at + 1) == 3) at += 4;
    return at;
}

const char *number_read(const char *text, char mark, double *value) {
    const char *whole_end = pass_whole_part(text, mark), *end = whole_end;
    if (*end == mark) end += 1 + count_digits(end + 1);
    if (*end == 'e' || *end == 'E') {
        const char *power = end + 1 + (end[1] == '-' || end[1] == '+');
        if (count_digits(power)) end = power + count_digits(power);
    }
    if (end - text >= LONGEST_NUMBER) return NULL;

    char plain[LONGEST_NUMBER], *last = plain, *parsed;
    for (const char *at = text; at < end; at++) {
        if (at == whole_end && *at == mark) *last++ = '.';
        else if (at >= whole_end || at == text || g_ascii_isdigit(*at)) *last++ = *at;
    }
    *last = '\0';
    *value = g_ascii_strtod(plain, &parsed);
    if (parsed == plain || parsed != last || !isfinite(*value)) return NULL;
    while (*end == ' ') end++;
    return end;
}

char number_mark(const char *text) {
    if (!strpbrk(text, ".,")) return NO_MARK;
    double with_point = 0, with_comma = 0;
    const char *after_point = number_read(text, '.', &with_point);
    const char *after_comma = number_read(text, ',', &with_comma);
    if (after_point == after_comma) return with_point == with_comma ? NO_MARK : EITHER_MARK;
    bool point_reads_more = after_point && (!after_comma || after_point > after_comma);
    const char *rest = point_reads_more ? after_point : after_comma;
    if (*rest == '.' || *rest == ',') return NO_MARK; /* a date or an address */
    return point_reads_more ? '.' : ',';
}
