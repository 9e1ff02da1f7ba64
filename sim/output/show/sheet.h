/* A picture being laid out from the top down: sections of rows, all on one time axis. */
#pragma once

#include "output/show/canvas.h"
#include "output/show/chronicle.h"

typedef struct {
    Canvas canvas;
    const Chronicle *chronicle;
    double margin, gap;
    double left, right; /* of the time axis; names stand to its left, and figures to its right */
    double y;           /* where the next thing goes */
    double legend_x;
    Millis tick_ms;
} Sheet;

/* Free it with canvas_clear(). */
Sheet sheet_begin(const Chronicle *chronicle, PictureFormat format, uint32_t width);

double sheet_x(const Sheet *sheet, Millis time_ms);

/* A paragraph, across the whole width. */
void sheet_write(Sheet *sheet, TextStyle style, Ink ink, const char *format, ...) G_GNUC_PRINTF(4, 5);

/* A section is a heading, any keys beside it, its rows, and the time ticks. */
void sheet_heading(Sheet *sheet, const char *heading);
void sheet_key(Sheet *sheet, Ink ink, const char *words);
void sheet_end_keys(Sheet *sheet);
void sheet_ticks(Sheet *sheet);

/* Makes room for a row, and names it. */
Box sheet_row(Sheet *sheet, double height, const char *name);
void sheet_grid(Sheet *sheet, Box row);

/* A line of figures to the right of a row, after a sample of the ink unless that is INK_QUIET. */
void sheet_aside(Sheet *sheet, double top, Ink ink, const char *format, ...) G_GNUC_PRINTF(4, 5);

/* A row's vertical axis. */
typedef struct {
    Box box;
    double low, high;
} Scale;

typedef enum { AS_STEPS, AS_CURVE } Joining;

/* Draws the axis's two ends and the grid. */
void sheet_scale(Sheet *sheet, Scale scale);
void sheet_fill(Sheet *sheet, Scale scale, const Series *series, Joining joining, Ink ink);
void sheet_stroke(Sheet *sheet, Scale scale, const Series *series, Joining joining, Ink ink);

/* The least of 1, 1.5, 2, 3, ... times a power of ten that is no less than `value`, and is whole. */
double round_up(double value);

/* The sections, each in a file of its own. */
void draw_engines(Sheet *sheet);
void draw_instances(Sheet *sheet);
void draw_records(Sheet *sheet);
