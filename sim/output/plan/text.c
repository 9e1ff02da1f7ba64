#include "output/colour.h"
#include "output/columns.h"
#include "output/escape.h"
#include "output/figures.h"
#include "output/plan/plan.h"
#include "output/plan/point_text.h"

/* A search lists this many values at the end of its way. */
enum { SEARCH_ROWS = 6 };

static const Point *point_at(const PlanView *view, uint32_t place) {
    return view->plan->points.at[place].point;
}

void append_plan_focus(GString *out, const PlanView *view) {
    const Requirements *requirements = &view->plan->question->requirements;
    if (view->focus_requirement != NO_ID && requirements->at[view->focus_requirement].jobs) {
        append_for_terminal(out, requirements->at[view->focus_requirement].jobs);
        g_string_append_c(out, '.');
    }
    g_string_append(out, MEASURES[view->focus].name);
}

static void append_place(GString *out, const PlanView *view, uint32_t place) {
    g_autofree char *words = plan_describe_place(view->plan->question, place, NO_ID);
    append_for_terminal(out, words);
}

/* What a share leaves out. */
static const char *shortfall_heading(Measure share) {
    return share == MEASURE_AVAILABILITY ? "down a year" : "short a year";
}

static void add_verdict(GString *cell, const Point *point) {
    static const char *const WORDS[VERDICT_COUNT] = {"fails", "not proven", "met"};
    if (!point->requirements->count) return;
    g_string_append(cell, WORDS[point->verdict]);
    if (point->verdict == VERDICT_MET || point->requirements->count == 1) return;
    uint32_t first = 0;
    while (point->rulings[first].verdict != point->verdict) first++;
    g_string_append(cell, ": ");
    append_for_terminal(cell, point->requirements->at[first].text);
}

static void append_levels(GString *out, const PlanView *view, uint32_t first, uint32_t end) {
    g_autoptr(Columns) table = columns_new("lrrrrrl");
    COLUMNS_TEXTS(table, "", "runs");
    append_plan_focus(columns_cell(table), view);
    COLUMNS_TEXTS(table, "95% interval", shortfall_heading(view->focus), "cost", "requirements");
    for (uint32_t place = first; place < end; place++) {
        const Point *point = point_at(view, place);
        Interval focus = plan_focus_at(view, point);
        append_place(columns_cell(table), view, place);
        append_grouped(columns_cell(table), (double)point->tally->runs);
        append_estimate(columns_cell(table), view->focus, focus.mean);
        append_interval_ends(columns_cell(table), view->focus, &focus);
        GString *downtime = columns_cell(table), *cost = columns_cell(table);
        if (measure_is_share(view->focus)) append_yearly_downtime(downtime, focus.mean);
        double mean_cost = estimate_figure(point->tally, FLEET, MEASURE_COST);
        if (mean_cost > 0 && view->focus != MEASURE_COST) append_estimate(cost, MEASURE_COST, mean_cost);
        add_verdict(columns_cell(table), point);
    }
    g_string_append_c(out, '\n');
    append_columns(out, table);
}

/* A change in a share is told as the time that it adds to a year's downtime. */
static void append_change(GString *out, Measure measure, double change) {
    if (measure_is_share(measure)) change = -change;
    if (change != 0 && !isnan(change)) g_string_append_c(out, change < 0 ? '-' : '+');
    if (isinf(change)) g_string_append(out, "any");
    else if (measure_is_share(measure) && !isnan(change)) append_yearly_downtime(out, 1 - fabs(change));
    else append_estimate(out, measure, fabs(change));
}

static void add_difference(Columns *table, const PlanView *view, uint32_t place) {
    const PlanPoint *entry = &view->plan->points.at[place];
    Interval change = entry->differences[view->focus];
    bool flipped = measure_is_share(view->focus);
    append_place(columns_cell(table), view, entry->neighbour);
    append_place(columns_cell(table), view, place);
    append_change(columns_cell(table), view->focus, change.mean);
    GString *ends = columns_cell(table);
    if (change.low < change.high) {
        append_change(ends, view->focus, flipped ? change.high : change.low);
        g_string_append(ends, " to ");
        append_change(ends, view->focus, flipped ? change.low : change.high);
    }
    const char *reading = change.low < change.high ? "no clear change" : "";
    if (change.low > 0 || change.high < 0)
        reading = (change.low > 0) == metric_is_a_good(view->focus) ? "better" : "worse";
    COLUMNS_TEXTS(table, reading);
}

