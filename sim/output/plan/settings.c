#include "output/plan/settings.h"

#include <string.h>

static int compare_names(const void *one, const void *other, void *unused) {
    (void)unused;
    return strcmp(one, other);
}

GTree *settings_by_name(const char *const *items, bool of_hub) {
    GTree *settings = g_tree_new_full(compare_names, NULL, g_free, NULL);
    for (; items && *items; items++) {
        size_t length = strcspn(*items, "=");
        char *name = of_hub ? g_ascii_strdown(*items, (gssize)length) : g_strndup(*items, length);
        g_tree_replace(settings, name, (char *)*items + length + ((*items)[length] != 0));
    }
    return settings;
}

bool setting_is_number(const char *value) {
    return g_regex_match_simple("^-?(0|[1-9][0-9]*)(\\.[0-9]+)?$", value,
                                G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0);
}
