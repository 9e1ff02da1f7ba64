#include "output/escape.h"
#include "output/figures.h"
#include "output/plan/plan.h"
#include "output/plan/settings.h"

#include <inttypes.h>

/* The params and hub keys that flags gave the point, bar the seed, which has a column of its own. */
static void append_csv_settings(GString *out, const Overrides *overrides, bool of_names) {
    g_autoptr(GTree) params = settings_by_name(overrides->params, false);
    g_autoptr(GTree) hub = settings_by_name(overrides->hub, true);
    g_tree_remove(hub, "seed");
    GTree *const both[] = {params, hub};
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        FOR_EACH_SETTING (node, both[i]) {
            const char *text = of_names ? g_tree_node_key(node) : g_tree_node_value(node);
            if (setting_is_number(text)) g_string_append(out, text);
            else append_csv_text(out, text);
            g_string_append_c(out, ',');
        }
    }
}

static void append_csv_row(GString *out, const Point *point, JobId job) {
    g_string_append_printf(out, "%" PRId64 ",%" PRIu64, point->seed, point->tally->runs);
    if (point->requirements->count)
        g_string_append_printf(out, ",%s", job == FLEET ? VERDICT_NAMES[point->verdict] : "");
    FOR_EACH_METRIC (measure) {
        bool applies = job == FLEET || MEASURES[measure].subject == OF_JOB;
        Interval interval = point_estimate(point, job, measure);
        Spread spread = job == FLEET ? point->spreads[measure] : (Spread){NAN, NAN};
        double cells[] = {interval.mean, interval.low, interval.high,
                          spread.median, spread.p95,   estimate_worst(point->tally, job, measure)};
        for (size_t i = 0; i < G_N_ELEMENTS(cells); i++) {
            g_string_append_c(out, ',');
            if (applies && isfinite(cells[i])) append_number(out, cells[i]);
        }
    }
    g_string_append_c(out, '\n');
}

void append_plan_csv(GString *out, const Plan *plan, bool with_jobs) {
    static const char *const ENDINGS[] = {"", "_low", "_high", "_median", "_p95", "_worst"};
    append_csv_settings(out, &plan->points.at->overrides, true);
    g_string_append_printf(out, "%sseed,runs%s", with_jobs ? "job," : "",
                           plan->question->requirements.count ? ",verdict" : "");
    FOR_EACH_METRIC (measure)
        for (size_t i = 0; i < G_N_ELEMENTS(ENDINGS); i++)
            g_string_append_printf(out, ",%s%s", MEASURES[measure].name, ENDINGS[i]);
    g_string_append_c(out, '\n');

    ARRAY_FOR_EACH (entry, plan->points) {
        g_autoptr(GString) settings = g_string_new(NULL);
        append_csv_settings(settings, &entry->overrides, false);
        g_string_append_printf(out, "%s%s", settings->str, with_jobs ? "," : "");
        append_csv_row(out, entry->point, FLEET);
        for (JobId job = 0; with_jobs && job < entry->point->tally->subjects - 1; job++) {
            g_string_append(out, settings->str);
            append_csv_text(out, scenario_name(entry->point->scenario, KIND_JOB, job));
            g_string_append_c(out, ',');
            append_csv_row(out, entry->point, job);
        }
    }
}
