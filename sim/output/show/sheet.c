#include "output/show/sheet.h"

#include "output/show/words.h"

#include <math.h>
#include <string.h>

enum { MOST_TICKS = 12 };

static double text_width(const Sheet *sheet, const char *text) {
    return canvas_text_width(&sheet->canvas, text, STYLE_PLAIN);
}

static Millis first_tick(const Sheet *sheet) {
    return (sheet->chronicle->from_ms + sheet->tick_ms - 1) / sheet->tick_ms * sheet->tick_ms;
}

static bool ticks_fit(const Sheet *sheet) {
    const Chronicle *chronicle = sheet->chronicle;
    if ((chronicle->axis_end_ms - chronicle->from_ms) / sheet->tick_ms > MOST_TICKS) return false;
    double room = sheet_x(sheet, chronicle->from_ms + sheet->tick_ms) - sheet->left - 3 * sheet->gap;
    for (Millis tick = first_tick(sheet); tick <= chronicle->to_ms; tick += sheet->tick_ms)
        if (text_width(sheet, exact_time(tick).text) > room) return false;
    return true;
}

static void choose_ticks(Sheet *sheet) {
    static const struct {
        Millis unit_ms;
        int counts[14];
    } STEPS[] = {
        {1, {1, 2, 5, 10, 20, 50, 100, 200, 500}},
        {SECOND_MS, {1, 2, 5, 10, 15, 30}},
        {MINUTE_MS, {1, 2, 5, 10, 15, 30}},
        {HOUR_MS, {1, 2, 3, 6, 12}},
        {DAY_MS, {1, 2, 5, 10, 15, 30, 60, 90}},
        {YEAR_MS, {1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000}},
    };
    for (size_t unit = 0; unit < G_N_ELEMENTS(STEPS); unit++) {
        for (const int *count = STEPS[unit].counts; *count; count++) {
            sheet->tick_ms = *count * STEPS[unit].unit_ms;
            if (ticks_fit(sheet)) return;
        }
    }
}

Sheet sheet_begin(const Chronicle *chronicle, PictureFormat format, uint32_t width) {
    Sheet sheet = {.canvas = canvas_begin(format, width), .chronicle = chronicle};
    sheet.margin = canvas_size(&sheet.canvas, 20, 0);
    sheet.gap = canvas_size(&sheet.canvas, 8, 1);
    double names = text_width(&sheet, "duplicates");
    ARRAY_FOR_EACH (lane, chronicle->lanes.lanes) names = fmax(names, text_width(&sheet, lane->name));
    ARRAY_FOR_EACH (track, chronicle->tracks.tracks) names = fmax(names, text_width(&sheet, track->name));
    sheet.left =
        round(sheet.margin + fmin(names, fmax(width / 4.0, canvas_size(&sheet.canvas, 180, 24))) + sheet.gap);
    sheet.right = width - canvas_size(&sheet.canvas, 180, 23);
    sheet.y = canvas_size(&sheet.canvas, 14, 0);
    choose_ticks(&sheet);
    return sheet;
}

double sheet_x(const Sheet *sheet, Millis time_ms) {
    const Chronicle *chronicle = sheet->chronicle;
    return sheet->left + (sheet->right - sheet->left) * (double)(time_ms - chronicle->from_ms) /
                             (double)(chronicle->axis_end_ms - chronicle->from_ms);
}

/* Ends the text after the last word that fits, or after the first, and gives what follows. */
static char *break_line(const Canvas *canvas, char *text, TextStyle style, double room) {
    char *end = text + strcspn(text, " ");
    while (*end) {
        char *further = end + 1 + strcspn(end + 1, " ");
        g_autofree char *longer = g_strndup(text, (size_t)(further - text));
        if (canvas_text_width(canvas, longer, style) > room) break;
        end = further;
    }
    if (*end) *end++ = '\0';
    return end;
}

