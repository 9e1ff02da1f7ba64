/* The core runs each scenario three times, since it takes short cuts when nobody looks:
 *   heard    with a listener, and inspected after every step
 *   unheard  without one, and inspected only through copies, which leaves its lazy state as it is
 *   direct   in one call, and inspected at the end */
#include "reference/trial.h"

#include "reference/differences.h"
#include "reference/invariants.h"
#include "reference/model/state.h"
#include "reference/shrink.h"

#include <string.h>

typedef struct {
    Run *run;
    Stream tie_draws;
    GArray *heard;    /* Happening, of the latest step */
    GArray *failures; /* ModelFailure */
    Finding *finding;
} Side;

typedef struct {
    Model *model;
    Stream model_tie_draws, whim;
    Side heard, unheard;
    Run *before, *spare; /* copies of `heard` before the step, and of `unheard` */
    bool unheard_listens, was_interrupted;
    Coverage *coverage;
    Finding *finding;
} Trial;

static uint32_t draw_tie(void *stream, uint32_t count) {
    return stream_below(stream, count);
}

static uint32_t break_tie(void *side, uint32_t count) {
    return draw_tie(&((Side *)side)->tie_draws, count);
}

static void hear(void *context, Run *run, const Happening *happening) {
    Side *side = context;
    g_array_append_vals(side->heard, happening, 1);
    if (happening->type == HAPPENING_PLACE) invariants_of_placement(run, happening, side->finding);
}

static void note_failure(void *context, Run *run, const FailedCheck *failed) {
    (void)run;
    ModelFailure failure = {failed->statement, failed->check, failed->target, failed->time_ms,
                            failed->actual};
    g_array_append_val(((Side *)context)->failures, failure);
}

static void side_begin(Side *side, const Trial *trial, Listener *listener) {
    const ModelOptions *options = &trial->model->options;
    *side = (Side){.heard = g_array_new(false, false, sizeof(Happening)),
                   .failures = g_array_new(false, false, sizeof(ModelFailure)),
                   .finding = trial->finding};
    side->run =
        run_new(trial->model->scenario, &(RunOptions){.number = options->number,
                                                      .listener = listener,
                                                      .tie_breaker = options->tie_breaker ? break_tie : NULL,
                                                      .on_failure = note_failure,
                                                      .context = side});
}

static void side_free(Side *side) {
    run_free(side->run);
    g_array_unref(side->heard);
    g_array_unref(side->failures);
}

static bool side_step(Side *side, Millis until_ms) {
    g_array_set_size(side->heard, 0);
    for (uint64_t steps = run_counts(side->run).steps; run_counts(side->run).steps == steps;)
        if (!run_step(side->run, until_ms)) return false;
    return true;
}

static bool on_a_whim(Trial *trial, uint32_t one_in) {
    return stream_below(&trial->whim, one_in) == 0;
}

static void compare_states(Trial *trial) {
    invariants_of_state(trial->heard.run, trial->finding);
    differences_in_state(trial->heard.run, trial->model, trial->finding);
    trial->spare = run_copy(trial->spare, trial->unheard.run);
    invariants_of_index(trial->spare, trial->finding);
    differences_in_state(trial->spare, trial->model, trial->finding);
    if (on_a_whim(trial, 8)) differences_in_fleet(trial->spare, trial->model, trial->finding);
}

static void compare_step(Trial *trial) {
    differences_in_step(trial->heard.heard, trial->model, trial->finding);
    if (trial->unheard_listens) {
        differences_in_step(trial->unheard.heard, trial->model, trial->finding);
        invariants_of_step(trial->before, trial->heard.run, trial->unheard.heard, trial->finding);
    }
    invariants_of_step(trial->before, trial->heard.run, trial->heard.heard, trial->finding);
    compare_states(trial);

    trial->coverage->steps++;
    for (guint i = 0; i < trial->model->log->len; i++) {
        const Happening *happening = &g_array_index(trial->model->log, Happening, i);
        if (happening->type == HAPPENING_PLACE) trial->coverage->placements[happening->rule]++;
        else trial->coverage->warnings[happening->warning]++;
    }
}

static bool step_all(Trial *trial, Millis until_ms) {
    trial->before = run_copy(trial->before, trial->heard.run);
    bool in_model = model_step(trial->model, until_ms);
    bool in_heard = side_step(&trial->heard, until_ms), in_unheard = side_step(&trial->unheard, until_ms);
    REQUIRE(trial->finding, in_heard == in_model && in_unheard == in_model, "only the %s has another step",
            in_model ? "model" : "core");
    if (in_model && !trial->finding->message) compare_step(trial);
    return in_model && !trial->finding->message;
}

/* Lets the clock run on to an instant at which nothing need be due, without passing the end of the run. */
static void pause_between_steps(Trial *trial) {
    Millis until_ms = trial->model->now_ms + stream_below(&trial->whim, 3 * MINUTE_MS);
    if (trial->model->end_ms == NEVER || step_all(trial, until_ms) || trial->finding->message) return;
    model_advance(trial->model, until_ms);
    run_advance(trial->heard.run, until_ms);
    run_advance(trial->unheard.run, until_ms);
    compare_states(trial);
}

static void go_on_in_a_copy(Side *side) {
    Run *original = side->run;
    side->run = run_copy(NULL, original);
    run_free(original);
}

