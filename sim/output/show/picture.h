/* The picture of a run: engines, instances and records on one time axis. */
#pragma once

#include "output/gnuplot.h"
#include "output/show/chronicle.h"

enum { PICTURE_PIXELS = 960, PICTURE_COLUMNS = 100 }; /* the usual widths */

typedef struct {
    PictureFormat format;
    uint32_t width;
    bool bare; /* without the title and the verdict, for a page that has them */
} PictureOptions;

typedef struct {
    GString *bytes; /* the caller frees it; NULL if plot_draw() failed */
    double axis_start,
        axis_end; /* where the chronicle's first and last instants are, as shares of the width */
} Picture;

Picture picture_draw(const Chronicle *chronicle, PictureOptions options, GError **error);
