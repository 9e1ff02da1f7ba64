#include "study/plan/plan.h"

typedef struct {
    Plan *plan;
    const Effort *effort;
    Problems *problems;
    GString *culprit;
    uint32_t place;       /* of the point in hand */
    uint64_t runs_before; /* that it had already */
} Planner;

/* Whether a NAME=VALUE is about this axis. */
static bool sets_axis(const char *setting, const Axis *axis) {
    size_t length = strlen(axis->name);
    int order = axis->is_hub_key ? g_ascii_strncasecmp(setting, axis->name, length)
                                 : strncmp(setting, axis->name, length);
    return order == 0 && setting[length] == '=';
}

static bool is_fixed(const Axis *axis, const Overrides *overrides) {
    const char *const *setting = axis->is_hub_key ? overrides->hub : overrides->params;
    for (; setting && *setting; setting++)
        if (sets_axis(*setting, axis)) return true;
    return false;
}

char *plan_question_add_axis(PlanQuestion *question, const char *text) {
    ARRAY_RESIZE(question->axes, question->axes.count + 1);
    Axis *added = &question->axes.at[question->axes.count - 1];
    char *cause = axis_parse(text, question->script, added);
    if (cause) return cause;
    if (is_fixed(added, &question->overrides))
        return g_strdup_printf("`%s` is also given one value, with %s; leave out one or the other",
                               added->name, added->is_hub_key ? "--hub or --seed" : "--set");
    if (question->seeks_smallest) axis_sort(added);
    for (const Axis *axis = question->axes.at; axis < added; axis++)
        if (g_str_equal(axis->name, added->name)) return g_strdup_printf("`%s` is swept already", axis->name);
    if (plan_size(question) <= MAX_POINTS) return NULL;
    return g_strdup_printf("the combinations come to more than the limit of %d points", MAX_POINTS);
}

void plan_question_clear(PlanQuestion *question) {
    ARRAY_FOR_EACH (axis, question->axes) axis_clear(axis);
    ARRAY_FOR_EACH (requirement, question->requirements) requirement_clear(requirement);
    ARRAY_FREE(question->axes);
    ARRAY_FREE(question->requirements);
}

/* How far apart two points are that differ by one step on the axis before `first_axis`. */
static double combinations_from(const PlanQuestion *question, uint32_t first_axis) {
    double count = 1;
    for (uint32_t axis = first_axis; axis < question->axes.count; axis++)
        count *= question->axes.at[axis].values->len;
    return count;
}

double plan_size(const PlanQuestion *question) {
    return combinations_from(question, 0);
}

static uint32_t step_on(const PlanQuestion *question, uint32_t place, uint32_t axis) {
    return place / (uint32_t)combinations_from(question, axis + 1) % question->axes.at[axis].values->len;
}

const char *plan_value(const PlanQuestion *question, uint32_t place, uint32_t axis) {
    return question->axes.at[axis].values->pdata[step_on(question, place, axis)];
}

char *plan_describe_place(const PlanQuestion *question, uint32_t place, uint32_t axis_left_out) {
    GString *words = g_string_new(NULL);
    for (uint32_t axis = 0; axis < question->axes.count; axis++)
        if (axis != axis_left_out)
            g_string_append_printf(words, "%s%s=%s", words->len ? " " : "", question->axes.at[axis].name,
                                   plan_value(question, place, axis));
    return g_string_free(words, FALSE);
}

static uint32_t neighbour_of(const PlanQuestion *question, uint32_t place) {
    for (uint32_t axis = question->axes.count; axis-- > 0;)
        if (step_on(question, place, axis)) return place - (uint32_t)combinations_from(question, axis + 1);
    return NO_ID;
}

static char *setting_at(const PlanQuestion *question, uint32_t place, uint32_t axis) {
    return g_strconcat(question->axes.at[axis].name, "=", plan_value(question, place, axis), NULL);
}

static const char *const *settings_at(const PlanQuestion *question, uint32_t place, bool of_hub) {
    g_autoptr(GStrvBuilder) settings = g_strv_builder_new();
    const char *const *common = of_hub ? question->overrides.hub : question->overrides.params;
    if (common) g_strv_builder_addv(settings, (const char **)common);
    for (uint32_t i = 0; i < question->axes.count; i++) {
        g_autofree char *setting = setting_at(question, place, i);
        if (question->axes.at[i].is_hub_key == of_hub) g_strv_builder_add(settings, setting);
    }
    return (const char *const *)g_strv_builder_end(settings);
}

static void clear_point(PlanPoint *entry) {
    g_clear_pointer(&entry->point, point_free);
    g_strfreev((char **)entry->overrides.params);
    g_strfreev((char **)entry->overrides.hub);
}

/* Makes the point at `place`, afresh if there is one already. False if it added a problem. */
static bool prepare(Planner *planner, uint32_t place) {
    Plan *plan = planner->plan;
    const PlanQuestion *question = plan->question;
    if (place == plan->points.count) ARRAY_RESIZE(plan->points, place + 1);
    PlanPoint *entry = &plan->points.at[place];
    clear_point(entry);
    *entry = (PlanPoint){.overrides = question->overrides, .neighbour = NO_ID};
    entry->overrides.params = settings_at(question, place, false);
    entry->overrides.hub = settings_at(question, place, true);

    Scenario *scenario = scenario_resolve(question->script, &entry->overrides, planner->problems);
    if (scenario) entry->point = point_new(scenario, &question->requirements, planner->problems);
    if (entry->point) return true;
    for (uint32_t axis = 0; axis < question->axes.count; axis++) {
        g_autofree char *setting = setting_at(question, place, axis);
        problems_blame_flag(planner->problems, setting, question->seeks_smallest ? "--smallest" : "--sweep");
    }
    g_autofree char *culprit = plan_describe_place(question, place, NO_ID);
    g_string_append(planner->culprit, culprit);
    return false;
}

