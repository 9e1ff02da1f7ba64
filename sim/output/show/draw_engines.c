/* The picture's first section: a lane for each engine, or group of engines. */
#include "output/show/sheet.h"
#include "output/show/words.h"

#include <math.h>

enum { SHADES = 5, MOST_PARTS = 150 };

static const Ink HEALTH_INKS[HEALTH_COUNT] = {INK_LANE, INK_OVER, INK_CUT, INK_DOWN_NOTICED, INK_ABSENT};

static Ink spell_ink(const HealthSpell *spell) {
    if (spell->health == HEALTH_CUT && spell->unresponsive) return INK_CUT_NOTICED;
    if (spell->health == HEALTH_DOWN && !spell->unresponsive) return INK_DOWN;
    return HEALTH_INKS[spell->health];
}

static char *spell_words(const HealthSpell *spell) {
    return g_strconcat(HEALTH_WORDS[spell->health], spell->unresponsive ? ", unresponsive" : "", NULL);
}

static Ink stint_ink(const Sheet *sheet, const Stint *stint) {
    return stint->orphan ? INK_ORPHAN
                         : (Ink)(INK_OTHER_JOB + tracks_colour(&sheet->chronicle->tracks, stint->job));
}

/* Its words are left out, to the key, unless they fit whole. */
static void draw_bar(Sheet *sheet, Box box, Ink ink, const char *words) {
    Canvas *canvas = &sheet->canvas;
    double inset = canvas_size(canvas, 5, 1);
    box.right = fmax(box.right - canvas_size(canvas, 1, 0), box.left + canvas_size(canvas, 2, 1));
    canvas_box(canvas, box, ink);
    g_autofree char *spaced =
        canvas->format == PICTURE_TEXT ? g_strdup_printf(" %s ", words) : g_strdup(words);
    if (canvas_text_width(canvas, spaced, STYLE_PLAIN) + 2 * inset > box.right - box.left) return;
    double top = floor((box.top + box.bottom - canvas->line) / 2);
    canvas_label(canvas, (Label){round(box.left) + inset, top, .ink = ink, .style = STYLE_OVER_INK}, spaced);
}

static bool had(const Lane *lane, Health health) {
    return series_highest(&lane->engines[health]) > 0;
}

/* Copies run on through a cut or a breach, so those get a row of their own. */
static uint32_t rows_of(const Lane *lane) {
    return MAX(lane->rows + (had(lane, HEALTH_CUT) || had(lane, HEALTH_OVER)), 1);
}

static void draw_detailed_lane(Sheet *sheet, const Lane *lane, double pitch) {
    double seam = canvas_size(&sheet->canvas, 1, 0);
    /* Text has no gap between lanes, so the name marks where one begins. */
    double height = rows_of(lane) * pitch - seam;
    Box whole = sheet_row(sheet, canvas_size(&sheet->canvas, height, 1), lane->name);
    sheet->y = whole.bottom = whole.top + height;
    canvas_box(&sheet->canvas, whole, INK_LANE);
    for (uint32_t place = 0; place < lane->spells.count; place++) {
        const HealthSpell *spell = &lane->spells.at[place];
        if (spell->health == HEALTH_UP) continue;
        Box box = {sheet_x(sheet, spell->from_ms), whole.top, whole.right + seam, whole.bottom};
        if (place + 1 < lane->spells.count) box.right = sheet_x(sheet, spell[1].from_ms);
        if (spell->health < HEALTH_DOWN) box.top += lane->rows * pitch;
        draw_bar(sheet, box, spell_ink(spell),
                 spell->unresponsive ? "unresponsive" : HEALTH_WORDS[spell->health]);
    }
    ARRAY_FOR_EACH (stint, lane->stints) {
        double top = whole.top + stint->row * pitch;
        g_autofree char *name = visible(scenario_name(sheet->chronicle->scenario, KIND_JOB, stint->job));
        g_autofree char *words = g_strconcat(name, stint->orphan ? ", an orphan" : "", NULL);
        draw_bar(sheet,
                 (Box){sheet_x(sheet, stint->from_ms), top, sheet_x(sheet, stint->to_ms), top + pitch - seam},
                 stint_ink(sheet, stint), words);
    }
}

