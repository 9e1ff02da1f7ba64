#include "output/escape.h"
#include "output/figures.h"
#include "output/plan/plan.h"

#include <inttypes.h>

/* Names to values, in the order of the names, so that it does not matter which flags made a point. */
static GTree *new_settings(void) {
    return g_tree_new_full((GCompareDataFunc)(void (*)(void))strcmp, NULL, g_free, NULL);
}

static void add_settings(GTree *settings, const char *const *items, bool of_hub) {
    for (; items && *items; items++) {
        size_t length = strcspn(*items, "=");
        char *name = of_hub ? g_ascii_strdown(*items, (gssize)length) : g_strndup(*items, length);
        g_tree_replace(settings, name, (char *)*items + length + ((*items)[length] != 0));
    }
}

#define FOR_EACH_SETTING(node, settings)                                                                     \
    for (GTreeNode * (node) = g_tree_node_first(settings); node; (node) = g_tree_node_next(node))

static bool is_json_number(const char *text) {
    return g_regex_match_simple("^(0|[1-9][0-9]*)(\\.[0-9]+)?$", text + (*text == '-'),
                                G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0);
}

static void append_params(GString *out, const Plan *plan, uint32_t place) {
    const PlanQuestion *question = plan->question;
    g_autoptr(GTree) params = new_settings();
    add_settings(params, question->overrides.params, false);
    for (uint32_t axis = 0; axis < question->axes.count; axis++)
        g_tree_replace(params, g_strdup(question->axes.at[axis].name),
                       (char *)plan_value(question, place, axis));
    g_string_append_c(out, '{');
    FOR_EACH_SETTING (node, params) {
        if (g_tree_node_previous(node)) g_string_append(out, ", ");
        append_json_string(out, g_tree_node_key(node));
        g_string_append(out, ": ");
        if (is_json_number(g_tree_node_value(node))) g_string_append(out, g_tree_node_value(node));
        else append_json_string(out, g_tree_node_value(node));
    }
    g_string_append_c(out, '}');
}

/* `opening` ends with the field's name and colon. */
static void append_field(GString *out, const char *opening, double number) {
    g_string_append(out, opening);
    append_number(out, number);
}

static void append_interval(GString *out, const Interval *interval) {
    append_field(out, "\"mean\": ", interval->mean);
    append_field(out, ", \"low\": ", interval->low);
    append_field(out, ", \"high\": ", interval->high);
}

static void open_metric(GString *out, Measure measure) {
    g_string_append(out, measure == MEASURE_AVAILABILITY ? "{\"" : ", \"");
    g_string_append(out, MEASURES[measure].name);
    g_string_append(out, "\": {");
}

static void append_metrics(GString *out, const Point *point, JobId job) {
    FOR_EACH_METRIC (measure) {
        if (job != FLEET && MEASURES[measure].subject != OF_JOB) continue;
        Interval interval = point_estimate(point, job, measure);
        open_metric(out, measure);
        append_interval(out, &interval);
        if (job == FLEET) {
            append_field(out, ", \"median\": ", point->spreads[measure].median);
            append_field(out, ", \"p95\": ", point->spreads[measure].p95);
        }
        append_field(out, ", \"worst\": ", estimate_worst(point->tally, job, measure));
        g_string_append_c(out, '}');
    }
    g_string_append_c(out, '}');
}

static void append_downtime(GString *out, const Tally *tally, JobId job) {
    for (unsigned cause = 0; cause < DOWNTIME_CAUSE_COUNT; cause++) {
        g_string_append_printf(out, "%s\"%s\": ", cause ? ", " : "{", DOWNTIME_CAUSES[cause].key);
        append_number(out, estimate_figure(tally, job, FIGURE_DOWNTIME + cause) / SECOND_MS);
    }
    g_string_append_c(out, '}');
}

/* An object from each job's name to its metrics, or to its downtime. */
static void append_jobs(GString *out, const Point *point, bool of_downtime) {
    g_string_append_c(out, '{');
    for (JobId job = 0; job < point->tally->subjects - 1; job++) {
        g_string_append(out, job ? ",\n    " : "\n    ");
        append_json_string(out, scenario_name(point->scenario, KIND_JOB, job));
        g_string_append(out, ": ");
        if (of_downtime) append_downtime(out, point->tally, job);
        else append_metrics(out, point, job);
    }
    g_string_append_c(out, '}');
}