static void append_differences(GString *out, const PlanView *view) {
    if (view->plan->points.count < 2) return;
    g_autoptr(Columns) table = columns_new("llrrl");
    const char *what =
        measure_is_share(view->focus) ? shortfall_heading(view->focus) : MEASURES[view->focus].name;
    COLUMNS_TEXTS(table, "from", "to", what, "95% interval", "");
    for (uint32_t place = 1; place < view->plan->points.count; place++) add_difference(table, view, place);
    g_string_append(out, "\nWhat each step changes for all jobs, run by run on the same luck:\n");
    append_columns(out, table);
}

/* By the mean of the focus; `sign` is 1 for the best and -1 for the worst. */
static uint32_t find_extreme(const PlanView *view, double sign) {
    if (!metric_is_a_good(view->focus)) sign = -sign;
    uint32_t found = 0;
    double highest = -INFINITY;
    for (uint32_t place = 0; place < view->plan->points.count; place++) {
        double value = sign * plan_focus_at(view, point_at(view, place)).mean;
        if (value > highest) {
            highest = value;
            found = place;
        }
    }
    return found;
}

static void append_focus_at(GString *out, const PlanView *view, uint32_t place) {
    append_estimate(out, view->focus, plan_focus_at(view, point_at(view, place)).mean);
    g_string_append(out, " at ");
    append_place(out, view, place);
}

static uint32_t count_verdicts(const PlanView *view, Verdict verdict, uint32_t end) {
    uint32_t count = 0;
    for (uint32_t place = 0; place < end; place++) count += point_at(view, place)->verdict == verdict;
    return count;
}

static void append_total(GString *out, const PlanView *view) {
    const Plan *plan = view->plan;
    append_counted(out, (double)plan->total_runs, "run", "runs");
    g_string_append(out, " in all, over ");
    append_grouped(out, plan->points.count);
    if (plan->points.count < plan_size(plan->question)) {
        g_string_append(out, " of ");
        append_grouped(out, plan_size(plan->question));
    }
    g_string_append(out, plan->question->seeks_smallest ? " value" : " point");
    g_string_append(out, plan_size(plan->question) > 1 ? "s" : "");
    g_string_append(out, plan->interrupted ? ", when it was interrupted.\n" : ".\n");
}

static void append_range(GString *out, const PlanView *view) {
    uint32_t worst = find_extreme(view, -1), best = find_extreme(view, 1);
    g_string_append(out, "Mean ");
    append_plan_focus(out, view);
    if (worst == best) {
        g_string_append(out, " is ");
        append_estimate(out, view->focus, plan_focus_at(view, point_at(view, best)).mean);
        g_string_append(out, " at every point");
        return;
    }
    g_string_append(out, " ranges from ");
    append_focus_at(out, view, worst);
    g_string_append(out, " to ");
    append_focus_at(out, view, best);
}

static void append_sweep_answer(GString *out, const PlanView *view) {
    const Plan *plan = view->plan;
    if (!plan->question->requirements.count) {
        append_range(out, view);
    } else if (plan_first_met(plan) == NO_ID) {
        g_string_append(out, "No point is proven to meet the requirements");
    } else {
        g_string_append_printf(out, "The requirements are met at %u of %u points, first at ",
                               count_verdicts(view, VERDICT_MET, plan->points.count), plan->points.count);
        append_place(out, view, plan_first_met(plan));
    }
    g_string_append(out, ".\n");
}

/* One point stands for all: the one whose runs saw the fewest outages. */
static void append_sweep_caveat(GString *out, const PlanView *view) {
    uint32_t fewest = 0;
    for (uint32_t place = 1; place < view->plan->points.count; place++)
        if (tally_sums(point_at(view, place)->tally, FLEET, MEASURE_AVAILABILITY)->nonzero <
            tally_sums(point_at(view, fewest)->tally, FLEET, MEASURE_AVAILABILITY)->nonzero)
            fewest = place;
    g_autoptr(GString) caveat = g_string_new(NULL);
    append_point_caveat(caveat, point_at(view, fewest));
    if (!caveat->len) return;
    g_string_append(out, "\nAt ");
    append_place(out, view, fewest);
    g_string_append_printf(out, ":%s", caveat->str);
}

static void append_sweep(GString *out, const PlanView *view) {
    append_colour(out, view->colour, COLOUR_BOLD);
    append_sweep_answer(out, view);
    append_colour(out, view->colour, COLOUR_OFF);
    append_total(out, view);
    append_levels(out, view, 0, view->plan->points.count);
    append_differences(out, view);
    append_sweep_caveat(out, view);
    uint32_t worst = find_extreme(view, -1);
    append_point_replay(out, point_at(view, worst), view->commands[worst]);
}