static void draw_detailed_keys(Sheet *sheet) {
    const Chronicle *chronicle = sheet->chronicle;
    bool used[INK_COUNT] = {0};
    const HealthSpell *spells[INK_COUNT] = {0};
    ARRAY_FOR_EACH (lane, chronicle->lanes.lanes) {
        ARRAY_FOR_EACH (stint, lane->stints) used[stint_ink(sheet, stint)] = true;
        ARRAY_FOR_EACH (spell, lane->spells) spells[spell_ink(spell)] = spell;
    }
    ARRAY_FOR_EACH (track, chronicle->tracks.tracks) {
        Ink ink = stint_ink(sheet, &(Stint){.job = track->job});
        if (used[ink]) sheet_key(sheet, ink, track->job == NO_ID ? "other jobs" : track->name);
    }
    if (used[INK_ORPHAN]) sheet_key(sheet, INK_ORPHAN, "orphan");
    for (Ink ink = INK_OVER; ink < INK_ABSENT; ink++) {
        g_autofree char *words = spells[ink] ? spell_words(spells[ink]) : NULL;
        if (words) sheet_key(sheet, ink, words);
    }
    sheet_end_keys(sheet);
}

static void draw_detailed(Sheet *sheet) {
    const Lanes *lanes = &sheet->chronicle->lanes;
    draw_detailed_keys(sheet);
    uint32_t rows = 0;
    ARRAY_FOR_EACH (lane, lanes->lanes) rows += rows_of(lane);
    double pitch = canvas_size(&sheet->canvas, rows > 20 ? 17 : 23, 1);
    ARRAY_FOR_EACH (lane, lanes->lanes) draw_detailed_lane(sheet, lane, pitch);
}

static uint32_t count_parts(const Sheet *sheet) {
    return (uint32_t)fmin(sheet->right - sheet->left, MOST_PARTS);
}

/* One box for a run of equal parts keeps the file small. Gives the part after the run. */
static uint32_t next_stretch(const double *parts, uint32_t count, uint32_t first, Box row, Box *box) {
    uint32_t end = first + 1;
    while (end < count && parts[end] == parts[first]) end++;
    double width = (row.right - row.left) / count;
    *box = (Box){row.left + first * width, row.top, row.left + end * width, row.bottom};
    return end;
}

static void draw_load(Sheet *sheet, const Lane *lane, Box row, double per_shade) {
    double shades[MOST_PARTS];
    uint32_t count = count_parts(sheet);
    series_peaks(&lane->copies, sheet->chronicle->from_ms, sheet->chronicle->axis_end_ms, shades, count);
    for (uint32_t part = 0; part < count; part++) shades[part] = ceil(shades[part] / lane->size / per_shade);
    for (uint32_t first = 0, end; first < count; first = end) {
        Box box;
        end = next_stretch(shades, count, first, row, &box);
        canvas_box(&sheet->canvas, box, shades[first] > 0 ? (Ink)(INK_HEAT_1 + shades[first] - 1) : INK_LANE);
    }
}

/* A bar as high as the share of the lane's engines. A character is all or nothing, so it takes a majority. */
static void draw_trouble(Sheet *sheet, const Lane *lane, Box row, Health health) {
    double heights[MOST_PARTS];
    double full = (row.bottom - row.top) * canvas_size(&sheet->canvas, health < HEALTH_DOWN ? 0.5 : 1, 1);
    uint32_t count = count_parts(sheet);
    series_peaks(&lane->engines[health], sheet->chronicle->from_ms, sheet->chronicle->axis_end_ms, heights,
                 count);
    for (uint32_t part = 0; part < count; part++) {
        double height = full * heights[part] / lane->size;
        heights[part] = canvas_size(
            &sheet->canvas, health == HEALTH_UNREGISTERED ? round(height) : ceil(height), round(height));
    }
    for (uint32_t first = 0, end; first < count; first = end) {
        Box box;
        end = next_stretch(heights, count, first, row, &box);
        if (health == HEALTH_UNREGISTERED) box.bottom = box.top + heights[first];
        else box.top = box.bottom - heights[first];
        if (heights[first] > 0) canvas_box(&sheet->canvas, box, HEALTH_INKS[health]);
    }
}

