#include "output/show/report.h"

#include "output/embedded.h"
#include "output/show/player.h"
#include "output/show/prose.h"
#include "output/show/words.h"

enum { MOST_SOURCE_LINES = 300 };

typedef struct {
    const Chronicle *chronicle;
    const Player *player;
    const Picture *picture;
    const char *command;
} Page;

/* The arguments are escaped. */
G_GNUC_PRINTF(2, 3) static void append_html(GString *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *html = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(out, html);
}

static void fill_title(GString *out, const Page *page) {
    g_autofree char *title = script_title(page->chronicle->scenario->script, NULL);
    append_html(out, "%s", title);
}

static void append_incidents(GString *out, const Incidents *incidents) {
    g_string_append(out, "<ul class=\"incidents\">\n");
    for (uint64_t place = 0; place < MIN(incidents->count, MOST_INCIDENTS); place++)
        append_html(out, "<li><time>%s</time><span>%s</span></li>\n",
                    clock_time(incidents->first[place].time_ms).text, incidents->first[place].text);
    if (incidents->count > MOST_INCIDENTS)
        append_html(out,
                    "<li><time></time><span>And %s more, which <code>hubsim run</code> lists.</span></li>\n",
                    grouped((double)(incidents->count - MOST_INCIDENTS)).text);
    g_string_append(out, "</ul>\n");
}

static void fill_verdict(GString *out, const Page *page) {
    const Judgement *judgement = page->chronicle->judgement;
    append_html(out, "<p id=\"headline\" class=\"%s\">%s</p>\n<ul id=\"findings\">\n",
                TONE_NAMES[judgement->tone], judgement->headline);
    ARRAY_FOR_EACH (highlight, judgement->highlights)
        append_html(out, "<li class=\"%s\"><b>%s</b> %s<small>%s</small></li>\n", TONE_NAMES[highlight->tone],
                    highlight->figure, highlight->caption, highlight->detail);
    g_string_append(out, "</ul>\n");
    if (judgement->failed_checks.count) append_incidents(out, &judgement->failed_checks);
}

static void fill_notes(GString *out, const Page *page) {
    const Chronicle *chronicle = page->chronicle;
    g_autofree char *scope = chronicle_scope(chronicle);
    if (*scope) append_html(out, "%s ", scope);
    if (chronicle->scenes_told < chronicle->scenes)
        append_html(
            out, "The player has %s of the %s, evenly spaced; --from and --to show every step of a stretch. ",
            grouped((double)chronicle->scenes_told).text, counted((double)chronicle->scenes, "step").text);
    if (chronicle->lanes.grouping != LANE_PER_ENGINE)
        append_html(out, "Each box is a group of the %s; --engine picks some. ",
                    counted(chronicle->lanes.all.size, "engine").text);
    if (tracks_are_summed(&chronicle->tracks))
        append_html(out, "The jobs shown are the sum and those that fared worst; --job picks others.");
}

static void fill_picture(GString *out, const Page *page) {
    g_autofree char *encoded =
        g_base64_encode((const guchar *)page->picture->bytes->str, page->picture->bytes->len);
    g_string_append(out, encoded);
}

static void fill_warnings(GString *out, const Page *page) {
    size_t start = out->len;
    for (unsigned warning = 0; warning < WARNING_COUNT; warning++) {
        for (unsigned fate = 0; fate < FATE_COUNT; fate++) {
            const Incidents *incidents = &page->chronicle->judgement->warnings[warning][fate];
            if (!incidents->count) continue;
            append_html(out, "<article>\n<h3><code>%s</code> %s <small>%s, rule %s</small></h3>\n<p>%s</p>\n",
                        WARNINGS[warning].code, fate ? FATE_NAMES[fate] : "",
                        counted((double)incidents->count, "time").text, RULE_NAMES[WARNINGS[warning].rule],
                        incidents->advice);
            append_incidents(out, incidents);
            g_string_append(out, "</article>\n");
        }
    }
    if (out->len == start) g_string_append(out, "<p>The run gave none.</p>\n");
}

static void fill_source(GString *out, const Page *page) {
    const Script *script = page->chronicle->scenario->script;
    uint32_t count = script_line_count(script);
    for (LineId line = 0; line < MIN(count, MOST_SOURCE_LINES); line++) {
        g_autofree char *statement = line_statement(script, line);
        g_autofree char *comment = line_comment(script, line);
        append_html(out, "%s", statement);
        if (*comment) append_html(out, "%s<i># %s</i>", *statement ? "  " : "", comment);
        g_string_append_c(out, '\n');
    }
    if (count > MOST_SOURCE_LINES)
        append_html(out, "<i>… and %s</i>", counted(count - MOST_SOURCE_LINES, "more line").text);
}

static void fill_setup(GString *out, const Page *page) {
    append_html(out, "hubsim %s, as <code>%s</code>", HUBSIM_VERSION, page->command);
}

static void fill_data(GString *out, const Page *page) {
    append_player_json(out, page->player, page->chronicle, page->picture);
}

/* A slot that is none of these names a file to put there. */
static void fill_slot(GString *out, const Page *page, const char *name) {
    static const struct {
        const char *name;
        void (*fill)(GString *out, const Page *page);
    } SLOTS[] = {{"title", fill_title},     {"verdict", fill_verdict},   {"notes", fill_notes},
                 {"picture", fill_picture}, {"warnings", fill_warnings}, {"source", fill_source},
                 {"setup", fill_setup},     {"data", fill_data}};
    size_t slot = 0;
    while (slot < G_N_ELEMENTS(SLOTS) && !g_str_equal(name, SLOTS[slot].name)) slot++;
    if (slot < G_N_ELEMENTS(SLOTS)) SLOTS[slot].fill(out, page);
    else g_string_append(out, embedded_text(name));
}

/* Only the template is searched for slots, never what fills them. */
static GString *fill_template(const Page *page) {
    GString *out = g_string_new(NULL);
    g_auto(GStrv) pieces = g_strsplit(embedded_text("plots/report.html"), "@@", -1);
    for (size_t place = 0; pieces[place]; place++) {
        if (place % 2) fill_slot(out, page, pieces[place]);
        else g_string_append(out, pieces[place]);
    }
    return out;
}

GString *report_write(const Judgement *judgement, const Focus *focus, const char *command, GError **error) {
    g_autoptr(Player) player = player_new();
    g_autoptr(Chronicle) chronicle = chronicle_gather(judgement, focus, player_add_scene, player);
    Picture picture =
        picture_draw(chronicle, (PictureOptions){PICTURE_SVG, PICTURE_PIXELS, .bare = true}, error);
    if (!picture.bytes) return NULL;
    GString *html = fill_template(&(Page){chronicle, player, &picture, command});
    g_string_free(picture.bytes, TRUE);
    return html;
}
