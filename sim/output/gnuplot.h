/* Runs a script of plots/ through gnuplot, with no shell and none of the user's settings, into memory.
 *
 * A script gets its inputs as gnuplot variables, and plots/style.gp runs before it. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum { PICTURE_SVG, PICTURE_PNG, PICTURE_PDF, PICTURE_TEXT, PICTURE_FORMAT_COUNT } PictureFormat;

/* "svg", "png", "pdf" and "text", ending with NULL. */
extern const char *const PICTURE_FORMAT_NAMES[];

/* By the name's ending, in any letter case: .svg, .png, .pdf or .txt. "-" is text. False for any other. */
bool picture_format_of(const char *path, PictureFormat *format);

typedef struct Plot Plot;

/* The size is in pixels, or for PICTURE_TEXT in characters. */
Plot *plot_new(PictureFormat format, uint32_t width, uint32_t height);
void plot_free(Plot *plot);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plot, plot_free)

/* A whole number is an integer to gnuplot, whose `/` then rounds down. One that is not finite is NaN. */
void plot_set_number(Plot *plot, const char *name, double number);

/* Any text is safe in a label, a title or a key. The label of a tic is a format, where `%` is special. */
void plot_set_text(Plot *plot, const char *name, const char *text);

/* The array NAME, from NAME[1], and NAME_COUNT, which may be 0. */
void plot_set_texts(Plot *plot, const char *name, const char *const *texts, size_t count);

/* The data block $NAME, from cells that go row by row, and NAME_COUNT, its rows. */
void plot_set_table(Plot *plot, const char *name, const double *cells, size_t rows, size_t columns);

/* `script` is a path such as "plots/run.gp". The caller frees the picture. NULL means that the environment
 * failed, and `error` then has the whole message: for a missing gnuplot, how to install it. */
GString *plot_draw(const Plot *plot, const char *script, GError **error);
