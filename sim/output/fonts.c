#include "output/fonts.h"

#include <stdbool.h>

typedef struct {
    guint64 first, last;
} Range;

/* fc-list comes with the library that gnuplot draws with. It gives ranges in hex, as "20-7e a0 ab-1b9". */
static GArray *list_ranges(void) {
    static const char *const ARGUMENTS[] = {"fc-list", "--format", "%{charset} ", NULL};
    GArray *ranges = g_array_new(FALSE, FALSE, sizeof(Range));
    g_autofree char *listing = NULL;
    if (!g_spawn_sync(NULL, (char **)ARGUMENTS, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL,
                      NULL, &listing, NULL, NULL, NULL))
        return ranges;
    for (char *at = listing; *at; at += *at != '\0') {
        if (!g_ascii_isxdigit(*at)) continue;
        Range range;
        range.first = g_ascii_strtoull(at, &at, 16);
        range.last = *at == '-' ? g_ascii_strtoull(at + 1, &at, 16) : range.first;
        g_array_append_val(ranges, range);
    }
    return ranges;
}

/* With no list of fonts, there is no telling, and the text is left alone. */
static bool can_draw(Fonts *fonts, gunichar character) {
    if (character < 0x80) return true;
    if (!fonts->ranges) fonts->ranges = list_ranges();
    for (guint i = 0; i < fonts->ranges->len; i++) {
        Range range = g_array_index(fonts->ranges, Range, i);
        if (range.first <= character && character <= range.last) return true;
    }
    return !fonts->ranges->len;
}

void fonts_replace_missing(Fonts *fonts, GString *text) {
    g_autofree char *original = g_utf8_make_valid(text->str, -1);
    g_string_truncate(text, 0);
    for (const char *at = original; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (can_draw(fonts, character)) g_string_append_unichar(text, character);
        else if (!g_unichar_iszerowidth(character)) g_string_append_c(text, '?');
    }
}

void fonts_clear(Fonts *fonts) {
    g_clear_pointer(&fonts->ranges, g_array_unref);
}
