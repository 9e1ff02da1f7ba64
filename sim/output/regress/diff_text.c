#include "output/regress/diff_report.h"

#include "output/escape.h"
#include "output/figures.h"
#include "scenario/values.h"

#include <math.h>

enum { LONGEST_DECISION = 300 }; /* characters; an `end` line names every engine of its job */

typedef struct {
    GString *out;
    const Diff *diff;
    const DiffStyle *style;
} Page;

/* A line is ended by whatever comes next, since a brief page may go on with it. */
static GString *begin_line(const Page *page, const char *text) {
    GString *out = page->out;
    if (out->len && out->str[out->len - 1] != '\n') g_string_append_c(out, '\n');
    return g_string_append(g_string_append(out, page->style->indent), text);
}

/* A brief page keeps the clauses of one topic on one line. */
static GString *begin_clause(const Page *page, bool opens_topic) {
    return page->style->brief && !opens_topic ? g_string_append(page->out, "; ") : begin_line(page, "  ");
}

static void append_heading(const Page *page) {
    const Diff *diff = page->diff;
    if (diff->time_ms == AT_THE_END) {
        begin_line(page, "Every decision is the same, but the runs end differently:");
        return;
    }
    GString *out = begin_line(page, "First difference, at ");
    value_append_duration(out, diff->time_ms);
    g_string_append_c(out, ':');
}

static void append_decision(GString *out, const Entry *entry) {
    bool is_long = g_utf8_strlen(entry->text, -1) > LONGEST_DECISION;
    g_autofree char *text =
        is_long ? g_utf8_substring(entry->text, 0, LONGEST_DECISION) : g_strdup(entry->text);
    append_for_terminal(out, text);
    if (is_long) g_string_append(out, "...");
    if (!entry->step) return;
    g_string_append(out, "  (after ");
    append_for_terminal(out, entry->step);
    g_string_append_c(out, ')');
}

static void append_side(const Page *page, unsigned side) {
    const char *const *labels = page->style->labels;
    int width = (int)MAX(strlen(labels[0]), strlen(labels[1]));
    GString *out = begin_line(page, "  ");
    g_string_append_printf(out, "%-*s  ", width, labels[side]);
    const Entry *entry = &page->diff->first[side];
    if (entry->text) append_decision(out, entry);
    else g_string_append(out, "nothing of the kind");
    g_auto(GStrv) reasons = diff_reasons(page->diff, side);
    for (char **reason = reasons; *reason; reason++) {
        if (page->style->brief && reason > reasons) g_string_append(out, "; ");
        else g_string_append_printf(begin_line(page, "  "), "%*s    ", width, "");
        g_string_append(out, *reason);
    }
}

static void append_rest(GString *out, uint32_t count) {
    g_string_append(out, "and ");
    append_grouped(out, count);
    g_string_append(out, " more");
}

/* Several items get a line each, unless the page is brief. False, having ended the list, if the item at
 * `place` is past those shown. */
static bool begin_item(const Page *page, uint32_t place, uint32_t count) {
    if (count > 1 && !page->style->brief) begin_line(page, "    ");
    else g_string_append(page->out, place && place < page->style->most_listed ? ", " : " ");
    if (place == page->style->most_listed) append_rest(page->out, count - place);
    return place < page->style->most_listed;
}

static void append_change(GString *out, const char *const pair[SIDES]) {
    for (unsigned side = 0; side < SIDES; side++) {
        g_string_append(out, side ? " -> " : " ");
        append_for_terminal(out, pair[side] ? pair[side] : "(none)");
    }
}

static void append_relocations(const Page *page) {
    uint32_t count = page->diff->relocations.count;
    GString *out = page->style->brief ? g_string_append_c(page->out, ' ') : begin_line(page, "  ");
    if (count) append_counted(out, count, "instance ended elsewhere:", "instances ended elsewhere:");
    else g_string_append(out, "no instance ended elsewhere");
    for (uint32_t i = 0; i < count && begin_item(page, i, count); i++) {
        const Relocation *relocation = &page->diff->relocations.at[i];
        append_for_terminal(out, relocation->job);
        g_string_append_printf(out, " #%u", relocation->instance);
        append_change(out, relocation->engines);
    }
}