static void pass_progress_on(void *context, double done, uint64_t runs) {
    const Planner *planner = context;
    const Plan *plan = planner->plan;
    effort_report(planner->effort, (planner->place + done) / plan_size(plan->question),
                  plan->total_runs + runs - planner->runs_before);
}

/* False if it was interrupted. */
static bool run_point(Planner *planner, uint32_t place, const Aim *aim) {
    Point *point = planner->plan->points.at[place].point;
    planner->place = place;
    planner->runs_before = point->tally->runs;
    Effort effort = *planner->effort;
    effort.on_progress = effort.on_progress ? pass_progress_on : NULL;
    effort.context = planner;
    point_run(point, aim, &effort);
    planner->plan->total_runs += point->tally->runs - planner->runs_before;
    planner->plan->interrupted = point->stop == STOP_INTERRUPTED;
    return !planner->plan->interrupted;
}

static void pair(Plan *plan, uint32_t place) {
    PlanPoint *entry = &plan->points.at[place];
    if (!entry->point->tally->runs) return;
    entry->neighbour = neighbour_of(plan->question, place);
    if (entry->neighbour == NO_ID) return;
    const Tally *from = plan->points.at[entry->neighbour].point->tally;
    FOR_EACH_METRIC (measure)
        entry->differences[measure] = estimate_difference(from, entry->point->tally, measure);
}

static void drop_points_from(Plan *plan, uint32_t first) {
    while (plan->points.count > first) clear_point(&plan->points.at[--plan->points.count]);
}

/* Once a point has been paired for the last time. */
static void retire(const Plan *plan, uint32_t place) {
    const PlanQuestion *question = plan->question;
    Point *point = plan->points.at[place].point;
    tally_forget_runs(point->tally);
    if (question->seeks_smallest || (question->axes.count && !question->wants_jobs)) point_forget_jobs(point);
}

/* Every point is tried first, so that a bad value is reported before any time is spent. */
static bool sweep(Planner *planner) {
    Plan *plan = planner->plan;
    uint32_t size = (uint32_t)plan_size(plan->question);
    g_autofree uint32_t *last_paired = g_new0(uint32_t, size);
    for (uint32_t place = 0; place < size; place++) {
        if (!prepare(planner, place)) return false;
        if (!place) continue;
        last_paired[neighbour_of(plan->question, place)] = place;
        g_clear_pointer(&plan->points.at[place].point, point_free);
    }
    for (uint32_t place = 0; place < size && !plan->interrupted; place++) {
        if (place) prepare(planner, place);
        run_point(planner, place, &(Aim){.runs = plan->question->runs});
        pair(plan, place);
        uint32_t neighbour = plan->points.at[place].neighbour;
        if (!last_paired[place]) retire(plan, place);
        if (neighbour != NO_ID && last_paired[neighbour] == place) retire(plan, neighbour);
    }
    return true;
}

/* Gives the value below the answer the runs that it was spared, to show why it fails. Should it then meet the
 * requirements after all, it is the answer. */
static void check_below(Planner *planner) {
    Plan *plan = planner->plan;
    for (uint32_t place = plan->smallest; place > 0; place = --plan->smallest) {

        if (place + 1 < plan->points.count) prepare(planner, place - 1); /* its runs were not kept */
        const Point *below = plan->points.at[place - 1].point;
        Aim aim = {plan->question->runs, .needs_verdict_only = true};
        bool was_cut_short = below->stop == STOP_HOPELESS || !below->tally->runs;
        if (was_cut_short && !run_point(planner, place - 1, &aim)) return;
        pair(plan, place);
        if (below->verdict != VERDICT_MET) return;
    }
}

/* More engines can be worse (S2 against S3), so no value may be passed over on the strength of another. */
static bool search(Planner *planner) {
    Plan *plan = planner->plan;
    Aim aim = {plan->question->runs, .needs_verdict_only = true, .may_drop = true};
    for (uint32_t place = 0; place < plan_size(plan->question) && plan->smallest == NO_ID; place++) {
        if (!prepare(planner, place)) return false;
        if (!run_point(planner, place, &aim)) return true;
        if (plan->points.at[place].point->verdict == VERDICT_MET) plan->smallest = place;
        if (place > 1) retire(plan, place - 2);
    }
    if (plan->smallest != NO_ID) check_below(planner);
    return true;
}

static bool has_runs(const PlanPoint *entry) {
    return entry->point && entry->point->tally->runs;
}

Plan *plan_study(const PlanQuestion *question, const Effort *effort, Problems *problems, GString *culprit) {
    g_autoptr(Plan) plan = g_new0(Plan, 1);
    plan->question = question;
    plan->smallest = NO_ID;
    Planner planner = {.plan = plan, .effort = effort, .problems = problems, .culprit = culprit};
    if (!(question->seeks_smallest ? search(&planner) : sweep(&planner))) return NULL;

    uint32_t reached = 0;
    while (reached < plan->points.count && has_runs(&plan->points.at[reached])) reached++;
    drop_points_from(plan, reached);
    if (plan->smallest >= reached) plan->smallest = NO_ID;
    return g_steal_pointer(&plan);
}

void plan_free(Plan *plan) {
    drop_points_from(plan, 0);
    ARRAY_FREE(plan->points);
    g_free(plan);
}

uint32_t plan_first_met(const Plan *plan) {
    for (uint32_t place = 0; place < plan->points.count; place++)
        if (plan->points.at[place].point->verdict == VERDICT_MET) return place;
    return NO_ID;
}