void sheet_write(Sheet *sheet, TextStyle style, Ink ink, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    double room = sheet->canvas.width - 2 * sheet->margin;
    for (char *line = text, *end; *line; line = end) {
        end = break_line(&sheet->canvas, line, style, room);
        canvas_label(&sheet->canvas,
                     (Label){sheet->margin, sheet->y, .ink = ink, .style = style, .room = room}, line);
        sheet->y += style == STYLE_TITLE ? canvas_size(&sheet->canvas, 25, 1) : sheet->canvas.line;
    }
}

void sheet_heading(Sheet *sheet, const char *heading) {
    sheet->y += canvas_size(&sheet->canvas, 14, 1);
    canvas_label(&sheet->canvas, (Label){sheet->margin, sheet->y, .style = STYLE_HEADING}, heading);
    sheet->legend_x =
        fmax(sheet->margin + canvas_text_width(&sheet->canvas, heading, STYLE_HEADING) + 2 * sheet->gap,
             sheet->left);
}

/* Gives the room that it took. */
static double draw_swatch(Sheet *sheet, double x, double top, Ink ink) {
    Canvas *canvas = &sheet->canvas;
    double size = canvas_size(canvas, 12, 1);
    double inset = ink == INK_PRODUCED ? canvas_size(canvas, 8, 0) : canvas_size(canvas, 3, 0);
    if (ink >= INK_LOST && ink <= INK_SAFE) canvas_mark(canvas, x + canvas_size(canvas, 6, 0), top, ink);
    else canvas_box(canvas, (Box){x, top + inset, x + size, top + canvas->line - inset}, ink);
    return canvas_size(canvas, 17, 2);
}

void sheet_key(Sheet *sheet, Ink ink, const char *words) {
    double room = sheet->canvas.width / 3, width = fmin(text_width(sheet, words), room);
    if (sheet->legend_x + 2 * sheet->gap + width > sheet->canvas.width - sheet->margin) {
        sheet->y += sheet->canvas.line;
        sheet->legend_x = sheet->left;
    }
    sheet->legend_x += draw_swatch(sheet, sheet->legend_x, sheet->y, ink);
    canvas_label(&sheet->canvas, (Label){sheet->legend_x, sheet->y, .ink = INK_QUIET, .room = room}, words);
    sheet->legend_x += width + canvas_size(&sheet->canvas, 12, 2);
}

void sheet_end_keys(Sheet *sheet) {
    sheet->y += sheet->canvas.line;
}

void sheet_ticks(Sheet *sheet) {
    sheet->y += canvas_size(&sheet->canvas, 3, 0);
    for (Millis tick = first_tick(sheet); tick <= sheet->chronicle->to_ms; tick += sheet->tick_ms)
        canvas_label(&sheet->canvas, (Label){sheet_x(sheet, tick), sheet->y, ALIGN_CENTRE, .ink = INK_QUIET},
                     exact_time(tick).text);
    sheet->y += sheet->canvas.line;
}

static double room_at_left(const Sheet *sheet) {
    return sheet->left - sheet->gap - sheet->margin + 0.5;
}

static void write_at_left(Sheet *sheet, double top, Ink ink, const char *text) {
    canvas_label(&sheet->canvas,
                 (Label){sheet->left - sheet->gap, top, ALIGN_RIGHT, ink, .room = room_at_left(sheet)}, text);
}

/* Where the word ends in which `name` first differs from `other`; 0 if it never does. */
static size_t end_of_difference(const char *name, const char *other) {
    size_t at = 0;
    while (name[at] && name[at] == other[at]) at++;
    if (name[at] == other[at]) return 0;
    while (g_ascii_isalnum(name[at]) || name[at] & 0x80) at++;
    return at;
}

/* A name that is too long loses its middle. So that the middle is not what tells it from another row's, as
 * the number in sdc-prod-01.corp.example.com does, it first loses what follows that. */
