#include "output/show/canvas.h"

#include <math.h>
#include <string.h>

#define INK_NAME(name) #name,
static const char *const INK_NAMES[INK_COUNT] = {INK_LIST(INK_NAME)};

/* The columns of each table, which the head of plots/run.gp lists. */
enum { BOX_COLUMNS = 5, POINT_COLUMNS = 2, PATH_COLUMNS = 3, MARK_COLUMNS = 3, LABEL_COLUMNS = 5 };

#define ADD_ROW(cells, ...)                                                                                  \
    add_cells((cells), (const double[]){__VA_ARGS__}, G_N_ELEMENTS(((const double[]){__VA_ARGS__})))

/* gnuplot counts a wide character as one column, so this pads it until the text is drawn. */
#define WIDE_PADDING "\u200b"

static void add_cells(Cells *cells, const double *row, size_t count) {
    for (size_t column = 0; column < count; column++) ARRAY_PUSH(*cells, round(row[column] * 10) / 10);
}

Canvas canvas_begin(PictureFormat format, uint32_t width) {
    Canvas canvas = {.format = format, .width = width, .texts = g_ptr_array_new_with_free_func(g_free)};
    canvas.line = canvas_size(&canvas, 18, 1);
    return canvas;
}

void canvas_clear(Canvas *canvas) {
    Cells *tables[] = {&canvas->boxes, &canvas->points, &canvas->areas,
                       &canvas->lines, &canvas->marks,  &canvas->labels};
    for (size_t table = 0; table < G_N_ELEMENTS(tables); table++) ARRAY_FREE(*tables[table]);
    g_ptr_array_unref(canvas->texts);
}

/* Arial's widths at 13 pixels, each class taken at its widest. */
static double character_width(const Canvas *canvas, gunichar character) {
    if (g_unichar_iswide(character)) return canvas_size(canvas, 15, 2);
    if (canvas->format == PICTURE_TEXT) return 1;
    if (character > '~' || strchr("mwMW@%", (int)character)) return 12.5;
    if (strchr(" !'(),-./:;I[]`fijlrt|", (int)character)) return 4.4;
    return g_unichar_isupper(character) || character == '&' ? 10.2 : 7.6;
}

double canvas_text_width(const Canvas *canvas, const char *text, TextStyle style) {
    double width = 0;
    for (; *text; text = g_utf8_next_char(text)) width += character_width(canvas, g_utf8_get_char(text));
    return width * canvas_size(canvas, style == STYLE_TITLE ? 1.45 : style == STYLE_HEADING ? 1.1 : 1, 1);
}

void canvas_box(Canvas *canvas, Box box, Ink ink) {
    double left = round(box.left), bottom = round(box.bottom);
    ADD_ROW(&canvas->boxes, left, fmin(round(box.top), bottom - 1), fmax(round(box.right), left + 1), bottom,
            ink + 1);
}

/* Each column of characters takes the path's highest point within it. */
static void add_area_as_columns(Canvas *canvas, const Path *top, double bottom, Ink ink) {
    uint32_t next = 1;
    for (long column = lround(top->at[0].x); column < lround(top->at[top->count - 1].x); column++) {
        double left = (double)column, highest = bottom;
        while (next + 1 < top->count && top->at[next].x <= left) next++;
        Vertex one = top->at[next - 1], other = top->at[next];
        if (other.x > one.x) highest = one.y + (other.y - one.y) * fmax(left - one.x, 0) / (other.x - one.x);
        for (uint32_t place = next; place < top->count && top->at[place].x < left + 1; place++)
            highest = fmin(highest, top->at[place].y);
        if (highest < bottom) canvas_box(canvas, (Box){left, highest, left + 1, bottom}, ink);
    }
}

static uint32_t add_points(Canvas *canvas, const Path *path) {
    uint32_t first = canvas->points.count / POINT_COLUMNS;
    ARRAY_FOR_EACH (point, *path) ADD_ROW(&canvas->points, point->x, point->y);
    return first;
}

void canvas_area(Canvas *canvas, const Path *top, double bottom, Ink ink) {
    if (top->count < 2) return;
    if (canvas->format == PICTURE_TEXT) {
        add_area_as_columns(canvas, top, bottom, ink);
        return;
    }
    uint32_t first = add_points(canvas, top);
    ADD_ROW(&canvas->points, top->at[top->count - 1].x, bottom, top->at[0].x, bottom);
    ADD_ROW(&canvas->areas, first, first + top->count + 1, ink + 1);
}

