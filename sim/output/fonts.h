/* Which characters the installed fonts have. Where gnuplot draws the letters itself, as in PNG and PDF, one
 * that no font has comes out as a box that covers the picture. */
#pragma once

#include <glib.h>

/* Start from {0}. The fonts are asked about only once a text needs more than ASCII. */
typedef struct {
    GArray *ranges;
} Fonts;

/* Puts `?` for each character that no font has. */
void fonts_replace_missing(Fonts *fonts, GString *text);
void fonts_clear(Fonts *fonts);