static void append_point(GString *out, const PlanView *view, uint32_t place) {
    const Point *point = point_at(view, place);
    append_point_details(out, point);
    append_point_caveat(out, point);
    append_point_replay(out, point, view->commands[place]);
}

static void append_doubts(GString *out, const PlanView *view, uint32_t end) {
    uint32_t doubts = count_verdicts(view, VERDICT_NOT_PROVEN, end), first = 0;
    if (!doubts) return;
    while (point_at(view, first)->verdict != VERDICT_NOT_PROVEN) first++;
    append_place(out, view, first);
    if (doubts > 1) g_string_append_printf(out, " and %u more are", doubts - 1);
    g_string_append_printf(out, "%s not proven either way; more --runs may settle it.\n",
                           doubts > 1 ? "" : " is");
}

static void append_way(GString *out, const PlanView *view, uint32_t end) {
    uint32_t first = end > SEARCH_ROWS ? end - SEARCH_ROWS : 0;
    append_levels(out, view, first, end);
    if (!first) return;
    g_string_append(out, "  and ");
    append_counted(out, first, "lower value that falls short\n", "lower values that fall short\n");
}

static void append_found(GString *out, const PlanView *view) {
    uint32_t found = view->plan->smallest;
    append_colour(out, view->colour, COLOUR_BOLD);
    append_place(out, view, found);
    g_string_append(out, count_verdicts(view, VERDICT_NOT_PROVEN, found)
                             ? " is the smallest that is proven to meet"
                             : " is the smallest that meets");
    g_string_append(out, " the requirements.\n");
    append_colour(out, view->colour, COLOUR_OFF);
    append_point_rulings(out, point_at(view, found), false, view->colour);
    if (found) {
        g_string_append(out, "Just below, at ");
        append_place(out, view, found - 1);
        g_string_append(out, ":\n");
        append_point_rulings(out, point_at(view, found - 1), true, view->colour);
        append_point_causes(out, point_at(view, found - 1), "  Its downtime, by cause: ");
    }
    append_doubts(out, view, found);
    append_total(out, view);
    append_way(out, view, found + 1);
    g_string_append(out, "\nAt ");
    append_place(out, view, found);
    g_string_append(out, ":\n");
    append_point_answer(out, point_at(view, found));
    append_point(out, view, found);
}

static void append_not_found(GString *out, const PlanView *view) {
    const Plan *plan = view->plan;
    uint32_t count = plan->points.count, closest = find_extreme(view, 1);
    append_colour(out, view->colour, COLOUR_RED);
    g_string_append(out, "No value of ");
    append_for_terminal(out, plan->question->axes.at->name);
    g_string_append(out, plan->interrupted ? " so far" : "");
    g_string_append(out, count_verdicts(view, VERDICT_NOT_PROVEN, count) ? " is proven to meet" : " meets");
    g_string_append(out, " the requirements.\n");
    append_colour(out, view->colour, COLOUR_OFF);
    g_string_append(out, "At ");
    append_place(out, view, closest);
    if (isnan(plan_focus_at(view, point_at(view, closest)).mean)) {
        g_string_append(out, ", as at every value:\n");
        append_point_rulings(out, point_at(view, closest), false, view->colour);
        g_string_append(
            out, "A job that the scenario never starts has no such figure. Start it, or leave it out.\n");
        return;
    }
    g_string_append(out, ", which has the best ");
    append_plan_focus(out, view);
    g_string_append(out, ":\n");
    append_point_rulings(out, point_at(view, closest), false, view->colour);
    append_point_causes(out, point_at(view, closest), "  Its downtime, by cause: ");
    append_doubts(out, view, count);
    append_total(out, view);
    append_way(out, view, count);
    append_point_caveat(out, point_at(view, closest));
    append_point_replay(out, point_at(view, closest), view->commands[closest]);
}

void append_plan_text(GString *out, const PlanView *view) {
    const PlanQuestion *question = view->plan->question;
    if (question->seeks_smallest) {
        if (view->plan->smallest != NO_ID) append_found(out, view);
        else append_not_found(out, view);
    } else if (question->axes.count) {
        append_sweep(out, view);
    } else {
        append_colour(out, view->colour, COLOUR_BOLD);
        append_point_answer(out, point_at(view, 0));
        append_colour(out, view->colour, COLOUR_OFF);
        append_point_rulings(out, point_at(view, 0), false, view->colour);
        append_point_runs(out, point_at(view, 0));
        append_point(out, view, 0);
    }
}
