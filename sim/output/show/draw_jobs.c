/* The picture's other two sections: each job's running instances, and its records. */
#include "output/show/sheet.h"
#include "output/show/words.h"

#include <math.h>

static const struct {
    Ink ink;
    const char *key, *brief;
} LOSSES[FATE_COUNT] = {
    [FATE_LOST] = {INK_LOST, "offset lost", "lost"},
    [FATE_AT_RISK] = {INK_AT_RISK, "offset at risk", "at risk"},
    [FATE_SAFE] = {INK_SAFE, "offset safe", "safe"},
};

static Ink track_ink(const Sheet *sheet, const Track *track) {
    return (Ink)(INK_OTHER_JOB + tracks_colour(&sheet->chronicle->tracks, track->job));
}

static bool has_losses(const Track *track) {
    return track->losses[FATE_LOST].count || track->losses[FATE_AT_RISK].count ||
           track->losses[FATE_SAFE].count;
}

/* A mark that would cover another is left out; the gravest fate goes first. */
static void draw_loss_marks(Sheet *sheet, const Track *track, double top) {
    double room = canvas_size(&sheet->canvas, 14, 1);
    Cells taken = {0};
    for (Fate fate = FATE_LOST; fate < FATE_COUNT; fate++) {
        ARRAY_FOR_EACH (loss, track->losses[fate]) {
            double x = fmin(round(sheet_x(sheet, loss->time_ms)), sheet->right - 1);
            bool is_free = true;
            ARRAY_FOR_EACH (other, taken) is_free &= fabs(*other - x) >= room;
            if (!is_free) continue;
            ARRAY_PUSH(taken, x);
            canvas_mark(&sheet->canvas, x, top, LOSSES[fate].ink);
        }
    }
    ARRAY_FREE(taken);
}

/* Gives the top of the line after them. */
static double draw_loss_counts(Sheet *sheet, const Track *track, double top) {
    for (Fate fate = FATE_LOST; fate < FATE_COUNT; fate++) {
        if (!track->losses[fate].count) continue;
        sheet_aside(sheet, top, LOSSES[fate].ink, "%s %s", compact(series_last(&track->losses[fate])).text,
                    LOSSES[fate].brief);
        top += sheet->canvas.line;
    }
    return top;
}

/* Each step that has room carries its count, in place of an axis. */
static void draw_step_counts(Sheet *sheet, const Track *track, Box row) {
    Canvas *canvas = &sheet->canvas;
    const Series *copies = &track->copies;
    double labelled = -1;
    for (uint32_t first = 0, end; first < copies->count; first = end) {
        double count = copies->at[first].value;
        for (end = first + 1; end < copies->count && copies->at[end].value == count;) end++;
        double left = sheet_x(sheet, copies->at[first].time_ms), inset = canvas_size(canvas, 5, 0);
        double right = end < copies->count ? sheet_x(sheet, copies->at[end].time_ms) : row.right;
        Figure figure = grouped(count);
        if (canvas_text_width(canvas, figure.text, STYLE_PLAIN) + inset + canvas_size(canvas, 5, 1) >
                right - left ||
            count == labelled)
            continue;
        labelled = count;
        Label label = {left + inset, row.bottom - canvas->line + canvas_size(canvas, 1, 0),
                       .ink = count > 0 ? track_ink(sheet, track) : INK_ABSENT, .style = STYLE_OVER_INK};
        canvas_label(canvas, label, figure.text);
    }
}

static void draw_few_copies(Sheet *sheet, const Track *track) {
    double most = fmax(series_highest(&track->copies), 1);
    Scale scale = {sheet_row(sheet, most * canvas_size(&sheet->canvas, 16, 1), track->name), 0, most};
    sheet_grid(sheet, scale.box);
    sheet_fill(sheet, scale, &track->copies, AS_STEPS, track_ink(sheet, track));
    draw_step_counts(sheet, track, scale.box);
}

/* A character covers a long time, and must show the deepest dip in it. */
static void fill_to_troughs(Sheet *sheet, Scale scale, const Series *copies, Ink ink) {
    const Chronicle *chronicle = sheet->chronicle;
    uint32_t columns = (uint32_t)(sheet->right - sheet->left);
    g_autofree double *dips = g_new(double, columns);
    Series depths = {0};
    ARRAY_FOR_EACH (sample, *copies)
        ARRAY_PUSH(depths, (SeriesPoint){sample->time_ms, scale.high - sample->value});
    series_peaks(&depths, chronicle->from_ms, chronicle->axis_end_ms, dips, columns);
    ARRAY_FREE(depths);
    for (uint32_t column = 0; column < columns; column++) {
        double top =
            scale.box.top + (scale.box.bottom - scale.box.top - 1) * dips[column] / (scale.high - scale.low);
        canvas_box(&sheet->canvas, (Box){sheet->left + column, top, 0, scale.box.bottom}, ink);
    }
}

/* From 0, a dip of 50 in 70,000 could not be seen, so the axis is then cut. */
static void draw_many_copies(Sheet *sheet, const Track *track) {
    double low = series_lowest(&track->copies), high = series_highest(&track->copies);
    bool cut = low > 0.8 * high && low < high;
    Ink ink = track_ink(sheet, track);
    Scale scale = {sheet_row(sheet, canvas_size(&sheet->canvas, 60, 4), track->name), cut ? low : 0, high};
    sheet_scale(sheet, scale);
    if (!cut) sheet_fill(sheet, scale, &track->copies, AS_STEPS, ink);
    else if (sheet->canvas.format == PICTURE_TEXT) fill_to_troughs(sheet, scale, &track->copies, ink);
    else sheet_stroke(sheet, scale, &track->copies, AS_STEPS, track->job == NO_ID ? INK_QUIET : ink);
}