static char *telling_part(const Sheet *sheet, const char *name) {
    size_t end = 0;
    ARRAY_FOR_EACH (lane, sheet->chronicle->lanes.lanes) end = MAX(end, end_of_difference(name, lane->name));
    ARRAY_FOR_EACH (track, sheet->chronicle->tracks.tracks)
        end = MAX(end, end_of_difference(name, track->name));
    bool middle_tells = text_width(sheet, name + end) > room_at_left(sheet) / 4 &&
                        text_width(sheet, name) - text_width(sheet, name + end) > room_at_left(sheet) / 3;
    if (!middle_tells || text_width(sheet, name) <= room_at_left(sheet)) return g_strdup(name);
    return g_strdup_printf("%.*s…", (int)end, name);
}

Box sheet_row(Sheet *sheet, double height, const char *name) {
    sheet->y += canvas_size(&sheet->canvas, 4, 0);
    Box row = {sheet->left, sheet->y, sheet->right, sheet->y + height};
    g_autofree char *shown = telling_part(sheet, name);
    write_at_left(sheet, floor(row.top + (height - sheet->canvas.line) / 2), INK_TEXT, shown);
    sheet->y = row.bottom;
    return row;
}

void sheet_grid(Sheet *sheet, Box row) {
    for (Millis tick = first_tick(sheet); tick <= sheet->chronicle->to_ms; tick += sheet->tick_ms)
        canvas_box(&sheet->canvas, (Box){sheet_x(sheet, tick), row.top, 0, row.bottom}, INK_GRID);
    double base = row.bottom + canvas_size(&sheet->canvas, 1, 0);
    canvas_box(&sheet->canvas, (Box){row.left, base, row.right, base}, INK_AXIS);
}

void sheet_aside(Sheet *sheet, double top, Ink ink, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    double x = sheet->right + canvas_size(&sheet->canvas, 12, 1);
    if (ink != INK_QUIET) x += draw_swatch(sheet, x, top, ink);
    canvas_label(&sheet->canvas,
                 (Label){x, top, .ink = ink == INK_QUIET ? ink : INK_TEXT, .room = sheet->canvas.width - x},
                 text);
}

double round_up(double value) {
    static const double ROUND[] = {1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10};
    if (value <= 10) return fmax(ceil(value), 1);
    double power = pow(10, floor(log10(value)));
    size_t place = 0;
    while (place + 1 < G_N_ELEMENTS(ROUND) && round(ROUND[place] * power) < value) place++;
    return round(ROUND[place] * power);
}

void sheet_scale(Sheet *sheet, Scale scale) {
    Canvas *canvas = &sheet->canvas;
    Box box = scale.box;
    double shift = canvas_size(canvas, 5, 0);
    sheet_grid(sheet, box);
    canvas_box(canvas, (Box){box.left, box.top, box.right, box.top + 1}, INK_GRID);
    write_at_left(sheet, box.top - shift, INK_QUIET, compact(scale.high).text);
    write_at_left(sheet, box.bottom - canvas->line + shift, INK_QUIET, compact(scale.low).text);
}

static Path path_of(const Sheet *sheet, Scale scale, const Series *series, Joining joining) {
    Path path = {0};
    double y = 0, pitch = (scale.box.bottom - scale.box.top) / (scale.high - scale.low);
    ARRAY_FOR_EACH (sample, *series) {
        double x = sheet_x(sheet, sample->time_ms);
        if (joining == AS_STEPS && path.count) ARRAY_PUSH(path, (Vertex){x, y});
        y = scale.box.bottom - (sample->value - scale.low) * pitch;
        ARRAY_PUSH(path, (Vertex){x, y});
    }
    if (joining == AS_STEPS) ARRAY_PUSH(path, (Vertex){sheet->right, y});
    return path;
}

void sheet_fill(Sheet *sheet, Scale scale, const Series *series, Joining joining, Ink ink) {
    Path path = path_of(sheet, scale, series, joining);
    canvas_area(&sheet->canvas, &path, scale.box.bottom, ink);
    ARRAY_FREE(path);
}

void sheet_stroke(Sheet *sheet, Scale scale, const Series *series, Joining joining, Ink ink) {
    Path path = path_of(sheet, scale, series, joining);
    canvas_line(&sheet->canvas, &path, ink);
    ARRAY_FREE(path);
}
