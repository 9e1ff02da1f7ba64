#include "output/show/picture.h"

#include "output/show/prose.h"
#include "output/show/sheet.h"

static void draw_title(Sheet *sheet) {
    const Chronicle *chronicle = sheet->chronicle;
    g_autofree char *title = script_title(chronicle->scenario->script, NULL);
    sheet_write(sheet, STYLE_TITLE, INK_TEXT, "%s", title);
    sheet_write(sheet, STYLE_PLAIN, INK_TEXT, "%s", chronicle->judgement->headline);
    g_autofree char *scope = chronicle_scope(chronicle);
    if (*scope) sheet_write(sheet, STYLE_PLAIN, INK_QUIET, "%s", scope);
}

Picture picture_draw(const Chronicle *chronicle, PictureOptions options, GError **error) {
    Sheet sheet = sheet_begin(chronicle, options.format, options.width);
    if (!options.bare) draw_title(&sheet);
    draw_engines(&sheet);
    draw_instances(&sheet);
    draw_records(&sheet);
    Picture picture = {canvas_draw(&sheet.canvas, sheet.y + canvas_size(&sheet.canvas, 14, 1), error),
                       sheet.left / options.width, sheet_x(&sheet, chronicle->to_ms) / options.width};
    canvas_clear(&sheet.canvas);
    return picture;
}
