/* Shapes and labels laid out for plots/run.gp, which gives them their colours and draws them.
 *
 * gnuplot cannot tell whether a label fits, so the layout is done here. Places are from the top left, in
 * pixels or, for PICTURE_TEXT, in characters. */
#pragma once

#include "base/array.h"
#include "output/gnuplot.h"

/* What a thing stands for. The script has a colour and a character for each name. */
// clang-format off
#define INK_LIST(X) \
    X(TEXT) X(QUIET) X(GRID) X(AXIS) X(LANE) \
    X(OTHER_JOB) X(JOB_1) X(JOB_2) X(JOB_3) X(JOB_4) X(JOB_5) X(JOB_6) X(ORPHAN) \
    X(OVER) X(CUT) X(CUT_NOTICED) X(DOWN) X(DOWN_NOTICED) X(ABSENT) \
    X(HEAT_1) X(HEAT_2) X(HEAT_3) X(HEAT_4) X(HEAT_5) \
    X(LOST) X(AT_RISK) X(SAFE) \
    X(PRODUCED) X(DISTINCT) X(DUPLICATE) X(SKIPPED) X(BACKLOG)
// clang-format on

#define INK_ENUMERATOR(name) INK_##name,
typedef enum { INK_LIST(INK_ENUMERATOR) INK_COUNT } Ink;

typedef enum { STYLE_PLAIN, STYLE_HEADING, STYLE_TITLE, STYLE_OVER_INK } TextStyle;
typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Alignment;

typedef struct {
    double x, y;
} Vertex;

typedef ARRAY(Vertex) Path;

typedef struct {
    double left, top, right, bottom;
} Box;

typedef struct {
    double x, top; /* it is one line high */
    Alignment alignment;
    Ink ink; /* for STYLE_OVER_INK, that of the box beneath */
    TextStyle style;
    double room; /* text that is wider loses its middle; 0 for no limit */
} Label;

typedef ARRAY(double) Cells;

typedef struct {
    PictureFormat format;
    double width;
    double line; /* the height of a line of text */
    Cells boxes, points, areas, lines, marks, labels;
    GPtrArray *texts;
} Canvas;

Canvas canvas_begin(PictureFormat format, uint32_t width);
void canvas_clear(Canvas *canvas);

/* A length in the canvas's own unit. */
static inline double canvas_size(const Canvas *canvas, double pixels, double characters) {
    return canvas->format == PICTURE_TEXT ? characters : pixels;
}

/* In pixels it is an estimate, on the wide side. */
double canvas_text_width(const Canvas *canvas, const char *text, TextStyle style);

/* Boxes lie under areas, then come lines, marks and labels. However thin, a box is drawn. */
void canvas_box(Canvas *canvas, Box box, Ink ink);
void canvas_area(Canvas *canvas, const Path *top, double bottom, Ink ink);
void canvas_line(Canvas *canvas, const Path *path, Ink ink); /* text has no lines */
void canvas_mark(Canvas *canvas, double x, double top, Ink ink);
void canvas_label(Canvas *canvas, Label label, const char *text);

/* As plot_draw(). */
GString *canvas_draw(const Canvas *canvas, double height, GError **error);