/* Copies to an engine that one shade stands for: a round number, unless engines have under one each. */
static double copies_per_shade(const Lanes *lanes) {
    double most = 0;
    ARRAY_FOR_EACH (lane, lanes->lanes) most = fmax(most, series_highest(&lane->copies) / lane->size);
    return lanes->grouping != LANE_PER_ENGINE && most <= 1 ? 1.0 / SHADES : round_up(most / SHADES);
}

static void draw_shaded_keys(Sheet *sheet, double per_shade) {
    const Lanes *lanes = &sheet->chronicle->lanes;
    for (unsigned shade = 0; shade < SHADES; shade++) {
        char most[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(most, sizeof most, "%.7g", (shade + 1) * per_shade);
        g_autofree char *words =
            g_strdup_printf("≤ %s%s", most, shade + 1 == SHADES ? " copies an engine" : "");
        sheet_key(sheet, (Ink)(INK_HEAT_1 + shade), words);
    }
    for (Health health = HEALTH_OVER; health <= HEALTH_DOWN; health++)
        if (had(&lanes->all, health)) sheet_key(sheet, HEALTH_INKS[health], HEALTH_WORDS[health]);
    sheet_end_keys(sheet);
}

static void explain_shading(Sheet *sheet) {
    const Chronicle *chronicle = sheet->chronicle;
    const Lanes *lanes = &chronicle->lanes;
    Figure part = rough_time((double)(chronicle->axis_end_ms - chronicle->from_ms) / count_parts(sheet));
    if (lanes->grouping == LANE_PER_ENGINE)
        sheet_write(
            sheet, STYLE_PLAIN, INK_QUIET,
            "Too many copies to draw each, so lanes show the most in each %s. For the copies themselves, "
            "narrow with --engine, --job, --from or --to.",
            part.text);
    else
        sheet_write(sheet, STYLE_PLAIN, INK_QUIET,
                    "%s, grouped %s. Lanes show the peak in each %s, and trouble as a share of the group. "
                    "Pick engines with --engine.",
                    counted(lanes->all.size, "engine").text,
                    lanes->grouping == LANE_PER_LABELS ? "by their labels" : "in file order", part.text);
}

static void draw_trouble_count(Sheet *sheet, Health health) {
    const Series *series = &sheet->chronicle->lanes.all.engines[health];
    sheet->y += canvas_size(&sheet->canvas, 10, 1);
    Scale scale = {sheet_row(sheet, canvas_size(&sheet->canvas, 52, 3), "engines"), 0,
                   round_up(series_highest(series))};
    sheet_scale(sheet, scale);
    sheet_fill(sheet, scale, series, AS_STEPS, HEALTH_INKS[health]);
    sheet_aside(sheet, scale.box.top, HEALTH_INKS[health], "%s", HEALTH_WORDS[health]);
    sheet_aside(sheet, scale.box.top + sheet->canvas.line, INK_QUIET, "%s at most",
                grouped(series_highest(series)).text);
}

static void draw_shaded(Sheet *sheet) {
    const Lanes *lanes = &sheet->chronicle->lanes;
    double per_shade = copies_per_shade(lanes);
    draw_shaded_keys(sheet, per_shade);
    explain_shading(sheet);
    ARRAY_FOR_EACH (lane, lanes->lanes) {
        Box row =
            sheet_row(sheet, canvas_size(&sheet->canvas, lanes->lanes.count > 8 ? 14 : 30, 1), lane->name);
        draw_load(sheet, lane, row, per_shade);
        for (Health health = HEALTH_OVER; health < HEALTH_COUNT; health++)
            draw_trouble(sheet, lane, row, health);
        if (lanes->grouping != LANE_PER_ENGINE)
            sheet_aside(sheet, (row.top + row.bottom - sheet->canvas.line) / 2, INK_QUIET, "%s",
                        counted(lane->size, "engine").text);
    }
    for (Health health = HEALTH_OVER; health <= HEALTH_DOWN; health++)
        if (lanes->grouping != LANE_PER_ENGINE && had(&lanes->all, health)) draw_trouble_count(sheet, health);
}

void draw_engines(Sheet *sheet) {
    if (!sheet->chronicle->lanes.lanes.count) return;
    sheet_heading(sheet, "Engines");
    if (sheet->chronicle->lanes.detailed) draw_detailed(sheet);
    else draw_shaded(sheet);
    sheet_ticks(sheet);
}
