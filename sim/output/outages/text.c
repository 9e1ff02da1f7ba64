#include "output/colour.h"
#include "output/columns.h"
#include "output/escape.h"
#include "output/figures.h"
#include "output/names.h"
#include "output/outages/outages.h"
#include "scenario/values.h"

#include <inttypes.h>
#include <math.h>

enum { NAMES_IN_CELL = 3, NAMES_IN_LINE = 5 };

static void append_loss(GString *out, const Scenario *scenario, const OutageCase *lost) {
    if (lost->label == NO_ID) {
        append_some_names(out, scenario, KIND_ENGINE, lost->engines, NAMES_IN_CELL);
        return;
    }
    append_for_terminal(out, scenario->label_names.at[lost->label]);
    g_string_append(out, " (");
    append_counted(out, lost->engines.count, "engine)", "engines)");
}

static void append_answer(GString *out, const Outages *outages) {
    const OutageCase *worst = outages->fatal_cases ? outages->cases.at : outages->single_points.at;
    if (!outages->running_jobs) {
        g_string_append(
            out, "No job is running at that time, so there is nothing to break. --at picks another time.");
    } else if (outages_are_fatal(outages)) {
        g_string_append(out, "Losing ");
        append_loss(out, outages->scenario, worst);
        g_string_append(out, worst->fatal < outages->placements ? " can leave " : " leaves ");
        if (worst->fatal == outages->placements && worst->worst.down > worst->typical.down)
            g_string_append(out, "up to ");
        append_counted(out, worst->worst.down, "job", "jobs");
        g_string_append(out, " with no copy.");
    } else {
        g_string_append(out, "Every running job survives ");
        if (outages->possible_cases > outages->cases.count) g_string_append(out, "each sampled loss of ");
        else g_string_append(out, outages->lose ? "the loss of any " : "the loss of ");
        if (outages->lose) append_counted(out, outages->lose, "engine", "engines");
        else if (outages->cases.count > 1) g_string_append(out, "any one of these labels");
        else append_loss(out, outages->scenario, outages->cases.at);
        g_string_append_c(out, '.');
    }
}

static void append_scope(GString *out, const Outages *outages) {
    g_string_append(out, "At ");
    value_append_duration(out, outages->at_ms);
    g_string_append(out, ", with ");
    append_counted(out, outages->running_jobs, "job", "jobs");
    g_string_append(out, " running on ");
    append_counted(out, outages->engines, "engine", "engines");
    if (outages->placements > 1) g_string_append_printf(out, " in %u random placements", outages->placements);
    g_string_append(out, ": ");
    append_grouped(out, outages->fatal_cases);
    g_string_append(out, " of ");
    append_counted(out, outages->cases.count, "case", "cases");
    g_string_append(out, outages->fatal_cases == 1 ? " takes a job down.\n" : " take a job down.\n");
    if (!outages->at_ms && outages->running_jobs && scenario_count(outages->scenario, KIND_SOURCE))
        g_string_append(out, "No record has been read by then; a later --at shows what is read again.\n");
    if (outages->awaits_timeout)
        g_string_append(out, "An engine is already down then, and its jobs, which do not count as running, "
                             "have yet to fail over.\n"
                             "An --at that is a heartbeat timeout later includes them.\n");
    if (outages->has_orphans)
        g_string_append(
            out,
            "A cut engine still runs orphans then, and a job that is left with only those counts as short.\n"
            "If that engine is really dead, `crash` it instead.\n");
    if (outages->possible_cases <= outages->cases.count) return;
    g_string_append(out, "The cases are a sample of ");
    if (outages->possible_cases < 1e15) append_grouped(out, outages->possible_cases);
    else g_string_append(out, "over 10^15");
    g_string_append(out, " sets, so there may be worse. It favours sets that hold all of a job's\n"
                         "engines; --cases tries more.\n");
}

/* "12", or "12 (7)" if the typical placement differs from the worst. */
static void add_figure(Columns *table, double worst, double typical, void (*append)(GString *, double)) {
    GString *cell = columns_cell(table);
    append(cell, worst);
    if (round(worst) == round(typical)) return;
    g_string_append(cell, " (");
    append(cell, typical);
    g_string_append_c(cell, ')');
}

static void append_gap(GString *out, double gap_ms) {
    if (gap_ms < 0) g_string_append_c(out, '-');
    else append_rough_duration(out, gap_ms);
}

static double gap_of(const Damage *damage) {
    return damage->failovers ? (double)damage->gap_ms : -1;
}