void canvas_line(Canvas *canvas, const Path *path, Ink ink) {
    if (path->count < 2 || canvas->format == PICTURE_TEXT) return;
    uint32_t first = add_points(canvas, path);
    ADD_ROW(&canvas->lines, first, first + path->count - 1, ink + 1);
}

static double middle_of_line(const Canvas *canvas, double top) {
    return canvas_size(canvas, top + canvas->line / 2, round(top));
}

void canvas_mark(Canvas *canvas, double x, double top, Ink ink) {
    ADD_ROW(&canvas->marks, canvas_size(canvas, x, round(x)), middle_of_line(canvas, top), ink + 1);
}

/* Names in a fleet mostly differ at their ends. */
static char *shortened(const Canvas *canvas, const char *text, const Label *label) {
    double whole = canvas_text_width(canvas, text, label->style);
    if (label->room == 0 || whole <= label->room) return g_strdup(text);
    double room = label->room * canvas_text_width(canvas, text, STYLE_PLAIN) / whole -
                  canvas_text_width(canvas, "…", STYLE_PLAIN);
    const char *head_end = text, *tail = text + strlen(text);
    for (bool from_head = true;; from_head = !from_head) {
        const char *next = from_head ? head_end : g_utf8_prev_char(tail);
        room -= character_width(canvas, g_utf8_get_char(next));
        if (room < 0) break;
        if (from_head) head_end = g_utf8_next_char(next);
        else tail = next;
    }
    return g_strdup_printf("%.*s…%s", (int)(head_end - text), text, tail);
}

static char *padded(const char *text) {
    GString *out = g_string_new(NULL);
    for (; *text; text = g_utf8_next_char(text)) {
        g_string_append_unichar(out, g_utf8_get_char(text));
        if (g_unichar_iswide(g_utf8_get_char(text))) g_string_append(out, WIDE_PADDING);
    }
    return g_string_free(out, FALSE);
}

void canvas_label(Canvas *canvas, Label label, const char *text) {
    g_autofree char *fitted = shortened(canvas, text, &label);
    if (canvas->format == PICTURE_TEXT) {
        label.x = round(label.x - canvas_text_width(canvas, fitted, label.style) * (int)label.alignment / 2);
        label.alignment = ALIGN_LEFT;
    }
    g_ptr_array_add(canvas->texts, canvas->format == PICTURE_TEXT ? padded(fitted) : g_strdup(fitted));
    ADD_ROW(&canvas->labels, label.x, middle_of_line(canvas, label.top), label.ink + 1, label.style + 1,
            label.alignment);
}

static void set_table(Plot *plot, const char *name, const Cells *cells, size_t columns) {
    plot_set_table(plot, name, cells->at, cells->count / columns, columns);
}

static void tidy_text(GString *picture) {
    g_string_replace(picture, WIDE_PADDING, "", 0);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(picture->str), "\n", -1);
    g_string_truncate(picture, 0);
    for (char **line = lines; *line; line++) g_string_append_printf(picture, "%s\n", g_strchomp(*line));
}

GString *canvas_draw(const Canvas *canvas, double height, GError **error) {
    g_autoptr(Plot) plot = plot_new(canvas->format, (uint32_t)canvas->width, (uint32_t)ceil(height));
    plot_set_texts(plot, "INKS", INK_NAMES, INK_COUNT);
    plot_set_texts(plot, "TEXTS", (const char *const *)canvas->texts->pdata, canvas->texts->len);
    set_table(plot, "BOXES", &canvas->boxes, BOX_COLUMNS);
    set_table(plot, "POINTS", &canvas->points, POINT_COLUMNS);
    set_table(plot, "AREAS", &canvas->areas, PATH_COLUMNS);
    set_table(plot, "LINES", &canvas->lines, PATH_COLUMNS);
    set_table(plot, "MARKS", &canvas->marks, MARK_COLUMNS);
    set_table(plot, "LABELS", &canvas->labels, LABEL_COLUMNS);
    GString *picture = plot_draw(plot, "plots/run.gp", error);
    if (picture && canvas->format == PICTURE_TEXT) tidy_text(picture);
    return picture;
}
