#include "output/json.h"
#include "output/plan/plan.h"
#include "output/plan/settings.h"

#include <inttypes.h>

static void put_setting(GString *out, const char *key, const char *value) {
    if (value && setting_is_number(value)) g_string_append(put_key(out, key), value);
    else put_text(out, key, value);
}

static void put_params(GString *out, const char *key, const Plan *plan, uint32_t place) {
    const PlanQuestion *question = plan->question;
    g_autoptr(GTree) params = settings_by_name(question->overrides.params, false);
    for (uint32_t axis = 0; axis < question->axes.count; axis++)
        g_tree_replace(params, g_strdup(question->axes.at[axis].name),
                       (char *)plan_value(question, place, axis));
    open_object(out, key);
    FOR_EACH_SETTING (node, params) put_setting(out, g_tree_node_key(node), g_tree_node_value(node));
    close_object(out);
}

static void put_interval(GString *out, Interval interval) {
    put_number(out, "mean", interval.mean);
    put_number(out, "low", interval.low);
    put_number(out, "high", interval.high);
}

/* An object of figures about one job, or about FLEET. */
typedef void PutFigures(GString *out, const char *key, const Point *point, JobId job);

static void put_metrics(GString *out, const char *key, const Point *point, JobId job) {
    open_object(out, key);
    FOR_EACH_METRIC (measure) {
        if (job != FLEET && MEASURES[measure].subject != OF_JOB) continue;
        open_object(out, MEASURES[measure].name);
        put_interval(out, point_estimate(point, job, measure));
        if (job == FLEET) {
            put_number(out, "median", point->spreads[measure].median);
            put_number(out, "p95", point->spreads[measure].p95);
        }
        put_number(out, "worst", estimate_worst(point->tally, job, measure));
        close_object(out);
    }
    close_object(out);
}

static void put_downtime(GString *out, const char *key, const Point *point, JobId job) {
    open_object(out, key);
    for (unsigned cause = 0; cause < DOWNTIME_CAUSE_COUNT; cause++)
        put_number(out, DOWNTIME_CAUSES[cause].key,
                   estimate_figure(point->tally, job, FIGURE_DOWNTIME + cause) / SECOND_MS);
    close_object(out);
}

static void put_each_job(GString *out, const char *key, const Point *point, PutFigures *put) {
    put_line(out, 3);
    open_object(out, key);
    for (JobId job = 0; job < point->tally->subjects - 1; job++) {
        put_line(out, 4);
        put(out, scenario_name(point->scenario, KIND_JOB, job), point, job);
    }
    close_object(out);
}

static void put_rulings(GString *out, const Point *point) {
    if (!point->requirements->count) return;
    put_line(out, 3);
    put_text(out, "verdict", VERDICT_NAMES[point->verdict]);
    open_list(out, "requirements");
    for (uint32_t i = 0; i < point->requirements->count; i++) {
        open_object(out, NULL);
        put_text(out, "requirement", point->requirements->at[i].text);
        put_text(out, "verdict", VERDICT_NAMES[point->rulings[i].verdict]);
        put_text(out, "job", point->judged_jobs[i]);
        put_interval(out, point->rulings[i].interval);
        close_object(out);
    }
    close_list(out);
}

static void put_point(GString *out, const PlanView *view, uint32_t place) {
    const Point *point = view->plan->points.at[place].point;
    const Tally *tally = point->tally;
    g_autofree char *replay = g_strdup_printf("%s --run %" PRIu64, view->commands[place], tally->worst_run);
    put_line(out, 2);
    open_object(out, NULL);
    put_params(out, "params", view->plan, place);
    put_integer(out, "runs", (int64_t)tally->runs);
    put_text(out, "stopped", STOP_NAMES[point->stop]);
    put_integer(out, "worst_run", (int64_t)tally->worst_run);
    put_text(out, "replay", replay);
    put_number(out, "unseen_outage_s", tally->outage.usual / SECOND_MS);
    put_rulings(out, point);
    put_line(out, 3);
    put_metrics(out, "metrics", point, FLEET);
    put_line(out, 3);
    put_downtime(out, "downtime_s", point, FLEET);
    put_each_job(out, "jobs", point, put_metrics);
    put_each_job(out, "job_downtime_s", point, put_downtime);
    close_object(out);
}

static void put_difference(GString *out, const Plan *plan, uint32_t place) {
    const PlanPoint *entry = &plan->points.at[place];
    put_line(out, 2);
    open_object(out, NULL);
    put_params(out, "from", plan, entry->neighbour);
    put_params(out, "to", plan, place);
    open_object(out, "metrics");
    FOR_EACH_METRIC (measure) {
        open_object(out, MEASURES[measure].name);
        put_interval(out, entry->differences[measure]);
        close_object(out);
    }
    close_object(out);
    close_object(out);
}

void append_plan_json(GString *out, const PlanView *view) {
    const Plan *plan = view->plan;
    uint64_t most_runs = 0;
    ARRAY_FOR_EACH (entry, plan->points) most_runs = MAX(most_runs, entry->point->tally->runs);
    open_object(out, NULL);
    put_integer(out, "runs", (int64_t)most_runs);
    put_integer(out, "total_runs", (int64_t)plan->total_runs);
    put_integer(out, "seed", plan->points.at->point->seed);
    put_flag(out, "interrupted", plan->interrupted);
    open_list(out, "points");
    for (uint32_t place = 0; place < plan->points.count; place++) put_point(out, view, place);
    close_list(out);
    put_line(out, 1);
    open_list(out, "differences");
    for (uint32_t place = 0; place < plan->points.count; place++)
        if (plan->points.at[place].neighbour != NO_ID) put_difference(out, plan, place);
    close_list(out);
    put_line(out, 1);
    put_setting(out, "smallest",
                plan->smallest == NO_ID ? NULL : plan_value(plan->question, plan->smallest, 0));
    close_object(out);
    g_string_append_c(out, '\n');
}