static void add_case(Columns *table, const Outages *outages, const OutageCase *lost, bool any_skipped) {
    const Damage *worst = &lost->worst, *typical = &lost->typical;
    append_loss(columns_cell(table), outages->scenario, lost);
    add_figure(table, worst->down, typical->down, append_grouped);
    add_figure(table, worst->left_short, typical->left_short, append_grouped);
    add_figure(table, worst->paused, typical->paused, append_grouped);
    add_figure(table, gap_of(worst), gap_of(typical), append_gap);
    add_figure(table, worst->offsets_at_risk, typical->offsets_at_risk, append_grouped);
    add_figure(table, worst->reread, typical->reread, append_grouped);
    if (any_skipped) add_figure(table, worst->skipped, typical->skipped, append_grouped);
    else columns_cell(table);
    GString *fatal = columns_cell(table);
    if (outages->placements > 1 && outages->fatal_cases)
        g_string_printf(fatal, "%u of %u", lost->fatal, outages->placements);
}

static void append_ranking(GString *out, const Outages *outages, uint32_t top) {
    uint32_t shown = MIN(top, outages->cases.count);
    bool any_skipped = false;
    for (uint32_t i = 0; i < shown; i++) any_skipped |= outages->cases.at[i].worst.skipped > 0;
    g_autoptr(Columns) table = columns_new("lrrrrrrrr");
    COLUMNS_TEXTS(table, "lost", "jobs down", "short", "paused", "gap", "offsets at risk", "re-read",
                  "skipped", "fatal in");
    for (uint32_t i = 0; i < shown; i++) add_case(table, outages, &outages->cases.at[i], any_skipped);
    g_string_append_c(out, '\n');
    append_columns(out, table);
    if (shown < outages->cases.count) {
        g_string_append(out, "  and ");
        append_counted(out, outages->cases.count - shown, "case that is", "cases that are");
        g_string_append(out, " no worse; --top shows more\n");
    }
    g_string_append(
        out,
        "\nShort jobs run with fewer copies. Paused jobs have none for the gap, until they fail over.\n");
    if (outages->placements > 1)
        g_string_append(out,
                        "Figures are of each case's worst placement, and in brackets of its typical one.\n");
}

static void append_single_points(GString *out, const Outages *outages, uint32_t top) {
    const OutageCases *points = &outages->single_points;
    g_string_append(out, points->count ? "\nSingle points of failure:\n"
                                       : "\nNo engine is a single point of failure.\n");
    for (uint32_t i = 0; i < MIN(top, points->count); i++) {
        const OutageCase *point = &points->at[i];
        g_string_append(out, "  ");
        append_loss(out, outages->scenario, point);
        g_string_append(out, " takes down ");
        append_some_names(out, outages->scenario, KIND_JOB, point->down, NAMES_IN_CELL);
        if (point->fatal < outages->placements)
            g_string_append_printf(out, " (it is fatal in %u of %u placements)", point->fatal,
                                   outages->placements);
        g_string_append_c(out, '\n');
    }
    if (points->count <= top) return;
    g_string_append(out, "  and ");
    append_counted(out, points->count - top, "more engine\n", "more engines\n");
}

static void append_exposed(GString *out, const Outages *outages, bool failover, const char *why) {
    IdArray jobs = {0};
    ARRAY_FOR_EACH (exposed, outages->exposed)
        if (exposed->failover == failover) ARRAY_PUSH(jobs, exposed->job);
    if (jobs.count) {
        g_string_append(out, "  ");
        append_counted(out, jobs.count, "job", "jobs");
        g_string_append_printf(out, " %s: ", why);
        append_some_names(out, outages->scenario, KIND_JOB, jobs, NAMES_IN_LINE);
        g_string_append_c(out, '\n');
    }
    ARRAY_FREE(jobs);
}

void append_outages_text(GString *out, const Outages *outages, uint32_t top, const char *command,
                         bool colour) {
    append_colour(out, colour, outages_are_fatal(outages) ? COLOUR_RED : COLOUR_BOLD);
    append_answer(out, outages);
    append_colour(out, colour, COLOUR_OFF);
    g_string_append_c(out, '\n');
    append_scope(out, outages);
    if (!outages->running_jobs) return;
    append_ranking(out, outages, top);
    if (outages->lose) append_single_points(out, outages, top);
    if (outages->exposed.count) g_string_append(out, "\nLeft with no copy in some case:\n");
    append_exposed(out, outages, false, "with failover off");
    append_exposed(out, outages, true, "with no engine to fail over to");
    if (outages->placements == 1) return;
    g_string_append(out, "\nSee the placement of the worst case:\n  ");
    append_for_terminal(out, command);
    g_string_append_printf(out, " --run %" PRIu64 "\n", outages->cases.at[0].worst_run);
}
