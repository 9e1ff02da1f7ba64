#include "study/plan/planning.h"

Planned *planned_new(const Asked *asked) {
    Planned *planned = g_new0(Planned, 1);
    g_auto(Problems) problems = {0};
    planned->script = script_from_text("plan.scn", asked->text, strlen(asked->text), &problems);
    assert_non_null(planned->script);
    planned->seed[0] = g_strdup_printf("seed=%d", asked->seed);
    PlanQuestion *question = &planned->question;
    *question =
        (PlanQuestion){.script = planned->script,
                       .overrides = {.hub = (const char *const *)planned->seed, .prefer_random_ties = true},
                       .seeks_smallest = asked->smallest != NULL,
                       .runs = asked->runs};
    if (asked->sweep || asked->smallest)
        assert_null(plan_question_add_axis(question, asked->sweep ? asked->sweep : asked->smallest));
    if (asked->require) {
        ARRAY_RESIZE(question->requirements, 1);
        assert_null(requirement_parse(asked->require, question->requirements.at));
    }
    g_autoptr(GString) culprit = g_string_new(NULL);
    planned->plan = plan_study(question, &asked->effort, &problems, culprit);
    if (!planned->plan) fail_msg("line %u: %s", problems.at->line, problems.at->message);
    return planned;
}

void planned_free(Planned *planned) {
    plan_free(planned->plan);
    plan_question_clear(&planned->question);
    script_free(planned->script);
    g_free(planned->seed[0]);
    g_free(planned);
}

void assert_near_at(double actual, double expected, double tolerance, const char *file, int line) {
    if (fabs(actual - expected) <= tolerance) return;
    print_error("%.17g is not within %g of %.17g\n", actual, tolerance, expected);
    _fail(file, line);
}