static void draw_copies(Sheet *sheet, const Track *track) {
    enum { FEW_COPIES = 4 };
    sheet->y += canvas_size(&sheet->canvas, 4, 0);
    double top = sheet->y + canvas_size(&sheet->canvas, 5, 0);
    draw_loss_marks(sheet, track, top);
    sheet->y += has_losses(track) ? sheet->canvas.line : canvas_size(&sheet->canvas, 8, 0);
    if (series_highest(&track->copies) <= FEW_COPIES) draw_few_copies(sheet, track);
    else draw_many_copies(sheet, track);
    sheet->y = fmax(sheet->y, draw_loss_counts(sheet, track, top));
}

void draw_instances(Sheet *sheet) {
    const Tracks *tracks = &sheet->chronicle->tracks;
    if (!tracks->tracks.count) return;
    sheet_heading(sheet, "Instances running");
    for (Fate fate = FATE_LOST; fate < FATE_COUNT; fate++) {
        bool seen = false;
        ARRAY_FOR_EACH (track, tracks->tracks) seen |= track->losses[fate].count > 0;
        if (seen) sheet_key(sheet, LOSSES[fate].ink, LOSSES[fate].key);
    }
    sheet_end_keys(sheet);
    if (tracks_are_summed(tracks))
        sheet_write(sheet, STYLE_PLAIN, INK_QUIET,
                    "The sum of %s, then the %u that fared worst. Pick others with --job.",
                    counted(tracks->shown_count, "job").text, tracks->tracks.count - 1);
    ARRAY_FOR_EACH (track, tracks->tracks) draw_copies(sheet, track);
    sheet_ticks(sheet);
}

static Scale add_scaled_row(Sheet *sheet, double height, const char *name, double high) {
    sheet->y += canvas_size(&sheet->canvas, 10, 0);
    Scale scale = {sheet_row(sheet, height, name), 0, round_up(high)};
    sheet_scale(sheet, scale);
    return scale;
}

static void draw_strip(Sheet *sheet, const Series *curve, Ink ink, const char *name) {
    double peak = series_highest(curve), last = series_last(curve);
    if (peak == 0) return;
    Scale scale = add_scaled_row(sheet, canvas_size(&sheet->canvas, 48, 3), name, peak);
    sheet_fill(sheet, scale, curve, AS_CURVE, ink);
    sheet_stroke(sheet, scale, curve, AS_CURVE, ink); /* a brief peak has no area */
    sheet_aside(sheet, scale.box.top, ink, "%s at the end", compact(last).text);
}

static double height_of(const Track *track) {
    return fmax(series_highest(&track->curves[CURVE_READ]), series_highest(&track->curves[CURVE_PRODUCED]));
}

static void draw_reading(Sheet *sheet, const Track *track, double high) {
    const Series *curves = track->curves;
    double line = sheet->canvas.line, duplicates = series_last(&curves[CURVE_DUPLICATES]);
    Scale scale = add_scaled_row(sheet, canvas_size(&sheet->canvas, 120, 6), track->name, high);
    if (duplicates > 0) sheet_fill(sheet, scale, &curves[CURVE_READ], AS_CURVE, INK_DUPLICATE);
    sheet_fill(sheet, scale, &curves[CURVE_DISTINCT], AS_CURVE, INK_DISTINCT);
    sheet_stroke(sheet, scale, &curves[CURVE_PRODUCED], AS_CURVE, INK_PRODUCED);
    sheet_aside(sheet, scale.box.top, INK_DUPLICATE, "%s duplicates", compact(duplicates).text);
    sheet_aside(sheet, scale.box.top + line, INK_DISTINCT, "%s distinct",
                compact(series_last(&curves[CURVE_DISTINCT])).text);
    sheet_aside(sheet, scale.box.top + 2 * line, INK_PRODUCED, "%s produced",
                compact(series_last(&curves[CURVE_PRODUCED])).text);

    /* A layer's thickness is hard to judge, so duplicates also get a row, where it is plain when they stop.
     */
    draw_strip(sheet, &curves[CURVE_DUPLICATES], INK_DUPLICATE, "duplicates");
    draw_strip(sheet, &curves[CURVE_SKIPPED], INK_SKIPPED, "skipped");
    draw_strip(sheet, &curves[CURVE_BACKLOG], INK_BACKLOG, "backlog");
}

/* Beside a sum only the worst reader has rows, and a sum of that one alone would repeat them. */
static bool has_record_rows(const Tracks *tracks, const Track *track) {
    if (!tracks_are_summed(tracks)) return track->reads;
    const Track *worst = NULL;
    ARRAY_FOR_EACH (other, tracks->tracks)
        if (!worst && other->job != NO_ID && other->reads) worst = other;
    return track->job == NO_ID ? !worst || tracks->readers.count > 1 : track == worst;
}

void draw_records(Sheet *sheet) {
    const Tracks *tracks = &sheet->chronicle->tracks;
    if (!tracks->readers.count) return;
    sheet_heading(sheet, "Records read");
    sheet_end_keys(sheet);
    double highest = 0;
    ARRAY_FOR_EACH (track, tracks->tracks) highest = fmax(highest, height_of(track));
    double gap = 0;
    ARRAY_FOR_EACH (track, tracks->tracks) {
        if (!has_record_rows(tracks, track)) continue;
        sheet->y += gap;
        gap = canvas_size(&sheet->canvas, 22, 1);
        /* Jobs of a like size share a scale, so that they can be compared. */
        draw_reading(sheet, track, height_of(track) > highest / 4 ? highest : height_of(track));
    }
    sheet_ticks(sheet);
}