static void append_judgements(GString *out, const Point *point) {
    if (!point->requirements->count) return;
    g_string_append_printf(out, ",\n   \"verdict\": \"%s\", \"requirements\": [",
                           VERDICT_NAMES[point->verdict]);
    for (uint32_t i = 0; i < point->requirements->count; i++) {
        const Judgement *judgement = &point->judgements[i];
        g_string_append(out, i ? ", {\"requirement\": " : "{\"requirement\": ");
        append_json_string(out, point->requirements->at[i].text);
        g_string_append_printf(out, ", \"verdict\": \"%s\", \"job\": ", VERDICT_NAMES[judgement->verdict]);
        if (judgement->job == FLEET) g_string_append(out, "null");
        else append_json_string(out, point->judged_jobs[i]);
        g_string_append(out, ", ");
        append_interval(out, &judgement->interval);
        g_string_append_c(out, '}');
    }
    g_string_append_c(out, ']');
}

static void append_point(GString *out, const PlanView *view, uint32_t place) {
    const Point *point = view->plan->points.at[place].point;
    const Tally *tally = point->tally;
    g_string_append(out, place ? ",\n  {\"params\": " : "\n  {\"params\": ");
    append_params(out, view->plan, place);
    g_string_append_printf(
        out,
        ", \"runs\": %" PRIu64 ", \"stopped\": \"%s\", \"worst_run\": %" PRIu64 ", \"replay\": ", tally->runs,
        STOP_NAMES[point->stop], tally->worst_run);
    g_autofree char *replay = g_strdup_printf("%s --run %" PRIu64, view->commands[place], tally->worst_run);
    append_json_string(out, replay);
    append_field(out, ", \"unseen_outage_s\": ", tally->outage.usual / SECOND_MS);
    append_judgements(out, point);
    g_string_append(out, ",\n   \"metrics\": ");
    append_metrics(out, point, FLEET);
    g_string_append(out, ",\n   \"downtime_s\": ");
    append_downtime(out, tally, FLEET);
    g_string_append(out, ",\n   \"jobs\": ");
    append_jobs(out, point, false);
    g_string_append(out, ",\n   \"job_downtime_s\": ");
    append_jobs(out, point, true);
    g_string_append_c(out, '}');
}

static void append_differences(GString *out, const Plan *plan) {
    const char *separator = "\n  ";
    g_string_append(out, ",\n \"differences\": [");
    for (uint32_t place = 0; place < plan->points.count; place++) {
        const PlanPoint *entry = &plan->points.at[place];
        if (entry->neighbour == NO_ID) continue;
        g_string_append_printf(out, "%s{\"from\": ", separator);
        append_params(out, plan, entry->neighbour);
        g_string_append(out, ", \"to\": ");
        append_params(out, plan, place);
        g_string_append(out, ", \"metrics\": ");
        FOR_EACH_METRIC (measure) {
            open_metric(out, measure);
            append_interval(out, &entry->differences[measure]);
            g_string_append_c(out, '}');
        }
        g_string_append(out, "}}");
        separator = ",\n  ";
    }
    g_string_append_c(out, ']');
}

void append_plan_json(GString *out, const PlanView *view) {
    const Plan *plan = view->plan;
    uint64_t most_runs = 0;
    ARRAY_FOR_EACH (entry, plan->points) most_runs = MAX(most_runs, entry->point->tally->runs);
    g_string_append_printf(out,
                           "{\"runs\": %" PRIu64 ", \"total_runs\": %" PRIu64 ", \"seed\": %" PRId64
                           ", \"interrupted\": %s, \"points\": [",
                           most_runs, plan->total_runs, plan->points.at->point->seed,
                           plan->interrupted ? "true" : "false");
    for (uint32_t place = 0; place < plan->points.count; place++) append_point(out, view, place);
    g_string_append_c(out, ']');
    append_differences(out, plan);
    const char *smallest = plan->smallest == NO_ID ? NULL : plan_value(plan->question, plan->smallest, 0);
    g_string_append(out, ",\n \"smallest\": ");
    if (!smallest || is_json_number(smallest)) g_string_append(out, smallest ? smallest : "null");
    else append_json_string(out, smallest);
    g_string_append(out, "}\n");
}

/* The params and hub keys that flags gave the point, bar the seed, which has a column of its own. */
static void append_csv_settings(GString *out, const Overrides *overrides, bool of_names) {
    g_autoptr(GTree) params = new_settings(), hub = new_settings();
    add_settings(params, overrides->params, false);
    add_settings(hub, overrides->hub, true);
    g_tree_remove(hub, "seed");
    GTree *const both[] = {params, hub};
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        FOR_EACH_SETTING (node, both[i]) {
            const char *text = of_names ? g_tree_node_key(node) : g_tree_node_value(node);
            if (is_json_number(text)) g_string_append(out, text);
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
