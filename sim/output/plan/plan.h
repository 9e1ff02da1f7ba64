/* The result of `plan`, for people and for machines. */
#pragma once

#include "output/gnuplot.h"
#include "study/plan/plan.h"

typedef struct {
    const Plan *plan;            /* with one point at least */
    const char *const *commands; /* by point: the `hubsim run` command for its scenario */
    /* The metric that a sweep's table and plot follow, and the first requirement on it, or NO_ID. */
    Measure focus;
    uint32_t focus_requirement;
    bool colour;
} PlanView;

/* The focus at a point: of the job that stands worst if its requirement is on jobs, or else of the fleet. */
static inline Interval plan_focus_at(const PlanView *view, const Point *point) {
    return view->focus_requirement == NO_ID ? point_estimate(point, FLEET, view->focus)
                                            : point->rulings[view->focus_requirement].interval;
}

/* "availability", or "*.availability". */
void append_plan_focus(GString *out, const PlanView *view);

void append_plan_text(GString *out, const PlanView *view);
void append_plan_json(GString *out, const PlanView *view);

/* A row for each point, of the fleet; `with_jobs` adds one for each job. A row depends on its point alone. */
void append_plan_csv(GString *out, const Plan *plan, bool with_jobs);

enum { MOST_CURVES = 7 };

/* The axis with the most values runs along the picture; each combination of the others is a curve. */
uint32_t plan_plot_curves(const PlanQuestion *question);

/* As plot_draw(). */
GString *plan_plot(const PlanView *view, PictureFormat format, GError **error);