/* As `outages` does. */
static void interrupt(Trial *trial) {
    Event crash = {.verb = VERB_CRASH};
    Target target = target_of(KIND_ENGINE, stream_below(&trial->whim, trial->model->engine_count));
    trial->was_interrupted = true;
    trial->before = run_copy(trial->before, trial->heard.run);
    model_drop_script(trial->model);
    model_inject(trial->model, &crash, target);
    Side *sides[] = {&trial->heard, &trial->unheard};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        g_array_set_size(sides[i]->heard, 0);
        run_drop_script(sides[i]->run);
        run_inject(sides[i]->run, &crash, &target, 1);
    }
    compare_step(trial);
}

static void meddle(Trial *trial, bool may_interrupt) {
    if (on_a_whim(trial, 16)) go_on_in_a_copy(on_a_whim(trial, 2) ? &trial->heard : &trial->unheard);
    if (on_a_whim(trial, trial->unheard_listens ? 2 : 32)) {
        trial->unheard_listens = !trial->unheard_listens;
        run_listen(trial->unheard.run, trial->unheard_listens ? hear : NULL, &trial->unheard);
    }
    if (on_a_whim(trial, 8)) pause_between_steps(trial);
    if (may_interrupt && trial->model->engine_count && on_a_whim(trial, 256)) interrupt(trial);
}

static void finish_side(Trial *trial, Side *side) {
    run_finish(side->run);
    differences_in_state(side->run, trial->model, trial->finding);
    differences_in_fleet(side->run, trial->model, trial->finding);
    if (!trial->was_interrupted) differences_in_checks(side->failures, trial->model, trial->finding);
}

static void finish_all(Trial *trial) {
    model_finish(trial->model);
    finish_side(trial, &trial->heard);
    finish_side(trial, &trial->unheard);
    if (trial->was_interrupted) return;
    Side direct;
    side_begin(&direct, trial, NULL);
    finish_side(trial, &direct);
    side_free(&direct);
}

static void require_expectations(const Model *model, Finding *finding) {
    if (!model->failures->len) return;
    const ModelFailure *first = &g_array_index(model->failures, ModelFailure, 0);
    finding_add(finding, "the model fails `%s` of %s on line %u", MEASURES[first->check->measure].name,
                scenario_name(model->scenario, first->target.kind, first->target.id),
                script_line(model->scenario->script, first->statement->line).number);
}

static void say_when(Finding *finding, Millis time_ms) {
    g_autofree char *message = finding->message;
    finding->message = g_strdup_printf("%s (at %" G_GINT64_FORMAT " ms)", message, time_ms);
}

/* A scenario whose expectations must hold is run as it is written. */
static void try_scenario(const Scenario *scenario, bool as_written, Coverage *coverage, Finding *finding) {
    Trial trial = {.whim = {(uint64_t)scenario->hub.seed}, .coverage = coverage, .finding = finding};
    ModelOptions options = {.number = FIRST_RUN, .context = &trial.model_tie_draws};
    if (!as_written && on_a_whim(&trial, 8)) options.tie_breaker = draw_tie;
    if (!as_written) options.number += stream_below(&trial.whim, 2);
    g_autoptr(Model) model = trial.model = model_new(scenario, &options);
    side_begin(&trial.heard, &trial, hear);
    side_begin(&trial.unheard, &trial, NULL);

    compare_states(&trial);
    while (!finding->message && step_all(&trial, NEVER)) meddle(&trial, !as_written);
    if (!finding->message) finish_all(&trial);
    if (finding->message) say_when(finding, model->now_ms);
    if (as_written) require_expectations(model, finding);
    coverage->scenarios++;
    if (model->engine_count <= LARGEST_COUNTED_FLEET) coverage->fleets[model->engine_count]++;

    side_free(&trial.heard);
    side_free(&trial.unheard);
    run_free(trial.before);
    run_free(trial.spare);
}

static void try_script(const Script *script, Problems *problems, bool as_written, Coverage *coverage,
                       Finding *finding) {
    g_autoptr(Scenario) scenario = script ? scenario_resolve(script, NULL, problems) : NULL;
    if (!scenario)
        finding_add(finding, "line %u is not valid: %s", problems->at[0].line, problems->at[0].message);
    else if (scenario->label_names.count > MODEL_MAX_LABELS)
        finding_add(finding, "the model holds at most %d labels", MODEL_MAX_LABELS);
    else try_scenario(scenario, as_written, coverage, finding);
}

void trial_run_text(const char *text, Coverage *coverage, Finding *finding) {
    g_auto(Problems) problems = {0};
    g_autoptr(Script) script = script_from_text("generated", text, strlen(text), &problems);
    try_script(script, &problems, false, coverage, finding);
}

void trial_run_file(const char *path, Coverage *coverage, Finding *finding) {
    g_auto(Problems) problems = {0};
    g_autoptr(Script) script = script_load(path, &problems);
    try_script(script, &problems, true, coverage, finding);
}

/* Text that is not valid is left whole, or it would shrink to nothing. */
static bool fails_alike(const char *text, void *original) {
    g_auto(Finding) finding = {0};
    Coverage coverage = {0};
    trial_run_text(text, &coverage, &finding);
    return coverage.scenarios && finding.kind == ((const Finding *)original)->kind;
}

char *trial_shrink(const char *text) {
    g_auto(Finding) original = {0}, last = {0};
    trial_run_text(text, &(Coverage){0}, &original);
    g_autofree char *shortest = shrink_scenario(text, fails_alike, &original);
    trial_run_text(shortest, &(Coverage){0}, &last);
    return g_strdup_printf("# %s\n%s", last.message, shortest);
}
