/* Checks a line's expectations against the run as it stands. */
#include "replay/state.h"

#include <string.h>

double expect_actual(Run *run, Measure measure, Target target) {
    return target.kind == KIND_JOB ? run_job_measure(run, target.id, measure)
                                   : run_engine_measure(run, target.id, measure);
}

static bool list_holds(Run *run, const Check *check, JobId job) {
    Span expected = check->value.list;
    IdArray *actual = &run->engine_list;
    run_job_engines(run, job, check->measure, actual);
    bool is_equal = actual->count == expected.count &&
                    (!expected.count || memcmp(actual->at, run->scenario->engine_lists.at + expected.first,
                                               expected.count * sizeof *actual->at) == 0);
    return is_equal == (check->comparison == IS_EQUAL);
}

bool expect_check(Run *run, const Statement *statement, const Check *check, Target target, double actual) {
    bool is_list = MEASURES[check->measure].type == VALUE_ENGINES;
    run->counts.checks++;
    if (is_list ? list_holds(run, check, target.id)
                : comparison_holds(actual, check->comparison, check->value.real))
        return true;
    FailedCheck failure = {statement,       check,  target,
                           run->hub.now_ms, actual, is_list ? &run->engine_list : NULL};
    run->options.on_failure(run->options.context, run, &failure);
    return false;
}

static double skew_of(const Run *run, const Target *engines, uint32_t count) {
    LoadRange range = {0};
    for (uint32_t i = 0; i < count; i++)
        range = load_range_join(range, engine_load_range(&run->hub.engines.at[engines[i].id]));
    return load_range_skew(range);
}

void expect_statement(Run *run, const Statement *statement) {
    for (uint32_t place = 0; place < statement->targets.count; place++) {
        const Target *target = &run->scenario->targets.at[statement->targets.first + place];
        for (uint32_t i = 0; i < statement->details.count; i++) {
            const Check *check = &run->scenario->checks.at[statement->details.first + i];
            if (check->measure != MEASURE_SKEW)
                expect_check(run, statement, check, *target, expect_actual(run, check->measure, *target));
            else if (place == 0)
                expect_check(run, statement, check, *target, skew_of(run, target, statement->targets.count));
        }
    }
}