static void append_statuses(const Page *page) {
    uint32_t count = page->diff->statuses.count;
    if (!count) return;
    GString *out = begin_clause(page, false);
    append_counted(out, count, "job ended in another status:", "jobs ended in another status:");
    for (uint32_t i = 0; i < count && begin_item(page, i, count); i++) {
        append_for_terminal(out, page->diff->statuses.at[i].job);
        append_change(out, page->diff->statuses.at[i].statuses);
    }
}

/* How many more of this warning a side has than the other. */
static int64_t surplus(const WarningChange *change, Warning warning, unsigned side) {
    return change->warning == warning ? MAX(0, change->counts[side] - change->counts[!side]) : 0;
}

/* False if there is nothing to tell. */
static bool append_warning(const Page *page, Warning warning, unsigned side, bool is_first) {
    int64_t total = 0;
    uint32_t count = 0, place = 0;
    ARRAY_FOR_EACH (change, page->diff->warnings) {
        total += surplus(change, warning, side);
        count += surplus(change, warning, side) > 0;
    }
    if (!count) return false;
    GString *out =
        g_string_append(begin_clause(page, is_first), side ? "warnings gained: " : "warnings lost: ");
    append_grouped(out, (double)total);
    g_string_append_printf(out, " %s (", WARNINGS[warning].code);
    ARRAY_FOR_EACH (change, page->diff->warnings) {
        if (!surplus(change, warning, side)) continue;
        if (place == page->style->most_listed) {
            append_rest(g_string_append_c(out, ' '), count - place);
            break;
        }
        if (place++) g_string_append(out, ", ");
        append_for_terminal(out, change->job ? change->job : "no job");
    }
    g_string_append_c(out, ')');
    return true;
}

static void append_warnings(const Page *page) {
    bool any = false;
    for (unsigned side = SIDES; side--;)
        for (Warning warning = 0; warning < WARNING_COUNT; warning++)
            any |= append_warning(page, warning, side, !any);
}

static void append_figure(GString *out, const EndFigure *figure, const double values[SIDES]) {
    g_autoptr(GString) a = g_string_new(NULL);
    g_autoptr(GString) b = g_string_new(NULL);
    append_measure(a, figure->measure, values[0]);
    append_measure(b, figure->measure, values[1]);
    g_string_append_printf(out, "%s %s -> %s", MEASURES[figure->measure].name, a->str, b->str);
    if (!isnan(values[0]) && !isnan(values[1]))
        g_string_append_printf(out, " (%s%s)", g_string_equal(a, b) ? "a little " : "",
                               (values[1] > values[0]) == figure->higher_is_better ? "better" : "worse");
}

static bool is_unchanged(const double values[SIDES]) {
    return values[0] == values[1] || (isnan(values[0]) && isnan(values[1]));
}

/* False if none has changed. */
static bool append_changed_figures(const Page *page) {
    bool any = false;
    for (uint32_t i = 0; i < END_FIGURE_COUNT; i++) {
        if (is_unchanged(page->diff->figures[i])) continue;
        append_figure(begin_clause(page, !any), &END_FIGURES[i], page->diff->figures[i]);
        any = true;
    }
    return any;
}

static void append_unchanged_figures(const Page *page) {
    bool any = false;
    for (uint32_t i = 0; i < END_FIGURE_COUNT; i++) {
        if (!END_FIGURES[i].is_headline || !is_unchanged(page->diff->figures[i])) continue;
        GString *out = any ? g_string_append(page->out, ", ") : begin_line(page, "  unchanged: ");
        g_string_append_printf(out, "%s ", MEASURES[END_FIGURES[i].measure].name);
        append_measure(out, END_FIGURES[i].measure, page->diff->figures[i][0]);
        any = true;
    }
    if (any && !page->diff->warnings.count) g_string_append(page->out, ", warnings");
}

static void append_outcome(const Page *page) {
    const DiffStyle *style = page->style;
    g_string_append_printf(begin_line(page, "By the end, "), "%s -> %s:", style->labels[0], style->labels[1]);
    append_relocations(page);
    append_statuses(page);
    append_warnings(page);
    bool changed = append_changed_figures(page);
    if (!changed || !style->brief) append_unchanged_figures(page);
}

void append_diff_text(GString *out, const Diff *diff, const DiffStyle *style) {
    const Page page = {out, diff, style};
    append_heading(&page);
    for (unsigned side = 0; side < SIDES; side++) append_side(&page, side);
    if (diff->cut_short)
        begin_line(&page, "The saved timeline lacks its last line, `end fleet`, so how it ended is unknown.");
    else append_outcome(&page);
    g_string_append_c(out, '\n');
}
