/* The main loop. It merges the scenario's `at` lines, which are sorted already, with the queue of timers.
 *
 * Commands take effect at once: the hub's polling, the lag of its CPU readings and the batch in flight at a
 * crash are left out. docs/rules.md has the whole list. */
#include "replay/state.h"

static Millis draw_duration(void *context, JobId job, uint32_t duration) {
    Run *run = context;
    return stream_duration(&run->duration_draws.at[job], &run->scenario->durations.at[duration]);
}

static void connect_callbacks(Run *run) {
    run->hub.hooks = (HubHooks){.tell = announce, .draw_duration = draw_duration, .context = run};
    prefetch_connect(run);
    run->hub.chooser.tie_breaker = run->options.tie_breaker;
    run->hub.chooser.context = run->options.context;
}

Run *run_new(const Scenario *scenario, const RunOptions *options) {
    Run *run = g_new0(Run, 1);
    run->scenario = scenario;
    run->options = options ? *options : (RunOptions){.number = FIRST_RUN};
    run->end_ms = scenario->end_ms == NO_TIME ? NEVER : scenario->end_ms;
    connect_callbacks(run);
    run_set_up(run);
    return run;
}

void run_free(Run *run) {
    if (run) array_set_free(&run->arrays);
    g_free(run);
}

Run *run_copy(Run *into, const Run *from) {
    if (!into) into = g_new0(Run, 1);
    array_set_copy(&into->arrays, &from->arrays, sizeof *into);
    connect_callbacks(into);
    return into;
}

void run_listen(Run *run, Listener *listener, void *context) {
    run->options.listener = listener;
    run->options.context = context;
    connect_callbacks(run);
    if (run->hub.listening != (listener != NULL)) announce_from_now(run);
}

APART bool run_pop_fellow(Run *run, Timer *timer) {
    Timer next_turn = {timer->time_ms, .order = timer_order(timer_turn(timer) + 1, 0)};
    return queue_pop_before(&run->hub.timers, &next_turn, timer);
}

/* T2: all the timeouts of an instant are one step, and so are all its finishes. False if none is still due.
 */
FLATTENED APART static bool do_hub_timers(Run *run, Timer timer) {
    Hub *hub = &run->hub;
    bool are_timeouts = timer_turn(&timer) == TURN_TIMEOUTS, has_begun = false;
    do {
        if (!(are_timeouts ? hub_timeout_is_due(hub, timer) : hub_finish_is_due(hub, timer))) continue;
        if (!has_begun)
            step_begin(run, (Step){are_timeouts ? STEP_TIMEOUTS : STEP_FINISHES, timer.time_ms, NO_ID, NULL,
                                   NO_TIME});
        has_begun = true;
        if (are_timeouts) hub_time_out(hub, timer.subject);
        else hub_finish(hub, timer.subject);
    } while (run_pop_fellow(run, &timer));
    if (has_begun) step_end(run);
    return has_begun;
}

/* The next `at` line, as the timer that it would be. */
static Timer next_line(const Run *run) {
    const Scenario *scenario = run->scenario;
    if (run->next_scheduled == scenario->schedule.count) return (Timer){.time_ms = INT64_MAX};
    uint32_t statement = scenario->schedule.at[run->next_scheduled];
    return (Timer){scenario->statements.at[statement].at_ms, timer_order(line_firing_turn(statement), 0),
                   .subject = statement};
}

/* Does what falls due by `until_ms`: all of it, or only the first step or expectation, if there is one. */
FLATTENED APART static bool proceed(Run *run, Millis until_ms, bool only_one) {
    until_ms = MIN(MIN(until_ms, run->end_ms), NEVER);
    for (;;) {
        Timer line = next_line(run), timer;
        bool line_is_due = line.time_ms <= until_ms;
        const Timer limit = {line_is_due ? line.time_ms : until_ms,
                             .order = line_is_due ? line.order : UINT64_MAX};
        while (queue_pop_before(&run->hub.timers, &limit, &timer)) {
            bool did =
                timer_turn(&timer) < FIRST_FREE_TURN ? do_hub_timers(run, timer) : line_do_timer(run, timer);
            if (did && only_one) return true;
        }
        if (!line_is_due) return false;
        prefetch_lines(run->scenario, ++run->next_scheduled);
        line_do(run, line.subject);
        if (only_one) return true;
    }
}

bool run_step(Run *run, Millis until_ms) {
    return proceed(run, until_ms, true);
}

void run_advance(Run *run, Millis until_ms) {
    until_ms = MIN(until_ms, run->end_ms);
    proceed(run, until_ms, false);
    if (until_ms < NEVER) run_move_clock(run, until_ms);
}

void run_finish(Run *run) {
    run_advance(run, NEVER);
    always_end_run(run);
}

void run_inject(Run *run, const Event *event, const Target *targets, uint32_t target_count) {
    step_begin(run, (Step){STEP_EVENT, run->hub.now_ms, NO_ID, event, NO_TIME});
    for (uint32_t i = 0; i < target_count; i++) step_try(run, targets[i], (Ending){0});
    step_end(run);
}

void run_drop_script(Run *run) {
    run->next_scheduled = run->scenario->schedule.count;
    run->end_ms = NEVER;
    hub_keep_only_timeouts(&run->hub);
}
