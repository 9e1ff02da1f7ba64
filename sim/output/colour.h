/* Terminal colours. Colour only ever repeats what the words say. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define COLOUR_BOLD "\033[1m"
#define COLOUR_FAINT "\033[2m"
#define COLOUR_RED "\033[1;31m"
#define COLOUR_GREEN "\033[32m"
#define COLOUR_YELLOW "\033[1;33m"
#define COLOUR_OFF "\033[0m"

static inline void append_colour(GString *out, bool colour, const char *code) {
    if (colour) g_string_append(out, code);
}

static inline void append_coloured(GString *out, bool colour, const char *code, const char *text) {
    append_colour(out, colour, code);
    g_string_append(out, text);
    append_colour(out, colour, COLOUR_OFF);
}
