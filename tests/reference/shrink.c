#include "reference/shrink.h"

#include <glib.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    GString *text;
    StillFails *still_fails;
    void *context;
} Shrinker;

static bool try_replacing(Shrinker *shrinker, size_t start, size_t length, const char *with) {
    g_autoptr(GString) trial = g_string_new(shrinker->text->str);
    g_string_erase(trial, (gssize)start, (gssize)length);
    g_string_insert(trial, (gssize)start, with);
    if (!shrinker->still_fails(trial->str, shrinker->context)) return false;
    g_string_assign(shrinker->text, trial->str);
    return true;
}

/* From the last, since later lines depend on earlier ones. */
static void drop_lines(Shrinker *shrinker) {
    for (size_t start = shrinker->text->len; start-- > 0;) {
        const char *here = shrinker->text->str + start;
        if (start > 0 && here[-1] != '\n') continue;
        size_t length = strcspn(here, "\n");
        try_replacing(shrinker, start, length + (here[length] == '\n'), "");
    }
}

/* Words, and the later items of lists. */
static void drop_words(Shrinker *shrinker) {
    for (size_t start = shrinker->text->len; start-- > 0;) {
        const char *here = shrinker->text->str + start;
        if (*here == ' ' || *here == ',')
            try_replacing(shrinker, start, 1 + strcspn(here + 1, *here == ' ' ? " \n" : ", \n"), "");
    }
}

static bool try_number(Shrinker *shrinker, size_t start, uint64_t number) {
    g_autofree char *digits = g_strdup_printf("%" G_GUINT64_FORMAT, number);
    return try_replacing(shrinker, start, strspn(shrinker->text->str + start, "0123456789"), digits);
}

static void lower_ranges(Shrinker *shrinker) {
    for (size_t start = 2; start < shrinker->text->len; start++) {
        if (!g_str_has_prefix(shrinker->text->str + start - 2, "..")) continue;
        uint64_t end = g_ascii_strtoull(shrinker->text->str + start, NULL, 10);
        for (uint64_t less = end / 2; less > 0; less /= 2)
            if (less < end && try_number(shrinker, start, end - less)) end -= less;
    }
}

char *shrink_scenario(const char *text, StillFails *still_fails, void *context) {
    Shrinker shrinker = {g_string_new(text), still_fails, context};
    for (bool shrank = true; shrank;) {
        g_autofree char *before = g_strdup(shrinker.text->str);
        drop_lines(&shrinker);
        drop_words(&shrinker);
        lower_ranges(&shrinker);
        shrank = !g_str_equal(before, shrinker.text->str);
    }
    return g_string_free(shrinker.text, false);
}
