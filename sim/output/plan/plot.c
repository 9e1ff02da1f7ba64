/* Gives plots/sweep.gp its inputs. */
#include "output/plan/plan.h"

enum { COLUMN_X, COLUMN_MEAN, COLUMN_LOW, COLUMN_HIGH, COLUMN_COST, COLUMN_MET, COLUMN_COUNT };
enum { WIDTH = 900, HEIGHT = 560, TEXT_WIDTH = 100, TEXT_HEIGHT = 36, MOST_TICS = 14 };

static uint32_t longest_axis(const PlanQuestion *question) {
    uint32_t longest = 0;
    for (uint32_t axis = 1; axis < question->axes.count; axis++)
        if (question->axes.at[axis].values->len > question->axes.at[longest].values->len) longest = axis;
    return longest;
}

uint32_t plan_plot_curves(const PlanQuestion *question) {
    return (uint32_t)plan_size(question) / question->axes.at[longest_axis(question)].values->len;
}

typedef struct {
    const PlanView *view;
    uint32_t along;  /* the axis */
    uint32_t steps;  /* of it, that are drawn */
    uint32_t stride; /* between points that are one step apart on it */
    bool to_scale;   /* its values are numbers, ascending */
    double unit;     /* of the focus, as drawn */
} Layout;

static const char *value_at(const Layout *layout, uint32_t step) {
    return layout->view->plan->question->axes.at[layout->along].values->pdata[step];
}

static Layout lay_out(const PlanView *view) {
    const PlanQuestion *question = view->plan->question;
    Layout layout = {view, longest_axis(question), .stride = 1, .to_scale = true};
    layout.steps =
        question->seeks_smallest ? view->plan->points.count : question->axes.at[layout.along].values->len;
    for (uint32_t axis = layout.along + 1; axis < question->axes.count; axis++)
        layout.stride *= question->axes.at[axis].values->len;
    for (uint32_t step = 0; step < layout.steps; step++)
        layout.to_scale &= axis_magnitude(value_at(&layout, step)) >
                           (step ? axis_magnitude(value_at(&layout, step - 1)) : -INFINITY);
    layout.unit = MEASURES[view->focus].type == VALUE_DURATION ? 60 : 1;
    return layout;
}

static double x_at(const Layout *layout, uint32_t step) {
    return layout->to_scale ? axis_magnitude(value_at(layout, step)) : step;
}

static uint32_t place_at(const Layout *layout, uint32_t curve, uint32_t step) {
    return (curve / layout->stride * layout->steps + step) * layout->stride + curve % layout->stride;
}

static void set_points(Plot *plot, const Layout *layout, uint32_t curves) {
    const Plan *plan = layout->view->plan;
    size_t rows = (size_t)curves * layout->steps;
    g_autofree double *cells = g_new(double, rows *COLUMN_COUNT);
    for (uint32_t i = 0; i < rows; i++) {
        double *row = cells + (size_t)i * COLUMN_COUNT;
        uint32_t place = place_at(layout, i / layout->steps, i % layout->steps);
        const Point *point = place < plan->points.count ? plan->points.at[place].point : NULL;
        Interval focus = point ? plan_focus_at(layout->view, point) : (Interval){NAN, NAN, NAN};
        row[COLUMN_X] = x_at(layout, i % layout->steps);
        row[COLUMN_MEAN] = focus.mean / layout->unit;
        row[COLUMN_LOW] = focus.low / layout->unit;
        row[COLUMN_HIGH] = focus.high / layout->unit;
        row[COLUMN_COST] = point ? estimate_figure(point->tally, FLEET, MEASURE_COST) : NAN;
        row[COLUMN_MET] = point && point->requirements->count && point->verdict == VERDICT_MET;
    }
    plot_set_table(plot, "POINTS", cells, rows, COLUMN_COUNT);
    plot_set_number(plot, "STEPS", layout->steps);
}

static void set_curve_names(Plot *plot, const Layout *layout, uint32_t curves) {
    const PlanQuestion *question = layout->view->plan->question;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t curve = 0; curve < curves; curve++)
        g_ptr_array_add(names, plan_describe_place(question, place_at(layout, curve, 0), layout->along));
    plot_set_texts(plot, "CURVE", (const char *const *)names->pdata, names->len);
}

/* Values are written as the user wrote them, as many as there is room for. */
static void set_tics(Plot *plot, const Layout *layout) {
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    double places[MOST_TICS + 1], room = (x_at(layout, layout->steps - 1) - x_at(layout, 0)) / MOST_TICS;
    for (uint32_t step = 0; step < layout->steps && labels->len <= MOST_TICS; step++) {
        if (step && x_at(layout, step) - places[labels->len - 1] < room) continue;
        GString *label = g_string_new(value_at(layout, step));
        g_string_replace(label, "%", "%%", 0);
        places[labels->len] = x_at(layout, step);
        g_ptr_array_add(labels, g_string_free(label, FALSE));
    }
    plot_set_texts(plot, "TIC", (const char *const *)labels->pdata, labels->len);
    plot_set_table(plot, "TIC_PLACES", places, labels->len, 1);
}

static void set_words(Plot *plot, const Layout *layout) {
    const PlanView *view = layout->view;
    const Plan *plan = view->plan;
    const char *along = plan->question->axes.at[layout->along].name;
    g_autoptr(GString) focus = g_string_new(NULL);
    append_plan_focus(focus, view);
    g_autofree char *title =
        plan->smallest == NO_ID
            ? g_strdup_printf("%s by %s", focus->str, along)
            : g_strdup_printf("%s=%s is the smallest that is proven to meet the requirements", along,
                              value_at(layout, plan->smallest));
    plot_set_text(plot, "TITLE", title);
    plot_set_text(plot, "X_NAME", along);
    plot_set_text(plot, "Y_NAME", g_string_append(focus, layout->unit > 1 ? " (minutes)" : "")->str);
    const Requirement *requirement =
        view->focus_requirement == NO_ID ? NULL : &plan->question->requirements.at[view->focus_requirement];
    plot_set_text(plot, "REQUIREMENT", requirement ? requirement->text : "");
    plot_set_number(plot, "BOUND", requirement ? requirement->bound / layout->unit : 0);
}

GString *plan_plot(const PlanView *view, PictureFormat format, GError **error) {
    bool text = format == PICTURE_TEXT;
    g_autoptr(Plot) plot = plot_new(format, text ? TEXT_WIDTH : WIDTH, text ? TEXT_HEIGHT : HEIGHT);
    Layout layout = lay_out(view);
    uint32_t curves = plan_plot_curves(view->plan->question);
    set_points(plot, &layout, curves);
    set_curve_names(plot, &layout, curves);
    set_tics(plot, &layout);
    set_words(plot, &layout);
    plot_set_number(plot, "IS_SHARE", measure_is_share(view->focus));
    plot_set_number(plot, "SHOWS_COST", view->focus != MEASURE_COST);
    return plot_draw(plot, "plots/sweep.gp", error);
}
